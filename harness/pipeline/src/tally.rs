//! The counts of a run, summed over its verdicts.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::AddAssign;

use naga_parity_support::counted;
use serde::{Deserialize, Serialize};

use crate::{Check, Role, Status, Target, Verdict};

/// How often something passed, failed and was skipped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    /// It ran and found nothing.
    pub passed: u64,
    /// It gave a finding, new or known.
    pub failed: u64,
    /// Those of the failures that known findings explain.
    #[serde(default)]
    pub known: u64,
    /// It did not run.
    pub skipped: u64,
}

impl Counts {
    /// How often it ran.
    pub fn ran(self) -> u64 {
        self.passed.saturating_add(self.failed)
    }

    /// Passed, known, failed for something new, and skipped, as tables show them.
    pub fn columns(self) -> [u64; 4] {
        [self.passed, self.known, self.failed.saturating_sub(self.known), self.skipped]
    }
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        // Stored counts are added too, and may be anything.
        self.passed = self.passed.saturating_add(other.passed);
        self.failed = self.failed.saturating_add(other.failed);
        self.known = self.known.saturating_add(other.known);
        self.skipped = self.skipped.saturating_add(other.skipped);
    }
}

/// The counts of one check. A case counts once for each target and adapter that the check has.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CheckTally {
    /// Over all targets.
    #[serde(flatten)]
    pub total: Counts,
    /// For each target.
    pub targets: BTreeMap<Target, Counts>,
    /// How often each reason to skip came up.
    pub skip_reasons: BTreeMap<String, u64>,
}

/// What the interpreter said of the cases that it ran.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct InterpreterTally {
    /// The words of writable resources, without padding.
    pub words: u64,
    /// Those of them whose value is unspecified.
    pub unspecified_words: u64,
    /// The cases with a race or undefined behaviour.
    pub cases_with_hazards: u64,
}

/// The counts of a run. Its text is the table that ends one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    /// The cases judged.
    pub cases: u64,
    /// The counts of each selected check.
    pub checks: BTreeMap<Check, CheckTally>,
    /// In how many cases each kind of helper came up.
    pub helpers: BTreeMap<String, u64>,
    /// What the interpreter said.
    pub interpreter: InterpreterTally,
}

impl Tally {
    /// No case yet, with a zero for each of `checks` and each kind of helper.
    pub fn new<'a>(checks: impl IntoIterator<Item = &'a Check>) -> Self {
        Self {
            checks: checks.into_iter().map(|&check| (check, CheckTally::default())).collect(),
            helpers: naga_parity_diff::HelperKind::ALL
                .iter()
                .map(|kind| (kind.name().into(), 0))
                .collect(),
            ..Self::default()
        }
    }

    /// Counts one case. `explained` says of each of its findings whether it is known, or a fix.
    pub fn add(&mut self, verdict: &Verdict, explained: &[bool]) {
        self.cases += 1;
        for outcome in &verdict.outcomes {
            let check = self.checks.entry(outcome.check).or_default();
            let mut one = Counts::default();
            match &outcome.status {
                Status::Passed => one.passed = 1,
                Status::Failed => {
                    let known = explained[outcome.findings.clone()].iter().all(|&it| it);
                    (one.failed, one.known) = (1, known.into());
                }
                Status::Skipped(reason) => {
                    one.skipped = 1;
                    count(&mut check.skip_reasons, reason, 1);
                }
            }
            check.total += one;
            *check.targets.entry(outcome.target).or_default() += one;
        }
        verdict.helpers.iter().for_each(|kind| count(&mut self.helpers, kind.name(), 1));
        self.interpreter.words += verdict.words;
        self.interpreter.unspecified_words += verdict.unspecified_words;
        self.interpreter.cases_with_hazards += u64::from(!verdict.hazards.is_empty());
    }

    /// Adds the counts of another job.
    pub fn merge(&mut self, other: &Self) {
        self.cases += other.cases;
        for (&check, theirs) in &other.checks {
            let ours = self.checks.entry(check).or_default();
            ours.total += theirs.total;
            theirs
                .targets
                .iter()
                .for_each(|(&target, &counts)| *ours.targets.entry(target).or_default() += counts);
            theirs
                .skip_reasons
                .iter()
                .for_each(|(reason, &times)| count(&mut ours.skip_reasons, reason, times));
        }
        other.helpers.iter().for_each(|(kind, &times)| count(&mut self.helpers, kind, times));
        self.interpreter.words += other.interpreter.words;
        self.interpreter.unspecified_words += other.interpreter.unspecified_words;
        self.interpreter.cases_with_hazards += other.interpreter.cases_with_hazards;
    }
}

fn count(counts: &mut BTreeMap<String, u64>, key: &str, times: u64) {
    match counts.get_mut(key) {
        Some(count) => *count += times,
        None => _ = counts.insert(key.into(), times),
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{:<28}{:>9}{:>9}{:>9}{:>9}", "check", "passed", "known", "failed", "skipped")?;
        for (&check, tally) in &self.checks {
            let [passed, known, failed, skipped] = tally.total.columns();
            let name = if check.role() == Some(Role::StandIn) {
                format!("{check} (stand-in)")
            } else {
                check.to_string()
            };
            write!(f, "{name:<28}{passed:>9}{known:>9}{failed:>9}{skipped:>9}")?;
            match tally.skip_reasons.iter().max_by_key(|&(_, times)| times) {
                Some((reason, _)) if tally.total.ran() == 0 => writeln!(f, "   NOT RUN: {reason}")?,
                Some((reason, times)) => writeln!(f, "   {times}: {reason}")?,
                None => writeln!(f)?,
            }
        }
        let InterpreterTally { words, unspecified_words, cases_with_hazards } = self.interpreter;
        if words > 0 {
            let percent = 100.0 * unspecified_words as f64 / words as f64;
            writeln!(
                f,
                "interpreter: {}, {percent:.1}% unspecified; {} with a race or undefined behaviour",
                counted(words, "word"),
                counted(cases_with_hazards, "case")
            )?;
        }
        Ok(())
    }
}
