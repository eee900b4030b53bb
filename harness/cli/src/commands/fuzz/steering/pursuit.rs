//! Gives changed output to the tools: cut down to the statements that show the change, and varied.

use naga_parity_campaign::{Aim, Kept, Turn};
use naga_parity_pipeline::Depth;
use naga_parity_triage::Origin;
use naga_smith::Variation;

use super::Steering;
use crate::jobs::PoolThread;

/// How many neighbours are tried for one that still has the aim.
const TRIES: u64 = 4;
/// One fresh case in this many stays whole, and one keeps its features, since a fault may need what
/// is around it.
const WHOLE_ONE_IN: u64 = 5;

impl Steering {
    pub(super) fn pursue(&mut self, thread: &mut PoolThread) -> anyhow::Result<()> {
        let Some((aim, turn)) = self.aims.next_turn() else { return Ok(()) };
        let (course, luck) = (&*self.course, self.luck(thread));
        let (Turn::Fresh(kept) | Turn::Vary(kept)) = &turn;
        let (text, pipeline) =
            (course.whole.for_text_of(&[aim.back_end]), &mut thread.runner.pipeline);
        let mut shows_it = |case: &Kept| {
            let subject = course.generator.variation(case);
            let verdict =
                pipeline.judge_by(&subject, &text.checks, &text.back_ends, Depth::ChangesOnly);
            verdict.is_ok_and(|verdict| Aim::all_in(&verdict).contains_key(&aim))
        };
        // A known bug would keep the code from the tools.
        let unfenced = kept.unfenced && !shows_it(&Kept { unfenced: false, ..kept.clone() });
        let with = |it: &Variation| Kept { variation: it.clone(), unfenced, ..kept.clone() };
        let mut has_aim = |variation: &Variation| shows_it(&with(variation));
        let case = with(&match &turn {
            Turn::Fresh(_) if luck.is_multiple_of(WHOLE_ONE_IN) => kept.variation.clone(),
            Turn::Fresh(_) => {
                let executed = Some(kept.variation.executed())
                    .filter(|it| *it == kept.variation || has_aim(it));
                let short = executed.unwrap_or(kept.variation.clone()).cut_down(&mut has_aim);
                if luck % WHOLE_ONE_IN == 1 { short } else { short.plain(&mut has_aim) }
            }
            Turn::Vary(_) => {
                let near = |step: u64| kept.variation.executed().neighbour(luck ^ step << 56);
                let Some(neighbour) = (0..TRIES).map(near).find(&mut has_aim) else {
                    return Ok(());
                };
                neighbour
            }
        });
        // What both sides get wrong is for the ordinary cases to find.
        let how = (&course.whole.for_code_of(&[aim.back_end]), Depth::RegressionsOnly);
        let origin = Origin::Steered { seed: course.seed, index: kept.index };
        let judged = thread.judge_by(&course.generator.variation(&case), how, origin)?;
        if let Some((verdict, _)) = judged {
            self.aims.note_turn(&aim, &verdict, matches!(turn, Turn::Fresh(_)).then_some(case));
        }
        Ok(())
    }
}
