//! What a run ends with: as JSON, whose shape is a promise, and as text.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use naga_parity_pipeline::{Blame, Check, Kind, Tally, Target};
use serde::Serialize;

use crate::{Changes, RunOptions};

/// What a run did and found.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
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
    /// The time that each check took, summed over the jobs.
    pub seconds_by_check: BTreeMap<String, f64>,
    /// The name and version of each check's tool.
    pub tools: BTreeMap<String, String>,
    /// The inputs that gave no case.
    pub errors: Vec<FileError>,
    /// How the text changed, where that is no finding.
    pub changes: Changes,
    /// One entry for each bug, the new ones first.
    pub findings: Vec<Listed>,
    /// How many hits looked known, and were passed over to spare their reduction.
    #[serde(skip)]
    pub passed_over: u64,
    #[serde(skip)]
    include_known: bool,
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
        write!(f, "error: {}: {message}", self.path)
    }
}

/// One bug that a run hit.
#[derive(Clone, Debug, Serialize)]
pub struct Listed {
    /// Its signature, or the name of a known finding.
    pub signature: String,
    /// The check that failed.
    pub check: Check,
    /// How it failed.
    pub kind: Kind,
    /// The part of naga that it is about.
    pub target: Target,
    /// Whose fault it is.
    pub blame: Blame,
    /// It is a known finding.
    pub known: bool,
    /// It did not happen again when it was checked.
    pub flaky: bool,
    /// How often this run hit it.
    pub hits: u64,
    /// What one hit said.
    pub message: String,
    /// The folder of its report. A known finding has one only if they are included.
    pub report: Option<PathBuf>,
    /// The command that replays the report.
    pub replay: Option<String>,
    /// This was the run's first hit of it.
    #[serde(skip)]
    pub first: bool,
}

impl Listed {
    /// Adds its hits to the line with its signature. The run's first hit gives the rest of that line.
    pub(crate) fn add_to(&self, lines: &mut BTreeMap<String, Self>) {
        let merge = |line: &mut Self| {
            let hits = line.hits + self.hits;
            if self.first {
                line.clone_from(self);
            }
            line.hits = hits;
        };
        lines.entry(self.signature.clone()).and_modify(merge).or_insert_with(|| self.clone());
    }
}

impl fmt::Display for Listed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { signature, kind, target, blame, hits, message, .. } = self;
        let state = if self.known { "known" } else { "NEW" };
        let flaky = if self.flaky { ", flaky" } else { "" };
        let times = if *hits > 1 { format!(", {hits} hits") } else { String::new() };
        write!(f, "{state} {signature} ({kind} in {target}, blame {blame}{flaky}{times})")?;
        if let (Some(report), Some(replay)) = (&self.report, &self.replay) {
            let message = naga_parity_triage::printable(message);
            write!(f, "\n    {message}\n    report: {}\n    replay: {replay}", report.display())?;
        }
        Ok(())
    }
}

impl Summary {
    pub(crate) fn new(options: &RunOptions, elapsed: Duration) -> Self {
        let settings = &options.settings;
        Self {
            baseline: settings.baseline.to_string(),
            candidate: settings.candidate.to_string(),
            seed: options.seed,
            seconds: elapsed.as_secs_f64(),
            tally: Tally::new(&settings.checks),
            seconds_by_check: BTreeMap::new(),
            tools: BTreeMap::new(),
            errors: Vec::new(),
            changes: Changes::default(),
            findings: Vec::new(),
            passed_over: 0,
            include_known: options.include_known,
        }
    }

    /// How many findings fail the run.
    pub fn failing(&self) -> usize {
        self.findings.iter().filter(|listed| !listed.known || self.include_known).count()
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { baseline, candidate, seconds, tally, .. } = self;
        writeln!(f, "{} cases in {seconds:.1} s: {candidate} against {baseline}", tally.cases)?;
        write!(f, "{tally}")?;
        self.tools.iter().try_for_each(|(check, tool)| writeln!(f, "{check} used {tool}"))?;
        write!(f, "{}", self.changes)?;
        self.findings.iter().try_for_each(|listed| writeln!(f, "{listed}"))?;
        let known = self.findings.iter().filter(|listed| listed.known).count();
        write!(f, "findings: {} new, {known} known", self.findings.len() - known)?;
        if self.passed_over > 0 {
            let hits = self.passed_over;
            write!(
                f,
                "; {hits} hits in both emitters looked known, and were not reduced to make sure"
            )?;
        }
        if !self.errors.is_empty() {
            write!(f, "; {} inputs could not be read", self.errors.len())?;
        }
        writeln!(f)
    }
}
