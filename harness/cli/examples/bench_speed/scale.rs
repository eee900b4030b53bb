//! Time and memory on modules with ten times the usual number of expressions.

use std::time::Duration;

use anyhow::{Result, anyhow};
use naga_parity_load::Subject;
use naga_parity_pipeline::reference::interpret;
use naga_parity_pipeline::{Check, Depth};
use naga_parity_support::validate;
use naga_smith::{Config, Feature};

use crate::{expressions, generate, pipeline, timed};

const CASES: u64 = 150;
/// Declarations bring expressions too, so ten times those takes more than ten times the statements.
const STATEMENTS: [u32; 2] = [16, 180];
const STAGES: [&str; 4] = ["generate", "emit", "diff", "interpret"];

#[derive(Default)]
struct Cost {
    expressions: usize,
    times: [Duration; STAGES.len()],
    /// The sum of each case's peak.
    bytes: u64,
}

fn cost(statements: u32) -> Result<Cost> {
    let mut config = Config::default();
    config.required.push(Feature::Execution);
    config.statements = statements..=statements;
    let mut pipeline = pipeline(&[Check::Emit, Check::Diff])?;
    let mut cost = Cost::default();
    for index in 0..CASES {
        let mut judge = || -> Result<()> {
            let subject = timed(&mut cost.times[0], || generate(index, &config));
            pipeline.judge(&subject, Depth::Full)?;
            let Subject { case, .. } = &subject;
            let info = validate(&case.module).map_err(|error| anyhow!(error))?;
            drop(timed(&mut cost.times[3], || interpret(case, &info, None)));
            cost.expressions += expressions(&case.module);
            Ok(())
        };
        let mut result = Ok(());
        cost.bytes += allocation_counter::measure(|| result = judge()).bytes_max;
        result?;
    }
    cost.times[1] = pipeline.time_spent()[&Check::Emit];
    cost.times[2] = pipeline.time_spent()[&Check::Diff];
    Ok(cost)
}

pub fn run() -> Result<()> {
    let (usual, large) = (cost(STATEMENTS[0])?, cost(STATEMENTS[1])?);
    println!(
        "modules of {} expressions against those of {}: {:.1} times as many",
        large.expressions as u64 / CASES,
        usual.expressions as u64 / CASES,
        large.expressions as f64 / usual.expressions as f64
    );
    for ((stage, usual), large) in STAGES.into_iter().zip(usual.times).zip(large.times) {
        println!("  {stage:44}{:5.1}", large.div_duration_f64(usual));
    }
    println!("  {:44}{:5.1}", "peak memory", large.bytes as f64 / usual.bytes as f64);
    Ok(())
}
