//! Spends most of a campaign's time on cases that show the change.
//!
//! A seeded case whose output changed does not go to the slow tools as it is. It is kept, cut down to
//! the statements that show the change, and varied.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use naga_parity_campaign::{Aim, Aims, Generator, Kept, Turn};
use naga_parity_pipeline::{Check, Depth, Settings, Verdict};
use naga_parity_triage::Origin;
use naga_smith::Variation;

use crate::jobs::PoolThread;

/// Steered cases may take this many times as long as the seeded ones.
const SHARE: u32 = 3;
/// How many neighbours are tried for one that still has the aim.
const TRIES: u64 = 4;
/// One fresh case in this many stays whole, since a fault may need what is around it.
const WHOLE_ONE_IN: u64 = 4;

/// The steering of one job.
pub struct Steering {
    seed: u64,
    generator: Generator,
    aims: Aims,
    started: Instant,
    spent: Duration,
    turns: u64,
}

impl Steering {
    /// It aims at the changed lines whose place starts with one of `places`, or at all of them.
    pub fn new(seed: u64, generator: Generator, settings: &Settings, places: &[String]) -> Self {
        let lines = settings.candidate.probes().map_or(&[][..], |probes| probes.lines());
        let aimed_at = lines.iter().filter(|it| {
            let line = format!("{}:{}", it.file, it.line);
            places.is_empty()
                || places.iter().any(|place| it.file.starts_with(place) || line == *place)
        });
        let aims = Aims::new(aimed_at.filter_map(|line| line.probe).collect());
        Self { seed, generator, aims, started: Instant::now(), spent: Duration::ZERO, turns: 0 }
    }

    /// Keeps a seeded case, if it shows the change.
    pub fn note(&mut self, verdict: &Verdict, bytes: &[u8], index: u64, unfenced: bool) {
        self.aims.note_seeded(
            verdict,
            &Kept { variation: Variation::of(bytes.into()), index, unfenced },
        );
    }

    /// Judges steered cases until they have had their share of the time.
    pub fn catch_up(&mut self, thread: &mut PoolThread) -> anyhow::Result<()> {
        while self.spent <= self.started.elapsed().saturating_sub(self.spent) * SHARE
            && thread.goes_on()
            && let Some((aim, turn)) = self.aims.next_turn()
        {
            let start = Instant::now();
            self.take(thread, &aim, turn)?;
            self.spent += start.elapsed();
        }
        Ok(())
    }

    fn take(&mut self, thread: &mut PoolThread, aim: &Aim, turn: Turn) -> anyhow::Result<()> {
        self.turns += 1;
        let (Turn::Fresh(kept) | Turn::Vary(kept)) = &turn;
        let subject = |variation: &Variation| self.generator.variation(variation, kept.unfenced);
        let pipeline = &mut thread.runner.pipeline;
        let (checks, back_ends) = match aim {
            Aim::Output(back_end, _) => {
                (BTreeSet::from([Check::Emit, Check::Diff]), vec![*back_end])
            }
            Aim::Line(_) => {
                let Settings { checks, back_ends, .. } = pipeline.settings().clone();
                (
                    checks
                        .into_iter()
                        .filter(|check| check.tool().is_none() && *check != Check::ForeignSpirv)
                        .collect(),
                    back_ends,
                )
            }
        };
        let mut has_aim = |variation: &Variation| {
            let verdict =
                pipeline.judge_by(&subject(variation), &checks, &back_ends, Depth::Tiered);
            verdict.is_ok_and(|verdict| Aim::all_in(&verdict).contains_key(aim))
        };
        let (variation, to_vary) = match &turn {
            Turn::Fresh(_) if self.turns % WHOLE_ONE_IN == 1 => (kept.variation.clone(), true),
            Turn::Fresh(_) => {
                let executed = Some(kept.variation.executed())
                    .filter(|it| *it == kept.variation || has_aim(it));
                (executed.unwrap_or(kept.variation.clone()).cut_down(&mut has_aim), true)
            }
            Turn::Vary(_) => {
                let seeds = self.turns * TRIES..(self.turns + 1) * TRIES;
                let mut near =
                    seeds.map(|seed| kept.variation.executed().neighbour(seed ^ self.seed << 32));
                let Some(neighbour) = near.find(&mut has_aim) else { return Ok(()) };
                (neighbour, false)
            }
        };
        // What both sides get wrong is for the seeded cases to find.
        let depth = if kept.unfenced || matches!(aim, Aim::Output(..)) {
            Depth::RegressionsOnly
        } else {
            Depth::Tiered
        };
        let origin = Origin::Steered { seed: self.seed, index: kept.index };
        if let Some((verdict, _)) = thread.judge(&subject(&variation), depth, origin)? {
            self.aims.note_turn(aim, &verdict, to_vary.then(|| Kept { variation, ..kept.clone() }));
        }
        Ok(())
    }
}
