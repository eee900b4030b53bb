//! What a pipeline compares, and with which tools.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

use crate::{Check, EmitterSpec, Target};

/// What a pipeline compares, and with which tools.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The emitter that is trusted.
    pub baseline: EmitterSpec,
    /// The emitter that is judged.
    pub candidate: EmitterSpec,
    /// Whether a difference in text is a finding. If not, it only picks what to execute.
    pub fail_on_diff: bool,
    /// The checks to run.
    pub checks: BTreeSet<Check>,
    /// The back ends to run.
    pub targets: Vec<Target>,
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
            baseline: EmitterSpec::Legacy,
            candidate: EmitterSpec::SinglePass,
            fail_on_diff: true,
            checks: Check::ALL.iter().copied().collect(),
            targets: Target::EMITTED.to_vec(),
            adapters: Vec::new(),
            worker_program: worker_program.into(),
            time_limit: Self::TIME_LIMIT,
        }
    }
}
