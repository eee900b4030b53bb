//! What runs for a case. Costs differ a hundredfold, so not every check can take every case.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use naga_parity_emitters::BackEnd;

use crate::Check;

/// How hard to look at a case. A case that the diff does not clear always gets every check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// Only findings that tell the sides apart, and with `diff`, slow checks only where the text
    /// changed. It suits a case that is likely to hold known bugs.
    ChangesOnly,
    /// The same, and the baseline's code gets a tool only where the candidate's has failed it. So no
    /// fix is noticed.
    RegressionsOnly,
    /// Slow checks on a sample that is a pure function of the case.
    Tiered,
    /// Each slow check whenever it has had less than its share of the time so far.
    Timed,
    /// Every check.
    Full,
    /// Every check, and findings carry the code and its diff.
    Explain,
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
/// Where the front ends differ, a check of a front end has this many times its share of the time.
const TEXT_FAVOUR: u32 = 5;
/// One case in this many is written in every scope, even if no tool takes it.
const EVERY_SCOPE_ONE_IN: u64 = 16;

/// What writing and diffing a case has shown.
#[derive(Clone, Debug, Default)]
pub struct CaseFacts {
    /// A hash of the baseline's output.
    pub hash: u64,
    /// How many kinds of helper the candidate's output has.
    pub helper_kinds: usize,
    /// One emitter stands on both sides, so the diff says nothing of the case.
    pub one_emitter: bool,
    /// The two sides read shaders with different code.
    pub front_ends_differ: bool,
    /// The back ends whose outputs the diff did not clear.
    pub in_doubt: BTreeSet<BackEnd>,
    /// `emit` or `diff` has a finding against the candidate.
    pub text_regressed: bool,
}

/// What a run has to spend.
#[derive(Clone, Debug, Default)]
pub struct Budget {
    /// The age of the run when the case began.
    pub elapsed: Duration,
    /// The time that each check has had.
    pub spent: BTreeMap<Check, Duration>,
    /// The required checks that have judged nothing yet. They take every case until they have.
    pub owed: BTreeSet<Check>,
}

/// What runs for one case after `emit` and `diff`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    /// The checks that take it.
    pub checks: BTreeSet<Check>,
    /// It is also written in the scopes that overlap.
    pub every_scope: bool,
    /// Of two outputs that the diff has cleared, a right result of one stands for both.
    pub trusts_the_diff: bool,
    /// Faults that both sides share are put to a vote, and reported.
    pub judges_shared: bool,
    /// Where the candidate passes, nobody asks what the baseline does.
    pub spares_the_baseline: bool,
}

/// Whether the tiers decide how much a case gets. Without the diff, nothing clears a case.
pub fn is_rationed(selected: &BTreeSet<Check>, depth: Depth) -> bool {
    !matches!(depth, Depth::Full | Depth::Explain) && selected.contains(&Check::Diff)
}

pub fn plan(selected: &BTreeSet<Check>, depth: Depth, case: &CaseFacts, budget: &Budget) -> Plan {
    let rationed = is_rationed(selected, depth);
    let spent = |check| budget.spent.get(&check).copied().unwrap_or_default();
    let slow = || selected.iter().copied().filter(|check| check.ration().is_some());
    let together: Duration = slow().map(spent).sum();
    let Budget { elapsed, .. } = *budget;
    let due = elapsed.mul_f64(elapsed.div_duration_f64(elapsed + HALF_SHARE_AT));
    let favour = if case.helper_kinds >= MANY_KINDS { 4 } else { 1 };

    let sampled = |check: Check| match (depth, check.ration()) {
        (Depth::ChangesOnly | Depth::RegressionsOnly, _) => !rationed,
        (Depth::Full | Depth::Explain, _) | (_, None) => true,
        _ if !rationed || budget.owed.contains(&check) => true,
        (Depth::Tiered, Some(ration))
            if case.one_emitter || case.front_ends_differ && check.tests_a_front_end() =>
        {
            case.hash.is_multiple_of(ration.alone_one_in)
        }
        (Depth::Tiered, Some(ration)) => case.hash.is_multiple_of(ration.one_in / favour),
        (Depth::Timed, Some(ration)) => {
            let share =
                if case.front_ends_differ && check.tests_a_front_end() { TEXT_FAVOUR } else { 1 };
            (spent(check) + START_UP) * 100 <= due * ration.percent * share
                && together * 100 <= due * SLOW_PERCENT
        }
    };
    // A fuzz target announces such a finding before any tool holds it up.
    let urgent = depth == Depth::Timed && case.text_regressed;
    let takes = |&check: &Check| match check.back_end() {
        Some(back_end) => !urgent && (case.in_doubt.contains(&back_end) || sampled(check)),
        None => sampled(check),
    };
    // glslang's errors are the ones that known findings go by, so it sees GLSL before a driver does.
    let guards = |check| {
        check == Check::Glslang && selected.contains(&Check::ExecGl) && takes(&Check::ExecGl)
    };
    Plan {
        checks: selected.iter().copied().filter(|check| takes(check) || guards(*check)).collect(),
        every_scope: !rationed
            || !case.in_doubt.is_empty()
            || case.hash.is_multiple_of(EVERY_SCOPE_ONE_IN)
            || slow().any(|check| check.back_end().is_some() && sampled(check)),
        trusts_the_diff: rationed,
        judges_shared: !matches!(depth, Depth::ChangesOnly | Depth::RegressionsOnly),
        spares_the_baseline: depth == Depth::RegressionsOnly,
    }
}

