//! `naga-parity fuzz`: a seeded campaign.

mod shard;
mod stats;

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use naga_parity_campaign::{Run, Summary, generator};
use naga_parity_pipeline::{Depth, Station, seeded_bytes};
use naga_parity_triage::Origin;
use naga_smith::Case;
use serde::Serialize;

use crate::jobs::{self, Plan};
use crate::options::{self, RunArgs};
use crate::{Exit, interrupt, output};
use shard::Shard;
use stats::Features;

/// Generate cases from a seed, and check them
#[derive(clap::Args)]
#[command(after_help = "Without --cases or --time it runs until Ctrl-C.

Examples:
  naga-parity fuzz --time 10m
  naga-parity fuzz --seed 7 --cases 2000 --every-check --checks dxc --require dxc")]
pub struct Args {
    /// The same seed gives the same cases [default: a random one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop at this many cases, counted over all shards
    #[arg(long, value_name = "N")]
    cases: Option<u64>,
    /// Stop after this long, such as 90s or 10m
    #[arg(long, value_name = "TIME", value_parser = options::time)]
    time: Option<Duration>,
    /// Take only every Nth case, so that N machines share one campaign
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// Begin at this case, to resume a campaign
    #[arg(long, value_name = "INDEX", default_value_t = 0)]
    start: u64,
    /// Give the slow checks every case, not a sample
    #[arg(long)]
    every_check: bool,
    /// Also say how often each IR feature, kind of helper and reason to skip came up
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    run: RunArgs,
}

#[derive(Serialize)]
struct Fuzzed {
    #[serde(flatten)]
    summary: Summary,
    /// The `--start` that resumes the campaign.
    next: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    features: Option<Features>,
}

impl fmt::Display for Fuzzed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(features) = &self.features {
            stats::write(f, features, &self.summary.tally)?;
        }
        self.summary.fmt(f)
    }
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let Args { shard, start, .. } = args;
    // Small enough to survive any JSON reader.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0) >> 32);
    let run = args.run.start(Some(seed))?;
    // From here on, Ctrl-C gives a summary.
    interrupt::flag();
    eprintln!("seed {seed}");
    warn_of_missing_tools(&run);

    let cases = args.cases.map(|end| shard.count(start, end));
    let plan =
        Plan { jobs: args.run.jobs(), cases, time: args.time, reduce_time: args.run.reduce_time };
    let config = generator(args.run.include_known);
    let depth = if args.every_check { Depth::Full } else { Depth::Tiered };
    let features: Arc<[Mutex<Features>]> = (0..plan.jobs).map(|_| Mutex::default()).collect();
    let counted = args.stats.then(|| Arc::clone(&features));
    let finished = jobs::spread(&run, plan, move |hand, number| {
        let index = shard.index(start, number);
        let case = Case::generate(&seeded_bytes(seed, index), &config);
        if let Some(features) = &counted {
            features[hand.number].lock().expect("no holder panics").add(&case.module);
        }
        hand.judge(&case.into(), depth, Origin::Seed { seed, index }).map(drop)
    })?;

    let summary = run.finish()?;
    run.save(&summary)?;
    let features = args.stats.then(|| Features::sum(&features));
    let fuzzed = Fuzzed { summary, next: shard.index(start, finished), features };
    args.run.format.print(&fuzzed)?;
    if interrupt::requested() {
        eprintln!("interrupted; to resume, add --seed {seed} --start {}", fuzzed.next);
    }
    Ok(output::exit_for(&fuzzed.summary))
}

/// A night should not go by before the user learns that a check never ran.
fn warn_of_missing_tools(run: &Arc<Run>) {
    let pipeline = &mut run.job().pipeline;
    let settings = pipeline.settings().clone();
    for &check in settings.checks.iter().filter(|check| check.route().is_some()) {
        for station in Station::each(check, &settings.adapters) {
            if let Err(reason) = pipeline.open(&station) {
                eprintln!("{check}: SKIPPED: {reason}");
            }
        }
    }
}
