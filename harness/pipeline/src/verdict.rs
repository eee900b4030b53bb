//! What the pipeline says of one case.

use std::collections::BTreeSet;
use std::ops::Range;

use naga_parity_diff::HelperKind;
use naga_parity_emitters::BackEnd;

use crate::{Check, Finding, Target};

/// How one check went for the candidate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// It ran and found nothing wrong with it.
    Passed,
    /// It ran and gave a finding.
    Failed,
    /// It did not run, for this reason, which holds no name or number from the case.
    Skipped(String),
}

/// How one check went for one target on one tool.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The check.
    pub check: Check,
    /// The target.
    pub target: Target,
    /// The tool or adapter, if the check uses one.
    pub tool: Option<String>,
    /// How it went.
    pub status: Status,
    /// Which of the verdict's findings it gave.
    pub findings: Range<usize>,
}

/// A difference in text between two emitters that may differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// The back end whose text changed.
    pub back_end: BackEnd,
    /// A unified diff of the canonical forms.
    pub diff: String,
    /// A compiler or validator accepted the candidate's text.
    pub compiled: bool,
    /// It was executed, and agreed with the reference.
    pub agreed: bool,
    /// A tool or a result failed it.
    pub failed: bool,
}

/// Everything that the checks found in one case.
#[derive(Clone, Debug, Default)]
pub struct Verdict {
    /// One entry or more for each selected check.
    pub outcomes: Vec<Outcome>,
    /// What made outcomes fail.
    pub findings: Vec<Finding>,
    /// How each output's text changed, where that is no finding.
    pub changes: Vec<Change>,
    /// The back ends of which a compiler or validator accepted the candidate's output.
    pub compiled: BTreeSet<BackEnd>,
    /// The parts of the candidate's naga that ran.
    pub entered: BTreeSet<Target>,
    /// The probes on the candidate's changed lines that fired.
    pub fired: BTreeSet<usize>,
    /// The kinds of helper that the candidate wrote.
    pub helpers: BTreeSet<HelperKind>,
    /// The words that the interpreter gave, if it ran.
    pub words: u64,
    /// Those of them that are unspecified.
    pub unspecified_words: u64,
    /// The races and the undefined behaviour that the interpreter met.
    pub hazards: Vec<String>,
}

impl Verdict {
    /// Why none of the outcomes that are `relevant` ran, if none did.
    pub fn why_skipped(&self, relevant: impl Fn(&Outcome) -> bool) -> Option<String> {
        let mut reason = "nothing here runs its check".to_owned();
        for outcome in self.outcomes.iter().filter(|outcome| relevant(outcome)) {
            match &outcome.status {
                Status::Skipped(why) => reason = format!("{}: {why}", outcome.check),
                Status::Passed | Status::Failed => return None,
            }
        }
        Some(reason)
    }
}
