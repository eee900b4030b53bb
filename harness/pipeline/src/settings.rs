//! What a pipeline compares, and with which tools.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

use naga_parity_emitters::{BackEnd, Error, Side, Spec, describe_checkout, fork_point};

use crate::Check;

/// What a pipeline compares, and with which tools.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The emitter that is trusted.
    pub baseline: Side,
    /// The emitter that is judged.
    pub candidate: Side,
    /// Whether a difference in text is a finding. If not, it only picks what to execute.
    pub fail_on_diff: bool,
    /// The checks to run.
    pub checks: BTreeSet<Check>,
    /// The checks that must judge something. Each takes every case until it has.
    pub required: BTreeSet<Check>,
    /// The back ends to run.
    pub back_ends: Vec<BackEnd>,
    /// Parts of the names of the adapters to run on. The best one of each route if empty.
    pub adapters: Vec<String>,
    /// The `naga-parity` program, whose hidden subcommands are the workers.
    pub worker_program: PathBuf,
    /// The most that a tool may take for one request.
    pub time_limit: Duration,
}

impl Settings {
    /// The time limit unless the user gives one.
    pub const TIME_LIMIT: Duration = Duration::from_secs(30);

    /// Every check on `legacy` and `single-pass`.
    pub fn new(worker_program: impl Into<PathBuf>) -> Self {
        Self {
            baseline: Side::Legacy,
            candidate: Side::SinglePass,
            fail_on_diff: true,
            checks: Check::ALL.iter().copied().collect(),
            required: BTreeSet::new(),
            back_ends: BackEnd::ALL.to_vec(),
            adapters: Vec::new(),
            worker_program: worker_program.into(),
            time_limit: Self::TIME_LIMIT,
        }
    }

    /// Whether one emitter writes `back_end` for both sides.
    pub fn has_one_writer(&self, back_end: BackEnd) -> bool {
        self.baseline.writer_of(back_end) == self.candidate.writer_of(back_end)
    }

    /// Whether both sides have the series of fixes.
    pub fn have_fixes(&self) -> bool {
        self.baseline.has_fixes() && self.candidate.has_fixes()
    }

    /// Takes two emitters, and builds them if need be. A checkout is by default compared with where
    /// it forked.
    pub fn compare(&mut self, baseline: Option<&Spec>, candidate: &Spec) -> Result<(), Error> {
        let baseline = match (baseline, candidate) {
            (Some(baseline), _) => baseline.clone(),
            (None, Spec::Checkout(folder)) => {
                let (fork, state) = (fork_point(folder)?, describe_checkout(folder)?);
                eprintln!("baseline:  {fork}\ncandidate: {candidate} at {state}");
                fork
            }
            (None, _) => Spec::Legacy,
        };
        [self.baseline, self.candidate] =
            Side::pair([&baseline, candidate], &self.worker_program, self.time_limit)?;
        self.fail_on_diff = self.baseline.keeps_text() && self.candidate.keeps_text();
        Ok(())
    }
}
