//! Generating, emitting and diffing, against naga's own work on the same modules.

use std::time::Duration;

use anyhow::{Result, anyhow};
use naga_case::Case;
use naga_parity_emitters::{BackEnd, Scope, Unit, back_end_times};
use naga_parity_pipeline::{Check, Depth};
use naga_parity_support::validate;
use naga_smith::Config;

use crate::{generate, pipeline, timed};

const CASES: u64 = 3000;

/// What naga alone needs: each module validated once, and written whole by each back end of each emitter.
#[derive(Default)]
struct Floor {
    preparing: Duration,
    writing: Duration,
    /// By emitter and target, over the modules that both write.
    back_ends: [[Duration; BackEnd::ALL.len()]; 2],
}

impl Floor {
    fn add(&mut self, case: &Case, single_pass_first: bool) -> Result<()> {
        let info = timed(&mut self.preparing, || validate(&case.module)).map_err(|e| anyhow!(e))?;
        let Ok(unit) = timed(&mut self.preparing, || Unit::new(case, &info, Scope::Whole)) else {
            return Ok(());
        };
        let mut times = [Vec::new(), Vec::new()];
        // Whichever goes second finds the caches warm.
        for single_pass in [single_pass_first, !single_pass_first] {
            times[usize::from(single_pass)] = back_end_times(single_pass, &unit, &case.options);
        }
        self.writing += times.iter().flatten().flatten().sum::<Duration>();
        for (target, both) in times[0].iter().zip(&times[1]).enumerate() {
            if let (&Some(before), &Some(after)) = both {
                self.back_ends[0][target] += before;
                self.back_ends[1][target] += after;
            }
        }
        Ok(())
    }
}

pub fn run() -> Result<()> {
    let config = Config::default();
    let (mut tiered, mut full) = (pipeline(&TEXT_CHECKS)?, pipeline(&TEXT_CHECKS)?);
    let mut floor = Floor::default();
    let [mut generating, mut judging, mut judging_fully] = [Duration::ZERO; 3];
    for index in 0..CASES {
        let subject = timed(&mut generating, || generate(index, &config));
        let Case { warm_up, options, .. } = &subject.case;
        let warm_up = warm_up.clone().map(|module| Case {
            module,
            options: options.clone(),
            ..Case::default()
        });
        for turn in index..index + 3 {
            match turn % 3 {
                0 => drop(timed(&mut judging, || tiered.judge(&subject, Depth::Tiered))?),
                1 => drop(timed(&mut judging_fully, || full.judge(&subject, Depth::Full))?),
                _ => {
                    for case in [&subject.case].into_iter().chain(&warm_up) {
                        floor.add(case, index % 2 == 0)?;
                    }
                }
            }
        }
    }

    let naga = floor.preparing + floor.writing;
    println!("{CASES} cases; naga's floor is {:.2?} a case", naga / CASES as u32);
    let row =
        |name: &str, time: Duration| println!("  {name:44}{:5.2}", time.div_duration_f64(naga));
    let [emit, diff] = TEXT_CHECKS.map(|check| tiered.time_spent()[&check]);
    row("generate", generating);
    row("validate, apply overrides, count helpers", judging - emit - diff);
    row("emit", emit);
    row("diff", diff);
    row("together, in the first tier", generating + judging);
    row("together, with every scope of every case", generating + judging_fully);
    println!("single-pass against legacy");
    let [before, after] = floor.back_ends;
    let of_series = BackEnd::ALL.iter().take_while(|&&it| it != BackEnd::Glsl);
    for ((target, before), after) in of_series.zip(before).zip(after) {
        println!("  {:44}{:5.2}", target.to_string(), after.div_duration_f64(before));
    }
    Ok(())
}

const TEXT_CHECKS: [Check; 2] = [Check::Emit, Check::Diff];
