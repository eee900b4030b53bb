//! The two outputs that every later check takes.

use naga_parity_diff as diff;

use crate::emit::{Scope, Unit, Written};
use crate::{Evidence, Target};

/// What both emitters wrote for one unit and target.
pub struct Pair<'a> {
    pub unit: &'a Unit<'a>,
    pub target: Target,
    pub baseline: Written,
    pub candidate: Written,
    /// The diff found that the two mean the same.
    pub cleared: bool,
    /// Why no compiler or device should be given this code.
    pub unfit: Option<String>,
}

impl Pair<'_> {
    /// Whether only a compiler or a device can say that the two mean the same.
    pub fn is_in_doubt(&self) -> bool {
        !self.cleared && self.unit.scope != Scope::Reused
    }

    /// Does `work` for each side, or once if they are identical.
    pub fn each<T: Clone>(&self, mut work: impl FnMut(&Written) -> T) -> [T; 2] {
        let baseline = work(&self.baseline);
        let candidate =
            if self.baseline == self.candidate { baseline.clone() } else { work(&self.candidate) };
        [baseline, candidate]
    }

    /// Puts both outputs and their diff into a finding.
    pub fn show_in(&self, evidence: &mut Evidence) {
        let (baseline, candidate) = (self.baseline.output(), self.candidate.output());
        evidence.baseline = Some(diff::to_text(baseline));
        evidence.candidate = Some(diff::to_text(candidate));
        evidence.diff =
            Some(diff::unified_diff(baseline, candidate)).filter(|text| !text.is_empty());
    }
}
