//! What a run ends with. Its JSON is a promise.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::PathBuf;

use naga_parity_pipeline::{Check, Settings, Tally, Target};
use naga_parity_triage::{printable, printable_lines};
use serde::Serialize;

use crate::Listed;
use crate::changes::Changes;
use crate::lines::ChangedLines;

/// How a run treats what it finds.
#[derive(Clone, Debug)]
pub struct RunOptions {
    /// What is compared, and with which tools.
    pub settings: Settings,
    /// Where reports go.
    pub reports: PathBuf,
    /// Known findings get reports and fail the run.
    pub include_known: bool,
    /// The text names each known finding that was hit.
    pub list_known: bool,
    /// A change of text that no execution has confirmed fails the run.
    pub fail_on_unverified: bool,
    /// The seed of a seeded campaign.
    pub seed: Option<u64>,
}

impl RunOptions {
    /// An unseeded run that fails only on a new finding.
    pub fn new(settings: Settings, reports: PathBuf) -> Self {
        let (include_known, list_known, fail_on_unverified, seed) = Default::default();
        Self { settings, reports, include_known, list_known, fail_on_unverified, seed }
    }
}

/// How a run ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Conclusion {
    /// It judged something, and found nothing that fails it.
    Passed,
    /// It found something.
    Failed,
    /// It found nothing, but did not judge all that it was asked to.
    #[default]
    Incomplete,
}

/// What a run did and found.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Summary {
    /// How it ends.
    pub verdict: Conclusion,
    /// The name of the baseline.
    pub baseline: String,
    /// The name of the candidate.
    pub candidate: String,
    /// The seed of a seeded campaign.
    pub seed: Option<u64>,
    /// How long it took.
    pub seconds: f64,
    /// Its counts.
    #[serde(flatten)]
    pub tally: Tally,
    /// How many more cases were only compared between the sides.
    pub compared_only: u64,
    /// How many of the cases were made to show a change.
    pub steered: u64,
    /// The time that each check took, summed over the jobs.
    pub seconds_by_check: BTreeMap<String, f64>,
    /// The name and version of each check's tool.
    pub tools: BTreeMap<String, String>,
    /// The inputs that gave no case.
    pub errors: Vec<FileError>,
    /// How the text changed, where that is no finding.
    pub changes: Changes,
    /// What became of the lines that a checkout or a commit changes.
    pub changed_lines: Option<ChangedLines>,
    /// The parts of the candidate's naga that ran.
    pub entered: BTreeSet<Target>,
    /// The required checks that judged nothing.
    pub unmet: Vec<Check>,
    /// One entry for each bug, the new ones first.
    pub findings: Vec<Listed>,
    /// How many hits looked known, and were passed over to spare their reduction.
    #[serde(skip)]
    pub passed_over: u64,
    #[serde(skip)]
    pub(crate) fired: BTreeSet<usize>,
    #[serde(skip)]
    pub(crate) cut_short: bool,
    #[serde(skip)]
    pub(crate) include_known: bool,
    #[serde(skip)]
    pub(crate) list_known: bool,
}

/// An input that gave no case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct FileError {
    /// The file or folder; for a generated case, its seed and index.
    pub path: String,
    /// What is wrong with it.
    pub message: String,
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let message = self.message.strip_prefix("error: ").unwrap_or(&self.message);
        write!(f, "error: {}: {}", printable(&self.path), printable_lines(message))
    }
}

impl Summary {
    /// Adds what one job has seen, but for its findings.
    pub(crate) fn merge(&mut self, job: &Self) {
        self.tally.merge(&job.tally);
        self.changes.merge(&job.changes);
        self.compared_only += job.compared_only;
        self.steered += job.steered;
        self.fired.extend(&job.fired);
        self.passed_over += job.passed_over;
        self.tools.extend(job.tools.clone());
        self.entered.extend(&job.entered);
        self.errors.extend(job.errors.iter().cloned());
        for (check, seconds) in &job.seconds_by_check {
            *self.seconds_by_check.entry(check.clone()).or_default() += seconds;
        }
    }

    /// Gives the verdict, once all is counted. Findings outrank what could not be judged.
    pub(crate) fn conclude(&mut self, options: &RunOptions) {
        let RunOptions { ref settings, include_known, list_known, seed, .. } = *options;
        (self.baseline, self.candidate) =
            (settings.baseline.to_string(), settings.candidate.to_string());
        (self.seed, self.include_known, self.list_known) = (seed, include_known, list_known);
        self.changed_lines =
            settings.candidate.probes().map(|it| ChangedLines::new(it.lines(), &self.fired));
        self.errors.sort();
        self.findings.sort_by_key(|listed| listed.known);
        let ran = |check: &Check| self.tally.checks.get(check).is_some_and(|it| it.total.ran() > 0);
        self.unmet = settings.required.iter().copied().filter(|check| !ran(check)).collect();
        let unverified = options.fail_on_unverified && self.changes.unverified().next().is_some();
        self.verdict = if self.failing().next().is_some() || unverified {
            Conclusion::Failed
        } else if self.judged_nothing() || !self.errors.is_empty() || !self.unmet.is_empty() {
            Conclusion::Incomplete
        } else {
            Conclusion::Passed
        };
    }

    /// Notes that the run met an error, such as a full disk. It has then not passed.
    pub fn cut_short(&mut self) {
        self.cut_short = true;
        if self.verdict == Conclusion::Passed {
            self.verdict = Conclusion::Incomplete;
        }
    }

    /// The findings that fail the run.
    pub fn failing(&self) -> impl Iterator<Item = &Listed> {
        self.findings.iter().filter(|listed| listed.fails(self.include_known))
    }

    /// A diff that found a change has compared something, though it counts as skipped.
    pub(crate) fn judged_nothing(&self) -> bool {
        self.tally.checks.values().all(|check| check.total.ran() == 0)
            && self.changes.groups().is_empty()
    }
}
