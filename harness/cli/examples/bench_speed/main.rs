//! Measures speed, as ratios within one run. `scripts/bench speed` builds and runs it.

#[path = "../shared/cpu.rs"]
mod cpu;
mod first_tier;
mod jobs;
mod peer;
#[path = "../shared/program.rs"]
mod program;
mod scale;
mod tools;

use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use clap::{Parser, ValueEnum};
use naga_parity_load::{Subject, seeded_bytes};
use naga_parity_pipeline::{Check, Pipeline, STACK_BYTES, Settings};
use naga_parity_support::walk::functions;
use naga_smith::{Case, Config};

use program::program;

const SEED: u64 = 1;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// Generating, emitting and diffing against naga's own work, and each back end before and after the series
    FirstTier,
    /// Each external check against its bare call
    Tools,
    /// Two jobs against one
    Jobs,
    /// Modules of ten times the usual size
    Scale,
}

#[derive(Parser)]
struct Arguments {
    /// Only these parts
    parts: Vec<Part>,
    #[command(flatten)]
    peer: Option<peer::Programs>,
}

fn main() -> Result<()> {
    let bench = thread::Builder::new().stack_size(STACK_BYTES).spawn(run)?;
    bench.join().map_err(|_| anyhow!("the benchmark panicked"))?
}

fn run() -> Result<()> {
    let Arguments { parts, peer } = Arguments::parse();
    if let Some(peer) = peer {
        return peer::run(&peer);
    }
    for &part in if parts.is_empty() { Part::value_variants() } else { &parts } {
        match part {
            Part::FirstTier => first_tier::run()?,
            Part::Tools => tools::run()?,
            Part::Jobs => jobs::run()?,
            Part::Scale => scale::run()?,
        }
        println!();
    }
    Ok(())
}

fn pipeline(checks: &[Check]) -> Result<Pipeline> {
    let mut settings = Settings::new(program()?);
    settings.checks = checks.iter().copied().collect();
    Ok(Pipeline::new(settings))
}

fn generate(index: u64, config: &Config) -> Subject {
    Case::generate(&seeded_bytes(SEED, index), config).into()
}

fn expressions(module: &naga::Module) -> usize {
    functions(module).map(|function| function.expressions.len()).sum()
}

/// Does `work`, and adds its time to `total`.
fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    *total += start.elapsed();
    result
}
