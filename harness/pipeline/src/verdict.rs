//! What the pipeline says of one case.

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

/// Everything that the checks found in one case.
#[derive(Clone, Debug, Default)]
pub struct Verdict {
    /// One entry or more for each selected check.
    pub outcomes: Vec<Outcome>,
    /// One entry or more for each outcome that failed.
    pub findings: Vec<Finding>,
}
