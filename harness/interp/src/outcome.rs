//! What a run found.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use naga::ResourceBinding;

use crate::Output;

/// Everything that a conforming implementation may leave behind.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// Each writable buffer and storage texture that the entry point uses, and a draw's targets in
    /// the group [`Draw::TARGETS`](crate::Draw::TARGETS).
    pub outputs: BTreeMap<ResourceBinding, Output>,
    /// What the shader did that leaves results open.
    pub hazards: BTreeSet<Hazard>,
    /// Whether an index was out of bounds, or a division or a depth needed its guard. If not, the
    /// outcome is the same under every bounds-check policy, and with or without those guards.
    pub needed_checks: bool,
}

impl Outcome {
    /// Whether a device can run the dispatch without hanging or corrupting memory.
    pub fn is_safe(&self) -> bool {
        self.hazards.iter().all(|it| matches!(it, Hazard::Race(_) | Hazard::Uninitialized(_)))
    }
}

/// Something that a shader does, or may do for all that is specified, and should not.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Hazard {
    /// A data race on the named variable.
    Race(String),
    /// A read of the named workgroup variable before anything was written there.
    Uninitialized(String),
    /// An access out of bounds that no policy checks.
    OutOfBounds,
    /// An integer division by zero, or of the minimum by -1, without division checks.
    UncheckedDivision,
    /// A barrier that only part of a workgroup reaches.
    DivergentBarrier,
    /// A loop whose end depends on an unspecified value. The outputs assume that it ends.
    UncertainLoop,
}

impl fmt::Display for Hazard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Race(name) => write!(f, "a data race on `{name}`"),
            Self::Uninitialized(name) => write!(f, "a read of uninitialised `{name}`"),
            Self::OutOfBounds => f.write_str("an unchecked access out of bounds"),
            Self::UncheckedDivision => f.write_str("an unchecked division by zero or of MIN by -1"),
            Self::DivergentBarrier => f.write_str("a barrier in divergent control flow"),
            Self::UncertainLoop => f.write_str("a loop whose end depends on an unspecified value"),
        }
    }
}

/// The part of an [`Outcome`] that builds up during a run.
#[derive(Clone, Debug, Default)]
pub(crate) struct Notes {
    pub hazards: BTreeSet<Hazard>,
    pub needed_checks: bool,
}