#[cfg(test)]
mod tests {
    use super::Depth::{ChangesOnly, Full, Tiered, Timed};
    use super::*;
    use crate::Check::{Diff, Dxc, ExecDx12, ExecVulkan, SpirvVal};

    const SELECTED: [Check; 5] = [Diff, SpirvVal, Dxc, ExecVulkan, ExecDx12];

    fn case(hash: u64) -> CaseFacts {
        CaseFacts { hash, ..CaseFacts::default() }
    }

    fn after(seconds: u64, spent: &[(Check, u64)]) -> Budget {
        let spent = spent.iter().map(|&(check, seconds)| (check, Duration::from_secs(seconds)));
        Budget {
            elapsed: Duration::from_secs(seconds),
            spent: spent.collect(),
            ..Budget::default()
        }
    }

    #[test]
    fn the_tools_that_take_a_case() {
        let changed = CaseFacts { in_doubt: [BackEnd::Hlsl].into(), ..case(1) };
        let regressed = CaseFacts { text_regressed: true, ..changed.clone() };
        let alone = |hash| CaseFacts { one_emitter: true, ..case(hash) };
        let rich = CaseFacts { helper_kinds: MANY_KINDS, ..case(8) };
        let (new, owing) = (Budget::default, Budget { owed: [Dxc].into(), ..Budget::default() });
        let all = &SELECTED[1..];
        let table: [(Depth, CaseFacts, Budget, &[Check]); 17] = [
            (Full, case(1), new(), all),
            (Tiered, case(1), new(), &[SpirvVal]),
            (Tiered, case(16), new(), &[SpirvVal, ExecVulkan, ExecDx12]),
            (Tiered, case(32), new(), all),
            (Tiered, rich, new(), all),
            (Tiered, case(1), owing, &[SpirvVal, Dxc]),
            (Tiered, changed.clone(), new(), &[SpirvVal, Dxc, ExecDx12]),
            (Tiered, regressed.clone(), new(), &[SpirvVal, Dxc, ExecDx12]),
            (Tiered, alone(5), new(), &[SpirvVal, Dxc]),
            (Tiered, alone(4), new(), all),
            (ChangesOnly, case(0), new(), &[]),
            (ChangesOnly, changed, new(), &[Dxc, ExecDx12]),
            (Timed, regressed, after(100, &[]), &[]),
            (Timed, case(0), after(10, &[]), &[SpirvVal]),
            (Timed, case(0), after(20, &[]), &[SpirvVal, ExecVulkan, ExecDx12]),
            (Timed, case(0), after(100, &[(ExecVulkan, 30)]), &[SpirvVal, Dxc, ExecDx12]),
            (Timed, case(0), after(1000, &[(ExecVulkan, 350), (ExecDx12, 350)]), &[SpirvVal]),
        ];
        for (depth, case, budget, expected) in table {
            let checks = plan(&SELECTED.into(), depth, &case, &budget).checks;
            let tools: Vec<_> = checks.into_iter().filter(|it| it.tool().is_some()).collect();
            assert_eq!(tools, expected, "{depth:?}, {case:?}, {budget:?}");
        }
    }

    #[test]
    fn work_is_spared_only_where_the_diff_has_cleared_the_case() {
        let spares = |selected: &[Check], case| {
            let plan = plan(&selected.iter().copied().collect(), Tiered, &case, &Budget::default());
            [!plan.checks.contains(&Dxc), !plan.every_scope, plan.trusts_the_diff]
        };
        assert_eq!(spares(&SELECTED, case(1)), [true; 3]);
        assert_eq!(spares(&SELECTED[1..], case(1)), [false; 3]);
        let changed = CaseFacts { in_doubt: [BackEnd::Hlsl].into(), ..case(1) };
        assert_eq!(spares(&SELECTED, changed), [false, false, true]);
    }
}
