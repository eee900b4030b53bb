//! Which cases get the slow checks. Costs differ a hundredfold, so not all of them can.

use std::collections::BTreeMap;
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
        Check::ExecVulkan | Check::ExecDx12 | Check::ExecMetal => (16, 55),
        Check::Roundtrip => (16, 4),
        Check::Dxc => (32, 4),
        Check::ExecHlslOnVulkan => (64, 5),
        Check::ExecMslOnCpu | Check::Metal => (128, 6),
    };
    Some(Ration { one_in, percent })
}

/// A case with this many kinds of helper, or more, is sampled four times as often. Rare helpers
/// come with the common ones, so they are what makes the count high.
const MANY_KINDS: usize = 14;

/// What the sample is drawn from.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ticket {
    /// A hash of the baseline's output.
    pub hash: u64,
    /// How many kinds of helper that output has.
    pub helper_kinds: usize,
}

/// The time that each slow check has had.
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

    /// Whether a case that the diff cleared gets `check`.
    pub fn admits(&self, check: Check, depth: Depth, ticket: Ticket) -> bool {
        let Some(Ration { one_in, percent }) = ration(check) else { return true };
        match depth {
            Depth::Full | Depth::Explain => true,
            Depth::Tiered if ticket.helper_kinds >= MANY_KINDS => {
                ticket.hash.is_multiple_of(one_in / 4)
            }
            Depth::Tiered => ticket.hash.is_multiple_of(one_in),
            Depth::Timed => {
                let spent = self.spent.get(&check).copied().unwrap_or_default();
                spent * 100 <= self.opened.elapsed() * percent
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admitted(check: Check, helper_kinds: usize) -> usize {
        let ledger = Ledger::new();
        (0..256)
            .filter(|&hash| ledger.admits(check, Depth::Tiered, Ticket { hash, helper_kinds }))
            .count()
    }

    #[test]
    fn the_sample_favours_many_helpers_and_spares_no_fast_check() {
        assert_eq!(admitted(Check::SpirvVal, 0), 256);
        assert_eq!(admitted(Check::ExecVulkan, 0), 16);
        assert_eq!(admitted(Check::ExecVulkan, MANY_KINDS), 64);
    }

    #[test]
    fn a_check_that_has_had_its_time_waits() {
        let mut ledger = Ledger::new();
        ledger.charge(Check::Dxc, Duration::from_secs(3600));
        assert!(!ledger.admits(Check::Dxc, Depth::Timed, Ticket::default()));
        assert!(ledger.admits(Check::ExecVulkan, Depth::Timed, Ticket::default()));
        assert!(ledger.admits(Check::Dxc, Depth::Full, Ticket::default()));
    }
}
