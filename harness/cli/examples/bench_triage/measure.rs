//! Finds generated cases that hit a bug, and takes each through triage as a campaign would.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use naga_parity_load::{Subject, seeded_bytes};
use naga_parity_pipeline::{Blame, Check, Depth, Finding, Pipeline, Settings, ToolId};
use naga_parity_triage::{Hit, KnownFindings, Origin, RecordOptions, Recorder, Store};
use naga_smith::{Case, Config, census};

use crate::bugs::{Bug, Cause};
use crate::{Arguments, cpu, reducing};

/// The search for hits of one bug gives up after this many cases.
const MOST_CASES: u64 = 2_000;
const BUDGET: Duration = Duration::from_secs(300);

pub struct Measurement {
    pub bug: Bug,
    /// The number of the case, as `naga-parity gen --index` takes it.
    pub index: u64,
    pub shader: String,
    pub signature: String,
    pub finished: bool,
    pub replays: bool,
    pub wall_seconds: f64,
    pub cpu_seconds: Option<f64>,
}

impl Measurement {
    /// The lines of WGSL that are neither blank nor comments, as the header of inputs is.
    pub fn lines(&self) -> usize {
        self.shader
            .lines()
            .filter(|line| !line.trim().is_empty() && !line.starts_with("//"))
            .count()
    }
}

pub fn measure(bug: Bug, program: &Path, arguments: &Arguments) -> Result<Vec<Measurement>> {
    let mut settings = Settings::new(program);
    settings.candidate = bug.candidate();
    settings.back_ends = vec![bug.target];
    settings.checks = [bug.check].into();
    // As in a campaign, a device gets no SPIR-V that the validator refuses.
    settings.checks.extend((bug.check == Check::ExecVulkan).then_some(Check::SpirvVal));
    let mut pipeline = Pipeline::new(settings);
    if let Some(Err(why)) = bug.needs_tool().then(|| pipeline.open(&ToolId::best(bug.check))) {
        eprintln!("{}: skipped: {why}", bug.name);
        return Ok(Vec::new());
    }
    let hits = find_hits(bug, &mut pipeline, arguments)?;
    hits.iter()
        .map(|(index, subject, finding)| {
            let origin = Origin::Seed { seed: arguments.seed, index: *index };
            triage(bug, *index, Hit { subject, finding, origin }, &mut pipeline, arguments.jobs)
        })
        .collect()
}

fn find_hits(
    bug: Bug,
    pipeline: &mut Pipeline,
    arguments: &Arguments,
) -> Result<Vec<(u64, Subject, Finding)>> {
    let known = KnownFindings::load(tempfile::tempdir()?.path())?;
    let mut config = Config::default();
    config.required = bug.features.to_vec();
    if let Some(fence) = known.get(bug.name).and_then(|known| known.fence.as_deref()) {
        config.fences.retain(|other| other.name() != fence);
    }
    let is_the_bug = |finding: &Finding, subject: &Subject| match bug.cause {
        Cause::Real => known.matching(finding, subject, true).is_some_and(|k| k.name == bug.name),
        _ => finding.blame == Blame::Candidate && finding.check == bug.check,
    };
    let hits = (0..MOST_CASES).filter_map(|index| {
        let case = Case::generate(&seeded_bytes(arguments.seed, index), &config);
        census(&case.module).get(bug.needs).filter(|&&count| count > 0)?;
        let subject = Subject::from(case);
        let findings = pipeline.judge(&subject, Depth::Full).ok()?.findings;
        let finding = findings.into_iter().find(|finding| is_the_bug(finding, &subject))?;
        Some((index, subject, finding))
    });
    Ok(hits.take(arguments.hits).collect())
}

fn triage(
    bug: Bug,
    index: u64,
    hit: Hit,
    pipeline: &mut Pipeline,
    jobs: usize,
) -> Result<Measurement> {
    let (cpu_before, started) = (cpu::total().ok(), Instant::now());
    // A pipeline of its own, so that the times include the start of its workers.
    let mut own = Pipeline::new(pipeline.settings().clone());
    let reduction =
        reducing::reduce(&mut own, hit.subject, hit.finding, BUDGET, jobs, &ProgressBar::hidden());
    drop(own);
    let wall_seconds = started.elapsed().as_secs_f64();
    let cpu_seconds =
        cpu_before.and_then(|before| Some(cpu::total().ok()?.saturating_sub(before).as_secs_f64()));

    // A folder of its own and no known findings, so that every hit gets a report and a signature.
    let folder = tempfile::tempdir()?;
    let recorder = Recorder::new(folder.path(), KnownFindings::default(), RecordOptions::default());
    let recorded = recorder.record(pipeline, hit, Some(&|_, _, _| reduction.clone()))?;
    let report =
        Store::new(folder.path()).find(&recorded.report.context("no report was written")?)?;
    Ok(Measurement {
        bug,
        index,
        shader: report.shader().unwrap_or_default(),
        signature: recorded.signature,
        finished: report.is_reduced(),
        replays: report.replay(pipeline, 1)?.repeats.len() == 1,
        wall_seconds,
        cpu_seconds,
    })
}
