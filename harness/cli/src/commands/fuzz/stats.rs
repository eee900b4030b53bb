//! `--stats`: what the cases of a campaign held.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Mutex;

use naga_parity_pipeline::Tally;
use naga_smith::{CENSUS_NAMES, census};
use serde::Serialize;

/// In how many cases each IR feature came up.
#[derive(Default, Serialize)]
pub struct Features(BTreeMap<&'static str, u64>);

impl Features {
    pub fn add(&mut self, module: &naga::Module) {
        census(module).into_keys().for_each(|name| *self.0.entry(name).or_default() += 1);
    }

    /// The counts of all jobs, with a zero for what never came up.
    pub fn sum(jobs: &[Mutex<Self>]) -> Self {
        let total =
            |name| jobs.iter().filter_map(|job| job.lock().ok()?.0.get(name).copied()).sum();
        Self(CENSUS_NAMES.iter().map(|&name| (name, total(name))).collect())
    }
}

pub fn write(f: &mut fmt::Formatter<'_>, features: &Features, tally: &Tally) -> fmt::Result {
    writeln!(f, "\n    cases  IR feature")?;
    features.0.iter().try_for_each(|(name, cases)| writeln!(f, "{cases:>9}  {name}"))?;
    writeln!(f, "\n    cases  kind of helper")?;
    tally.helpers.iter().try_for_each(|(name, cases)| writeln!(f, "{cases:>9}  {name}"))?;
    writeln!(f, "\n    skips  reason")?;
    for (check, counts) in &tally.checks {
        counts
            .skip_reasons
            .iter()
            .try_for_each(|(reason, skips)| writeln!(f, "{skips:>9}  {check}: {reason}"))?;
    }
    Ok(())
}
