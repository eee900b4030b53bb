//! Looks for cases that reach the change, with checks that need no compiler or device.

use std::time::{Duration, Instant};

use naga_parity_campaign::{Kept, Subset, Trail};
use naga_parity_load::seeded_bytes;
use naga_parity_pipeline::{Depth, seed_of};
use naga_parity_triage::Origin;
use naga_smith::Variation;

use super::Steering;
use crate::jobs::PoolThread;

/// One quick check, and what it has come across.
pub struct Scout {
    subset: Subset,
    trail: Trail,
    spent: Duration,
}

impl Scout {
    pub fn new(subset: Subset, trail: Trail) -> Self {
        Self { subset, trail, spent: Duration::ZERO }
    }
}

impl Steering {
    /// The scouts get equal time.
    fn next_scout(&self) -> usize {
        (0..self.scouts.len()).min_by_key(|&it| self.scouts[it].spent).unwrap_or_default()
    }

    pub(super) fn scout(&mut self, thread: &mut PoolThread, index: u64) -> anyhow::Result<()> {
        let seed = self.course.seed;
        let variation = Variation::of(seeded_bytes(seed, index));
        let case = Kept { variation, index, unfenced: false, spelling: None };
        self.look(thread, self.next_scout(), case, Origin::Seed { seed, index })
    }

    /// Varies a case that came near a changed line, or else turns rare features on in a new one.
    pub(super) fn search(&mut self, thread: &mut PoolThread, index: u64) -> anyhow::Result<()> {
        let (scout, luck) = (self.next_scout(), self.luck(thread));
        let [first, second, third, ..] = seeded_bytes(luck, 0)[..] else { return Ok(()) };
        let near = (first % 3 != 0).then(|| self.scouts[scout].trail.rarest()).flatten();
        let case = match near {
            Some(near) => {
                let step = |it: Variation, step| it.neighbour(luck ^ u64::from(step) << 56);
                let mut variation = (0..=second % 4).fold(near.variation, step);
                if third & 2 == 0 {
                    variation = variation.executed();
                }
                // A line of a front end is reached by the case or by its texts.
                let spelling = near.spelling.filter(|_| third & 1 == 0);
                Kept { variation, spelling, unfenced: near.unfenced && third & 12 != 0, ..near }
            }
            None => {
                let variation = Variation::of(seeded_bytes(luck, 1)).unusual(luck);
                Kept { variation, index, unfenced: second % 3 == 0, spelling: None }
            }
        };
        let origin = Origin::Steered { seed: self.course.seed, index: case.index };
        self.look(thread, scout, case, origin)
    }

    fn look(
        &mut self,
        thread: &mut PoolThread,
        scout: usize,
        mut case: Kept,
        origin: Origin<'_>,
    ) -> anyhow::Result<()> {
        let (start, scout) = (Instant::now(), &mut self.scouts[scout]);
        let subject = self.course.generator.variation(&case);
        // A diff only finds the cases that are worth judging. A check of a front end judges them.
        let is_diff = !scout.subset.back_ends.is_empty();
        let depth = if is_diff { Depth::ChangesOnly } else { Depth::RegressionsOnly };
        if let Some((verdict, _)) = thread.judge_by(&subject, (&scout.subset, depth), origin)? {
            case.spelling = (!is_diff).then(|| seed_of(&subject));
            scout.trail.note(&verdict.fired, &case, matches!(origin, Origin::Seed { .. }));
            self.aims.note(&verdict, &case, subject.case.dispatch.is_some());
        }
        scout.spent += start.elapsed();
        Ok(())
    }
}
