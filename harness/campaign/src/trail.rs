//! The cases that came nearest to the changed lines, which are the ones to vary.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::Kept;

/// A probe that more than one seeded case in this many fires needs no help.
const RARE_ONE_IN: u64 = 4;

#[derive(Default)]
struct Mark {
    seeded: u64,
    /// How often it has fired or been chosen.
    wear: u64,
    cases: VecDeque<Kept>,
}

/// What one scout has seen of the probes on and around the lines that it aims at.
pub struct Trail {
    seeded: u64,
    marks: BTreeMap<usize, Mark>,
}

impl Trail {
    /// Follows these probes.
    pub fn new(probes: impl IntoIterator<Item = usize>) -> Self {
        Self { seeded: 0, marks: probes.into_iter().map(|it| (it, Mark::default())).collect() }
    }

    /// Keeps a case for each probe that it fired.
    pub fn note(&mut self, fired: &BTreeSet<usize>, case: &Kept, is_seeded: bool) {
        self.seeded += u64::from(is_seeded);
        for probe in fired {
            let Some(mark) = self.marks.get_mut(probe) else { continue };
            mark.seeded += u64::from(is_seeded);
            mark.wear += 1;
            case.clone().add_to(&mut mark.cases);
        }
    }

    /// A case of the rare probe that has been seen least.
    pub fn rarest(&mut self) -> Option<Kept> {
        let is_rare = |mark: &&mut Mark| mark.wear > 0 && mark.seeded * RARE_ONE_IN <= self.seeded;
        let mark = self.marks.values_mut().filter(is_rare).min_by_key(|mark| mark.wear)?;
        mark.wear += 1;
        mark.cases.rotate_right(1);
        mark.cases.front().cloned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::aims::tests::case;

    #[test]
    fn the_case_that_went_furthest_towards_an_aimed_line_is_varied() {
        let mut trail = Trail::new([0, 1, 2, 3]);
        let mut note = |fired: &[usize], index, times| {
            let (fired, case) = (fired.iter().copied().collect(), Kept { index, ..case() });
            (0..times).for_each(|_| trail.note(&fired, &case, true));
            trail.rarest().map(|it| it.index)
        };
        assert_eq!(note(&[0], 10, 100), None);
        assert_eq!(note(&[0, 9], 11, 1), None);
        assert_eq!(note(&[0, 1], 12, 10), Some(12));
        assert_eq!(note(&[0, 1, 2], 13, 1), Some(13));
    }
}
