//! `naga-parity fuzz`: a seeded campaign.

mod shard;
mod shipped;
mod stats;
mod steering;

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex, Once};
use std::time::{Duration, Instant};

use naga_parity_campaign::Summary;
use naga_parity_emitters::{BackEnd, Spec};
use naga_parity_load::seeded_bytes;
use naga_parity_pipeline::{Check, Depth, Finding, Kind, Pipeline, ToolId};
use naga_parity_triage::Origin;
use serde::Serialize;

use crate::jobs::{self, PoolThread, Workload};
use crate::options::{self, RunArgs};
use crate::{Exit, interrupt};
use shard::Shard;
use shipped::Shipped;
use stats::Features;
use steering::{Course, Steering};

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
    /// Pass over the cases of the seed that are no draws
    #[arg(long)]
    only_draws: bool,
    /// Steer towards only these changed lines, such as src/back/spv or src/lib.rs:40
    #[arg(long, value_name = "PLACE")]
    aim: Vec<String>,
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
        let stats = |f: &mut fmt::Formatter<'_>| {
            self.features.iter().try_for_each(|it| stats::write(f, it, &self.summary.tally))
        };
        self.summary.write_with(f, &fmt::from_fn(stats))
    }
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let Args { shard, start, only_draws, .. } = args;
    // Small enough to survive any JSON reader.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0) >> 32);
    let run = args.run.start(Some(seed))?;
    // From here on, Ctrl-C gives a summary.
    interrupt::flag();
    eprintln!("seed {seed}");

    let cases = args.cases.map(|end| shard.count(start, end));
    let (jobs, reduce_time) = (args.run.jobs(), args.run.reduce_time);
    let mut workload = Workload { jobs, cases, time: args.time, reduce_time };
    let candidate = &args.run.pipeline.candidate;
    let compares = run.runner().compares();
    let is_change = compares && matches!(candidate, Some(Spec::Checkout(_) | Spec::Git { .. }));
    let with_shipped = is_change && shard.index(start, 0) == 0;
    // These options ask for exactly the cases of the seed.
    let steers = (is_change || compares && matches!(candidate, Some(Spec::Command(_))))
        && cases.is_none()
        && !args.every_check
        && !only_draws;
    let course =
        steers.then(|| Arc::new(Course::new(&run, seed, &args.aim, args.time, with_shipped)));
    let steering: Vec<Mutex<Steering>> =
        (0..jobs).filter_map(|_| Some(Steering::new(course.as_ref()?).into())).collect();
    let warned = Once::new();
    if !steers {
        warned.call_once(|| warn_of_missing_tools(&mut run.runner().pipeline));
    }
    if with_shipped && !steers {
        let (started, shipped) = (Instant::now(), Shipped::new(&run, BackEnd::ALL));
        let (cases, time) = (Some(shipped.left() as u64), workload.time.map(|time| time / 2));
        jobs::spread(&run, Workload { cases, time, ..workload }, move |it, _| shipped.step(it))?;
        workload.time = workload.time.map(|time| time.saturating_sub(started.elapsed()));
    }

    let generator = run.generator();
    let depth = if args.every_check { Depth::Full } else { Depth::Tiered };
    let features: Arc<[Mutex<Features>]> = (0..jobs).map(|_| Mutex::default()).collect();
    let counted = args.stats.then(|| Arc::clone(&features));
    let ordinary = move |thread: &mut PoolThread, index| {
        warned.call_once(|| warn_of_missing_tools(&mut thread.runner.pipeline));
        let bytes = seeded_bytes(seed, index);
        let subject = generator.case(&bytes);
        if only_draws && subject.case.draw.is_none() {
            return Ok(());
        }
        if let Some(features) = &counted {
            features[thread.number].lock().expect("no holder panics").add(&subject.case.module);
        }
        let Some((verdict, _)) = thread.judge(&subject, depth, Origin::Seed { seed, index })?
        else {
            return Ok(());
        };
        // Its twin would wait out the time limit again.
        let hung = |it: &Finding| it.check == Check::Emit && it.kind == Kind::Timeout;
        if compares
            && !verdict.findings.iter().any(hung)
            && let Some(unfenced) = generator.unfenced_case(&bytes)
        {
            thread.judge(&unfenced, Depth::ChangesOnly, Origin::Unfenced { seed, index })?;
        }
        Ok(())
    };
    let finished = jobs::spread(&run, workload, move |thread, number| {
        let index = shard.index(start, number);
        match steering.get(thread.number).map(|it| it.lock().expect("no holder panics")) {
            Some(mut steering) => steering.advance(thread, index, |it| ordinary(it, index)),
            None => ordinary(thread, index),
        }
    });

    let (mut summary, finished) = jobs::sum_up(&run, finished);
    let saved = run.save(&summary).inspect_err(|_| summary.cut_short());
    let features = args.stats.then(|| Features::sum(&features));
    let next = shard.index(start, *finished.as_ref().unwrap_or(&0));
    let fuzzed = Fuzzed { summary, next, features };
    args.run.format.print(&fuzzed)?;
    finished?;
    saved?;
    if interrupt::requested() {
        eprintln!("interrupted; to resume, add --seed {seed} --start {}", fuzzed.next);
    }
    Ok(fuzzed.summary.verdict.into())
}

/// A night should not go by before the user learns that a check never ran.
fn warn_of_missing_tools(pipeline: &mut Pipeline) {
    let settings = pipeline.settings().clone();
    for &check in settings.checks.iter().filter(|check| check.tool().is_some()) {
        for id in ToolId::each(check, &settings.adapters) {
            if let Err(reason) = pipeline.open(&id) {
                eprintln!("{check}: SKIPPED: {reason}");
            }
        }
    }
}
