//! What the pipeline says of one case.

use std::collections::BTreeSet;

use naga_parity_diff::HelperKind;

use crate::{Check, Finding, Target};

/// How one check went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// It ran and found nothing.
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
}

/// A difference in text between two emitters that may differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// The target whose text changed.
    pub target: Target,
    /// A unified diff of the canonical forms.
    pub diff: String,
}

/// Everything that the checks found in one case.
#[derive(Clone, Debug, Default)]
pub struct Verdict {
    /// One entry or more for each selected check.
    pub outcomes: Vec<Outcome>,
    /// What made outcomes fail.
    pub findings: Vec<Finding>,
    /// How each target's text changed, where that is no finding.
    pub changes: Vec<Change>,
    /// The kinds of helper that the candidate wrote.
    pub helpers: BTreeSet<HelperKind>,
    /// The words that the interpreter gave, if it ran.
    pub words: u64,
    /// Those of them that are unspecified.
    pub unspecified_words: u64,
    /// The races and the undefined behaviour that the interpreter met.
    pub hazards: Vec<String>,
}
