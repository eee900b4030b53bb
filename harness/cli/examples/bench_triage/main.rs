//! Measures triage: how small and how fast cases are reduced, and how well signatures sort bugs.
//!
//! `cargo build --release && cargo run --release --example bench_triage`

mod bugs;
#[path = "../shared/cpu.rs"]
mod cpu;
#[path = "../../src/interrupt.rs"]
mod interrupt;
mod measure;
#[path = "../shared/program.rs"]
mod program;
#[path = "../../src/reducing.rs"]
mod reducing;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use clap::Parser;

use measure::Measurement;

#[derive(Parser)]
struct Arguments {
    /// Only the bugs whose name holds one of these
    only: Vec<String>,
    /// The seed of the generated cases
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many cases to reduce for each bug
    #[arg(long, default_value_t = 3)]
    hits: usize,
    /// How many candidates to test at once
    #[arg(long, default_value_t = 2)]
    jobs: usize,
    /// Print each reduced shader
    #[arg(long)]
    show: bool,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let program = program::program()?;

    let is_wanted = |name: &str| {
        arguments.only.is_empty() || arguments.only.iter().any(|part| name.contains(part))
    };
    let mut all = Vec::new();
    for &bug in bugs::BUGS.iter().filter(|bug| is_wanted(bug.name) && !interrupt::requested()) {
        let measurements = measure::measure(bug, &program, &arguments)?;
        if measurements.len() < arguments.hits {
            println!("{}: only {} hits", bug.name, measurements.len());
        }
        measurements.iter().for_each(|measurement| print_row(measurement, arguments.show));
        all.extend(measurements);
    }
    ensure!(!all.is_empty(), "no bug was hit");
    print_sizes_and_times(&all);
    print_signatures(&all);
    Ok(())
}

fn print_row(row: &Measurement, show: bool) {
    let Measurement { bug, index, signature, wall_seconds, .. } = row;
    let cpu = row.cpu_seconds.map_or("?".into(), |seconds| format!("{seconds:.1}"));
    let lines = row.lines();
    println!(
        "{:34} case {index:<5} {lines:3} lines {wall_seconds:6.1} s {cpu:>6} s of CPU  {signature}",
        bug.name
    );
    if show {
        println!("{}", row.shader);
    }
}

/// The least value that `percent` of them do not exceed.
fn percentile(values: impl Iterator<Item = f64>, percent: usize) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values
        .get((values.len() * percent).div_ceil(100).saturating_sub(1))
        .copied()
        .unwrap_or(f64::NAN)
}

fn print_sizes_and_times(all: &[Measurement]) {
    let count = |holds: fn(&Measurement) -> bool| all.iter().filter(|row| holds(row)).count();
    println!(
        "\n{} reductions: {} reached a fixed point, {} replay, {} have no WGSL",
        all.len(),
        count(|row| row.finished),
        count(|row| row.replays),
        count(|row| row.lines() == 0),
    );
    let shown = || all.iter().filter(|row| row.lines() > 0);
    let spread = |of: fn(&Measurement) -> usize| {
        let [median, most, largest] =
            [50, 90, 100].map(|at| percentile(shown().map(|row| of(row) as f64), at));
        format!("median {median}, nine in ten at most {most}, largest {largest}")
    };
    println!("lines of code: {}", spread(Measurement::lines));
    println!("lines with blanks and the header: {}", spread(|row| row.shader.lines().count()));
    for (needs_tool, label) in [(false, "without"), (true, "with")] {
        let rows = || all.iter().filter(move |row| row.bug.needs_tool() == needs_tool);
        let [wall, longest] =
            [50, 100].map(|at| percentile(rows().map(|row| row.wall_seconds), at));
        let cpu = percentile(rows().filter_map(|row| row.cpu_seconds), 50);
        let count = rows().count();
        println!(
            "{count} {label} a tool: median {wall:.2} s ({cpu:.2} s of CPU), longest {longest:.1} s"
        );
    }
}

fn print_signatures(all: &[Measurement]) {
    let mut bugs_of = BTreeMap::<&str, BTreeSet<&str>>::new();
    for row in all {
        bugs_of.entry(&row.signature).or_default().insert(row.bug.name);
    }
    let bugs = bugs_of.values().flatten().collect::<BTreeSet<_>>().len();
    let per_bug = bugs_of.values().flatten().count() as f64 / bugs as f64;
    bugs_of.retain(|_, bugs| bugs.len() > 1);
    println!(
        "{bugs} bugs: {per_bug:.2} signatures each; {} signatures hold two or more",
        bugs_of.len()
    );
    for (signature, bugs) in bugs_of {
        println!("  {signature}: {bugs:?}");
    }
}
