//! What the round trips have in common.

use naga_parity_emitters::{BackEnd, Emitter};
use naga_parity_load::Subject;

use super::detours::Detours;
use crate::reference::Moved;
use crate::stages::case_run::CaseRun;
use crate::stages::record::Fault;
use crate::{Check, Target};

/// A way out of the IR and back in.
pub trait Trip: Sized {
    const TARGET: Target;
    /// The check that makes it.
    const CHECK: Check = Check::Roundtrip;
    /// The compiler that it goes through, if it has a row of its own for that.
    const TOOL: Option<&str> = None;
    /// The back end whose promises the way out keeps, where those are not the IR's.
    const BY_WAY_OF: Option<BackEnd> = None;

    /// Does the part that no detour changes.
    fn prepare(run: &mut CaseRun<'_>) -> Result<Self, Lost>;

    /// Whether `emitter` makes this trip with code of its own, and not with the linked naga's.
    fn is_own_to(emitter: &dyn Emitter) -> bool {
        emitter.has_front_ends()
    }

    /// `naga` is the emitter that is on trial.
    fn travel(
        &self,
        run: &CaseRun<'_>,
        naga: &dyn Emitter,
        detours: &mut Detours,
    ) -> Result<Returned, Lost>;
}

/// A case that came back, and the text that it travelled as.
pub struct Returned {
    pub subject: Subject,
    pub text: Option<String>,
    pub moved: Moved,
}

/// Why a trip did not end well.
pub enum Lost {
    /// For a reason on a written list.
    Skipped(String),
    /// For a fault in naga, with what the case travelled as.
    Failed(Box<Fault>, Option<String>),
}

impl Lost {
    pub fn failed(fault: Fault, text: Option<&str>) -> Self {
        Self::Failed(Box::new(fault), text.map(str::to_owned))
    }
}
