//! The kinds of changed output that a campaign gives to the tools, and the cases that it keeps for each.

use std::collections::{BTreeMap, VecDeque};

use naga_parity_emitters::BackEnd;
use naga_parity_pipeline::Verdict;
use naga_smith::Variation;

use crate::changes;

/// Two releases differ in countless ways.
const MOST_AIMS: usize = 400;
const KEPT_FOR_EACH: usize = 8;
/// An aim is given up after this many turns in a row that gave nothing, until a new case has it.
const PATIENCE: u64 = 12;

/// One kind of change in the output.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Aim {
    /// Whose output it is.
    pub back_end: BackEnd,
    gist: String,
}

impl Aim {
    /// Those that a case has, each with whether it was executed.
    pub fn all_in(verdict: &Verdict) -> BTreeMap<Self, bool> {
        let mut aims = BTreeMap::new();
        for change in &verdict.changes {
            for gist in changes::gists(change) {
                *aims.entry(Self { back_end: change.back_end, gist }).or_default() |= change.agreed;
            }
        }
        aims
    }
}

/// A generated case that is worth varying.
#[derive(Clone, Debug)]
pub struct Kept {
    /// Its bytes.
    pub variation: Variation,
    /// The seeded case that it comes from.
    pub index: u64,
    /// It is generated without fences.
    pub unfenced: bool,
    /// The seed of its texts, if it has not its own.
    pub spelling: Option<u32>,
}

impl Kept {
    pub(crate) fn add_to(self, kept: &mut VecDeque<Self>) {
        kept.push_front(self);
        kept.truncate(KEPT_FOR_EACH);
    }
}

/// What to do with a kept case.
#[derive(Debug)]
pub enum Turn {
    /// No tool has seen it. It is cut down first.
    Fresh(Kept),
    /// Its neighbours are tried.
    Vary(Kept),
}

#[derive(Default)]
struct Pursuit {
    turns: u64,
    turns_in_vain: u64,
    /// The cases that cannot be executed, and those that can.
    fresh: [VecDeque<Kept>; 2],
    cut_down: VecDeque<Kept>,
}

impl Pursuit {
    fn is_open(&self) -> bool {
        let has_cases = self.fresh.iter().chain([&self.cut_down]).any(|it| !it.is_empty());
        has_cases && self.turns_in_vain < PATIENCE
    }

    /// Most turns go to a case that can be executed.
    fn take_fresh(&mut self) -> Option<Kept> {
        let first = usize::from(!self.turns.is_multiple_of(4));
        self.fresh[first].pop_front().or_else(|| self.fresh[1 - first].pop_front())
    }
}

/// The aims of one job.
#[derive(Default)]
pub struct Aims(BTreeMap<Aim, Pursuit>);

impl Aims {
    /// Keeps a case for each aim that it has.
    pub fn note(&mut self, verdict: &Verdict, case: &Kept, is_executable: bool) {
        for aim in Aim::all_in(verdict).into_keys() {
            if self.0.len() < MOST_AIMS || self.0.contains_key(&aim) {
                let pursuit = self.0.entry(aim).or_default();
                pursuit.turns_in_vain = pursuit.turns_in_vain.min(PATIENCE - 1);
                case.clone().add_to(&mut pursuit.fresh[usize::from(is_executable)]);
            }
        }
    }

    /// Whether there is a next turn.
    pub fn has_work(&self) -> bool {
        self.0.values().any(Pursuit::is_open)
    }

    /// The aim that has had the fewest turns, and the case to work on.
    pub fn next_turn(&mut self) -> Option<(Aim, Turn)> {
        let open = self.0.iter_mut().filter(|(_, pursuit)| pursuit.is_open());
        let (aim, pursuit) = open.min_by_key(|(_, pursuit)| pursuit.turns)?;
        pursuit.turns += 1;
        pursuit.turns_in_vain += 1;
        let fresh_is_due = pursuit.cut_down.is_empty() || !pursuit.turns.is_multiple_of(3);
        let turn = match fresh_is_due.then(|| pursuit.take_fresh()).flatten() {
            Some(case) => Turn::Fresh(case),
            None => {
                pursuit.cut_down.rotate_right(1);
                Turn::Vary(pursuit.cut_down[0].clone())
            }
        };
        Some((aim.clone(), turn))
    }

    /// Notes what the tools made of the case of a turn for `aim`, which is kept if it is to be varied.
    pub fn note_turn(&mut self, aim: &Aim, verdict: &Verdict, to_vary: Option<Kept>) {
        for (other, _) in Aim::all_in(verdict).into_iter().filter(|&(_, executed)| executed) {
            if let Some(pursuit) = self.0.get_mut(&other) {
                pursuit.turns += u64::from(other != *aim);
                pursuit.turns_in_vain = 0;
            }
        }
        if let (Some(pursuit), Some(case)) = (self.0.get_mut(aim), to_vary) {
            case.add_to(&mut pursuit.cut_down);
        }
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use naga_parity_pipeline::Change;

    use super::*;

    pub fn case() -> Kept {
        Kept {
            variation: Variation::of(vec![0; naga_smith::SEED_BYTES]),
            index: 0,
            unfenced: false,
            spelling: None,
        }
    }

    fn changing(name: &str, agreed: bool) -> Verdict {
        let diff = format!("@@ -1 +1 @@\n-{name}(x)\n+other(x)\n");
        let change =
            Change { back_end: BackEnd::Hlsl, diff, compiled: true, agreed, failed: false };
        Verdict { changes: vec![change], ..Verdict::default() }
    }

    fn turns(aims: &mut Aims, outcome: impl Fn(&Aim) -> Verdict) -> Vec<Aim> {
        let turn = || {
            let (aim, _) = aims.next_turn()?;
            aims.note_turn(&aim, &outcome(&aim), Some(case()));
            Some(aim)
        };
        std::iter::from_fn(turn).take(100).collect()
    }

    #[test]
    fn a_rare_change_has_as_many_turns_as_one_that_every_case_has() {
        let mut aims = Aims::default();
        (0..500).for_each(|_| aims.note(&changing("common", false), &case(), false));
        aims.note(&changing("rare", false), &case(), false);
        let is_rare = |aim: &Aim| format!("{aim:?}").contains("rare");
        let turns =
            turns(&mut aims, |aim| changing(if is_rare(aim) { "rare" } else { "common" }, true));
        assert_eq!(turns.iter().filter(|aim| is_rare(aim)).count(), 50);
    }

    #[test]
    fn a_case_that_can_be_executed_is_not_crowded_out() {
        let mut aims = Aims::default();
        aims.note(&changing("ballot", false), &Kept { index: 7, ..case() }, true);
        (0..100).for_each(|_| aims.note(&changing("ballot", false), &case(), false));
        assert!(matches!(aims.next_turn(), Some((_, Turn::Fresh(Kept { index: 7, .. })))));
    }

    #[test]
    fn a_change_that_is_never_executed_is_given_up_until_another_case_has_it() {
        let mut aims = Aims::default();
        for expected in [PATIENCE as usize, 1] {
            aims.note(&changing("ray", false), &case(), false);
            assert_eq!(turns(&mut aims, |_| changing("ray", false)).len(), expected);
        }
    }
}
