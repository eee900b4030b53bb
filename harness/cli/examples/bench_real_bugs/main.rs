//! Measures how soon a campaign finds the bugs that releases of naga are known to have had.
//!
//! `cargo build --release && cargo run --release --example bench_real_bugs`
//!
//! The search knows nothing of the bugs. They only score what it reduces, and end it early.

mod clock;
#[path = "../shared/cpu.rs"]
mod cpu;
#[path = "../../src/interrupt.rs"]
mod interrupt;
mod mechanisms;
mod peer;
#[path = "../shared/program.rs"]
mod program;
#[path = "../../src/reducing.rs"]
mod reducing;
mod rows;
mod score;
mod search;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Parser;
use naga_parity_emitters::RELEASES;
use naga_parity_pipeline::{STACK_BYTES, Settings};

use clock::Clock;
use rows::ROWS;
use score::{Score, Scorer};
use search::Search;

#[derive(Parser)]
struct Arguments {
    /// The releases to fuzz, in this order. One that has no bug left to find is passed over
    #[arg(long, value_delimiter = ',', value_parser = RELEASES, default_values = ["24.0.0", "29.0.4"])]
    releases: Vec<String>,
    /// The most processor time for each release
    #[arg(long, default_value = "30m", value_parser = humantime::parse_duration)]
    time: Duration,
    /// The seed of the cases
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Score only the bugs whose name holds one of these
    #[arg(long, value_delimiter = ',')]
    only: Vec<String>,
    /// Keep the reports in this folder, which must not exist yet
    #[arg(long)]
    reports: Option<PathBuf>,
    /// Fuzz nothing, but say in which releases each reproducer fails
    #[arg(long)]
    reproducers: bool,
    /// Use this generator, and not ours. It gets a seed as its last argument, and prints as wgslsmith does
    #[arg(last = true, value_name = "PEER")]
    peer: Vec<OsString>,
}

/// The first reduced case that was a bug.
struct Found {
    release: String,
    cpu: Duration,
    index: u64,
    signature: String,
}

type Results = BTreeMap<&'static str, Found>;

fn main() -> Result<()> {
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    thread.spawn(|| run(&Arguments::parse()))?.join().expect("the panic has been printed")
}

fn run(arguments: &Arguments) -> Result<()> {
    let program = program::program()?;
    let scratch = tempfile::tempdir()?;
    let reports = arguments.reports.clone().unwrap_or_else(|| scratch.path().join("reports"));
    ensure!(!reports.exists(), "{} exists, and would spare the search work", reports.display());

    let settings = Settings::new(program);
    let mut scorer = Scorer::new(&settings)?;
    if arguments.reproducers {
        for row in arguments.rows() {
            println!("{:40} {}", row.file, scorer.profile_of_reproducer(row)?);
        }
        return Ok(());
    }
    let mut results = Results::new();
    for release in &arguments.releases {
        let search = Search::new(&settings, release, arguments, &reports.join(release))?;
        fuzz(arguments, release, search, &mut scorer, &mut results)?;
    }
    print_table(arguments, &results);
    Ok(())
}

impl Arguments {
    fn rows(&self) -> impl Iterator<Item = &'static rows::Row> {
        let named = |file: &str| self.only.iter().any(|part| file.contains(part));
        ROWS.iter().filter(move |row| self.only.is_empty() || named(row.file))
    }
}

fn fuzz(
    arguments: &Arguments,
    release: &str,
    mut search: Search,
    scorer: &mut Scorer,
    results: &mut Results,
) -> Result<()> {
    let mut sought: Vec<_> = arguments
        .rows()
        .filter(|row| row.is_in(release) && !results.contains_key(row.file))
        .collect();
    let (mut clock, mut index) = (Clock::start()?, 0);
    while !sought.is_empty() && !interrupt::requested() && clock.read()? < arguments.time {
        for reduced in search.judge(index, &mut clock)? {
            let search::Reduced { cpu, cost, ref signature, .. } = reduced;
            eprintln!("{release} at {cpu:.0?}, case {index}: {cost:.1?} to reduce {signature}");
            for row in sought.clone().into_iter().filter(|_| cpu <= arguments.time) {
                match clock.without(|| scorer.score(row, release, &reduced))?? {
                    Score::Other => {}
                    Score::Near(why) => eprintln!("    not {}: {why}", row.file),
                    Score::Found => {
                        eprintln!("    FOUND {}", row.file);
                        let (release, signature) = (release.to_owned(), signature.clone());
                        results.insert(row.file, Found { release, cpu, index, signature });
                        sought.retain(|other| other.file != row.file);
                    }
                }
            }
        }
        index += 1;
    }
    println!("naga {release}: {:.0?} of processor time, {}", clock.read()?, search.finish()?);
    Ok(())
}

fn print_table(arguments: &Arguments, results: &Results) {
    for row in arguments.rows() {
        match results.get(row.file) {
            Some(Found { release, cpu, index, signature }) => {
                let seconds = cpu.as_secs_f64();
                println!("{:40} {release} {seconds:6.0} s  case {index:<6} {signature}", row.file);
            }
            None => println!("{:40} not found", row.file),
        }
    }
    println!("{} of {} found", results.len(), arguments.rows().count());
}
