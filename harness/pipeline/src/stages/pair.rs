//! The two outputs that every later check takes.

use naga_parity_diff as diff;
use naga_parity_emitters::{BackEnd, Scope, Unit, Written};
use naga_parity_protocol::Code;

use crate::{Change, Evidence};

/// What both emitters wrote for one unit and back end.
pub struct Pair<'a> {
    pub unit: &'a Unit<'a>,
    pub back_end: BackEnd,
    /// `None` once the baseline has failed, and the candidate goes on alone.
    pub baseline: Option<Written>,
    pub candidate: Written,
    /// The diff found that the two mean the same.
    pub cleared: bool,
    /// How the text changed where it may, and what the tools have made of that.
    pub change: Option<Change>,
    /// Why no compiler or device should be given this code.
    pub unfit: Option<String>,
}

impl Pair<'_> {
    /// Whether only a compiler or a device can say that the two mean the same.
    pub fn is_in_doubt(&self) -> bool {
        !self.cleared && self.unit.scope != Scope::Reused
    }

    /// Keeps the candidate from further tools once the baseline has failed.
    pub fn stop_if_alone(&mut self) {
        if self.baseline.is_none() {
            self.unfit.get_or_insert_with(|| {
                "the baseline has failed, in a case that is only compared".into()
            });
        }
    }

    /// Whether either side is DXIL.
    pub fn has_dxil(&self) -> bool {
        self.sides().any(|side| matches!(side.code, Code::Dxil { .. }))
    }

    pub fn sides(&self) -> impl Iterator<Item = &Written> {
        self.baseline.iter().chain([&self.candidate])
    }

    /// Does `work` for the baseline and the candidate, or once if they are identical.
    pub fn each<T: Clone>(&self, work: impl FnMut(&Written) -> T) -> (Option<T>, T) {
        self.each_unless(work, |_| false)
    }

    /// The same, but a result of the candidate's that is `enough` stands for both.
    pub fn each_unless<T: Clone>(
        &self,
        mut work: impl FnMut(&Written) -> T,
        enough: impl Fn(&T) -> bool,
    ) -> (Option<T>, T) {
        let candidate = work(&self.candidate);
        let once = |side: &Written| match *side == self.candidate || enough(&candidate) {
            true => candidate.clone(),
            false => work(side),
        };
        (self.baseline.as_ref().map(once), candidate)
    }

    /// Notes something of the change, if the text changed.
    pub fn note(&mut self, note: impl FnOnce(&mut Change)) {
        if let Some(change) = &mut self.change {
            note(change);
        }
    }

    /// Puts both outputs and their diff into a finding.
    pub fn show_in(&self, evidence: &mut Evidence) {
        let candidate = self.candidate.output();
        let baseline = self.baseline.as_ref().map(Written::output);
        evidence.baseline = baseline.map(diff::to_text);
        evidence.candidate = Some(diff::to_text(candidate));
        let text = baseline.map(|baseline| diff::unified_diff(baseline, candidate));
        evidence.diff = text.filter(|text| !text.is_empty());
    }
}
