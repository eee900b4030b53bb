//! What a campaign on a change steers towards, and the cases that it keeps for each aim.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use naga_parity_emitters::BackEnd;
use naga_parity_pipeline::Verdict;
use naga_smith::Variation;

use crate::changes;

/// Two releases differ in countless ways.
const MOST_AIMS: usize = 400;
const KEPT_FOR_EACH: usize = 8;
/// A line that more than one seeded case in this many reaches needs no help.
const RARE_ONE_IN: u64 = 8;
/// An aim is given up after this many turns in a row that gave nothing, until a new case has it.
const PATIENCE: u64 = 12;

/// A changed line, or one kind of change in the output.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Aim {
    /// The gist of an edit to this back end's output.
    Output(BackEnd, String),
    /// The number of a probe.
    Line(usize),
}

impl Aim {
    /// Those that a case has, each with whether it was put to its test: an output is executed, a
    /// line only reached.
    pub fn all_in(verdict: &Verdict) -> BTreeMap<Self, bool> {
        let mut aims = BTreeMap::from_iter(verdict.fired.iter().map(|&it| (Self::Line(it), true)));
        for change in &verdict.changes {
            for gist in changes::gists(change) {
                *aims.entry(Self::Output(change.back_end, gist)).or_default() |= change.agreed;
            }
        }
        aims
    }
}

/// A case that has an aim.
#[derive(Clone, Debug)]
pub struct Kept {
    /// Its bytes.
    pub variation: Variation,
    /// The seeded case that it comes from.
    pub index: u64,
    /// It is generated without fences.
    pub unfenced: bool,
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
    seeded: u64,
    turns: u64,
    turns_in_vain: u64,
    fresh: VecDeque<Kept>,
    cut_down: VecDeque<Kept>,
}

fn keep(kept: &mut VecDeque<Kept>, case: Kept) {
    kept.push_front(case);
    kept.truncate(KEPT_FOR_EACH);
}

/// The aims of one job.
#[derive(Default)]
pub struct Aims {
    /// The lines to steer towards, by their probes.
    probes: BTreeSet<usize>,
    seeded: u64,
    pursuits: BTreeMap<Aim, Pursuit>,
}

impl Aims {
    /// Steers towards these probes, and towards any change in the output.
    pub fn new(probes: BTreeSet<usize>) -> Self {
        Self { probes, ..Self::default() }
    }

    /// Keeps a seeded case for each aim that it has.
    pub fn note_seeded(&mut self, verdict: &Verdict, case: &Kept) {
        self.seeded += 1;
        for aim in Aim::all_in(verdict).into_keys() {
            let wanted = !matches!(aim, Aim::Line(probe) if !self.probes.contains(&probe));
            if wanted && self.pursuits.len() < MOST_AIMS || self.pursuits.contains_key(&aim) {
                let pursuit = self.pursuits.entry(aim).or_default();
                pursuit.seeded += 1;
                pursuit.turns_in_vain = pursuit.turns_in_vain.min(PATIENCE - 1);
                keep(&mut pursuit.fresh, case.clone());
            }
        }
    }

    /// The aim that has had the fewest turns, and the case to work on.
    pub fn next_turn(&mut self) -> Option<(Aim, Turn)> {
        let open = self.pursuits.iter_mut().filter(|(aim, pursuit)| {
            let common = matches!(aim, Aim::Line(_)) && pursuit.seeded * RARE_ONE_IN > self.seeded;
            let has_cases = !pursuit.fresh.is_empty() || !pursuit.cut_down.is_empty();
            !common && has_cases && pursuit.turns_in_vain < PATIENCE
        });
        let (aim, pursuit) = open.min_by_key(|(_, pursuit)| pursuit.turns)?;
        pursuit.turns += 1;
        pursuit.turns_in_vain += 1;
        let fresh_is_due = pursuit.cut_down.is_empty() || pursuit.turns % 2 == 0;
        let turn = match pursuit.fresh.pop_front_if(|_| fresh_is_due) {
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
        for (other, _) in Aim::all_in(verdict).into_iter().filter(|&(_, tested)| tested) {
            if let Some(pursuit) = self.pursuits.get_mut(&other) {
                pursuit.turns += u64::from(other != *aim);
                pursuit.turns_in_vain = 0;
            }
        }
        if let (Some(pursuit), Some(case)) = (self.pursuits.get_mut(aim), to_vary) {
            keep(&mut pursuit.cut_down, case);
        }
    }
}

#[cfg(test)]
mod tests {
    use naga_parity_pipeline::Change;

    use super::*;

    fn case() -> Kept {
        Kept {
            variation: Variation::of(vec![0; naga_smith::SEED_BYTES]),
            index: 0,
            unfenced: false,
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
        (0..500).for_each(|_| aims.note_seeded(&changing("common", false), &case()));
        aims.note_seeded(&changing("rare", false), &case());
        let is_rare = |aim: &Aim| format!("{aim:?}").contains("rare");
        let turns =
            turns(&mut aims, |aim| changing(if is_rare(aim) { "rare" } else { "common" }, true));
        assert_eq!(turns.iter().filter(|aim| is_rare(aim)).count(), 50);
    }

    #[test]
    fn a_change_that_is_never_executed_is_given_up_until_another_case_has_it() {
        let mut aims = Aims::default();
        for expected in [PATIENCE as usize, 1] {
            aims.note_seeded(&changing("ray", false), &case());
            assert_eq!(turns(&mut aims, |_| changing("ray", false)).len(), expected);
        }
    }

    #[test]
    fn only_a_rare_line_that_is_aimed_at_has_turns() {
        let mut aims = Aims::new([0, 1].into());
        let firing = |fired: &[usize]| Verdict {
            fired: fired.iter().copied().collect(),
            ..Verdict::default()
        };
        (0..20).for_each(|_| aims.note_seeded(&firing(&[0]), &case()));
        aims.note_seeded(&firing(&[0, 1, 2]), &case());
        assert_eq!(turns(&mut aims, |_| firing(&[1])), vec![Aim::Line(1); 100]);
    }
}
