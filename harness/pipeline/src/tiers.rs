//! Which cases get the slow checks. Costs differ a hundredfold, so not all of them can.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use crate::Check;

/// How hard to look at a case. A case that the diff does not clear always gets every check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// Slow checks on a sample that is a pure function of the case.
    Tiered,
    /// Each slow check whenever it has had less than its share of the time so far.
    Timed,
    /// Every check.
    Full,
    /// Every check, and findings carry the code and its diff.
    Explain,
}

/// A slow check's ration.
struct Ration {
    /// Under `Tiered`, one case in this many. Powers of two, so that a case that one check takes
    /// is taken by the cheaper ones too, and they share the interpreter's run.
    one_in: u64,
    /// Under `Timed`, this percentage of the time.
    percent: u32,
}

fn ration(check: Check) -> Option<Ration> {
    let (one_in, percent) = match check {
        Check::Emit | Check::Diff | Check::SpirvVal | Check::Reference => return None,
        Check::ExecVulkan | Check::ExecDx12 | Check::ExecMetal => (16, 40),
        Check::Roundtrip => (16, 5),
        Check::Dxc => (32, 8),
        Check::ExecHlslOnVulkan => (64, 7),
        Check::ExecMslOnCpu | Check::Metal => (128, 10),
    };
    Some(Ration { one_in, percent })
}

/// The sample for one emitter alone. Whatever is the first to compile a language takes every case.
fn one_in_alone(check: Check) -> u64 {
    match check {
        Check::Roundtrip | Check::Dxc | Check::Metal | Check::ExecMslOnCpu => 1,
        _ => 4,
    }
}

pub fn is_slow(check: Check) -> bool {
    ration(check).is_some()
}

/// Under `Timed`, the slow checks together have at most this percentage of the time.
const SLOW_PERCENT: u32 = 75;
/// What each slow check is charged in advance, so that a run opens with the fast ones.
const START_UP: Duration = Duration::from_secs(1);
/// The age of a run at which the slow checks have half their shares. The fast ones find most of what they can by then.
const HALF_SHARE_AT: Duration = Duration::from_secs(100);

/// A case with this many kinds of helper, or more, is sampled four times as often. Rare helpers
/// come with the common ones, so they are what makes the count high.
const MANY_KINDS: usize = 14;

/// What the sample is drawn from.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ticket {
    /// A hash of the baseline's output.
    pub hash: u64,
    /// How many kinds of helper the candidate's output has.
    pub helper_kinds: usize,
    /// One emitter stands on both sides, so the diff says nothing of the case.
    pub alone: bool,
}

impl Ticket {
    /// Whether the case is written in every scope, even if no slow check takes it.
    pub fn takes_every_scope(self) -> bool {
        self.hash.is_multiple_of(16)
    }
}

/// The time that each check has had.
#[derive(Debug)]
pub struct Ledger {
    opened: Instant,
    spent: BTreeMap<Check, Duration>,
}

impl Ledger {
    pub fn new() -> Self {
        Self { opened: Instant::now(), spent: BTreeMap::new() }
    }

    pub fn charge(&mut self, check: Check, time: Duration) {
        *self.spent.entry(check).or_default() += time;
    }

    pub fn spent(&self) -> &BTreeMap<Check, Duration> {
        &self.spent
    }

    /// Those of the slow `checks` that a case gets even if the diff clears it.
    pub fn sample(&self, checks: &BTreeSet<Check>, depth: Depth, ticket: Ticket) -> Vec<Check> {
        self.sample_at(self.opened.elapsed(), checks, depth, ticket)
    }

    fn sample_at(
        &self,
        elapsed: Duration,
        checks: &BTreeSet<Check>,
        depth: Depth,
        ticket: Ticket,
    ) -> Vec<Check> {
        let spent = |check| self.spent.get(&check).copied().unwrap_or_default();
        let slow = || checks.iter().filter_map(|&check| Some((check, ration(check)?)));
        let together: Duration = slow().map(|(check, _)| spent(check)).sum();
        let due = elapsed.mul_f64(elapsed.div_duration_f64(elapsed + HALF_SHARE_AT));
        let favour = if ticket.helper_kinds >= MANY_KINDS { 4 } else { 1 };
        let admits = |(check, Ration { one_in, percent }): &(Check, Ration)| match depth {
            Depth::Full | Depth::Explain => true,
            Depth::Tiered if ticket.alone => ticket.hash.is_multiple_of(one_in_alone(*check)),
            Depth::Tiered => ticket.hash.is_multiple_of(one_in / favour),
            Depth::Timed => {
                (spent(*check) + START_UP) * 100 <= due * *percent
                    && together * 100 <= due * SLOW_PERCENT
            }
        };
        slow().filter(admits).map(|(check, _)| check).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn timed(spent: &[(Check, u64)], seconds: u64) -> Vec<Check> {
        let mut ledger = Ledger::new();
        for &(check, seconds) in spent {
            ledger.charge(check, Duration::from_secs(seconds));
        }
        let checks = [Check::SpirvVal, Check::Dxc, Check::ExecVulkan, Check::ExecDx12].into();
        ledger.sample_at(Duration::from_secs(seconds), &checks, Depth::Timed, Ticket::default())
    }

    #[test]
    fn the_sample_favours_many_helpers() {
        let (ledger, checks) = (Ledger::new(), [Check::ExecVulkan].into());
        let admitted = |helper_kinds| {
            (0..256)
                .flat_map(|hash| {
                    ledger.sample(
                        &checks,
                        Depth::Tiered,
                        Ticket { hash, helper_kinds, alone: false },
                    )
                })
                .count()
        };
        assert_eq!([0, MANY_KINDS].map(admitted), [16, 64]);
    }

    #[test]
    fn an_emitter_alone_has_every_case_compiled_and_a_quarter_run() {
        let (ledger, checks) = (Ledger::new(), [Check::Dxc, Check::ExecVulkan].into());
        let ticket = |hash| Ticket { hash, alone: true, ..Ticket::default() };
        let sizes = [4, 5, 6, 7].map(|hash| ledger.sample(&checks, Depth::Tiered, ticket(hash)));
        assert_eq!(sizes.map(|sample| sample.len()), [2, 1, 1, 1]);
    }

    #[test]
    fn the_fast_checks_go_first_and_a_check_that_has_had_its_time_waits() {
        assert_eq!(timed(&[], 10), []);
        assert_eq!(timed(&[], 20), [Check::ExecVulkan, Check::ExecDx12]);
        assert_eq!(timed(&[(Check::ExecVulkan, 30)], 100), [Check::Dxc, Check::ExecDx12]);
    }

    #[test]
    fn two_devices_do_not_starve_the_fast_checks() {
        assert_eq!(timed(&[(Check::ExecVulkan, 350), (Check::ExecDx12, 350)], 1000), []);
    }
}
