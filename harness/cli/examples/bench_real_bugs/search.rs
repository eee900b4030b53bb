//! One campaign, as `naga-parity fuzz --include-known -j 1` runs it with one release on both sides.
//! It has no known findings, since some of those describe the bugs.

use std::cell::RefCell;
use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use indicatif::ProgressBar;
use naga_parity_campaign::Generator;
use naga_parity_emitters::Spec;
use naga_parity_load::{Subject, seeded_bytes};
use naga_parity_pipeline::{Check, Depth, Finding, Pipeline, Settings, Status};
use naga_parity_triage::{Hit, KnownFindings, Origin, RecordOptions, Recorder, Reduction};

use crate::clock::Clock;
use crate::{Arguments, peer, reducing};

/// It goes by the wall clock, so it is long enough not to matter on a busy machine.
const REDUCE_TIME: Duration = Duration::from_secs(300);

pub struct Search {
    pipeline: Pipeline,
    recorder: Recorder,
    generator: Generator,
    seed: u64,
    peer: Vec<OsString>,
    counts: Counts,
}

#[derive(Default)]
struct Counts {
    cases: u64,
    /// Those that the release wrote for some target, or failed on.
    accepted: u64,
    reports: u64,
    reductions: u64,
    reducing: Duration,
}

/// A reduction that the campaign made.
pub struct Reduced {
    pub reduction: Reduction,
    pub finding: Finding,
    pub signature: String,
    /// The campaign's processor time when it ended.
    pub cpu: Duration,
    pub cost: Duration,
}

impl Search {
    pub fn new(
        settings: &Settings,
        release: &str,
        arguments: &Arguments,
        reports: &Path,
    ) -> Result<Self> {
        let (mut settings, spec) = (settings.clone(), Spec::Release(release.into()));
        settings.compare(Some(&spec), &spec)?;
        Ok(Self {
            pipeline: Pipeline::new(settings),
            recorder: Recorder::new(reports, KnownFindings::default(), RecordOptions::default()),
            generator: Generator::new(true, false),
            seed: arguments.seed,
            peer: arguments.peer.clone(),
            counts: Counts::default(),
        })
    }

    /// Judges one case, and files its findings.
    pub fn judge(&mut self, index: u64, clock: &mut Clock) -> Result<Vec<Reduced>> {
        self.counts.cases += 1;
        let Some(subject) = self.generate(index)? else { return Ok(Vec::new()) };
        let verdict = self.pipeline.judge(&subject, Depth::Tiered)?;
        let mut emitted = verdict.outcomes.iter().filter(|outcome| outcome.check == Check::Emit);
        self.counts.accepted +=
            u64::from(emitted.any(|it| !matches!(it.status, Status::Skipped(_))));

        let origin = match &subject.source {
            Some(source) => Origin::Bytes(source.text.as_bytes()),
            None => Origin::Seed { seed: self.seed, index },
        };
        let mut all = Vec::new();
        for finding in &verdict.findings {
            all.extend(self.file(Hit { subject: &subject, finding, origin }, clock)?);
        }
        Ok(all)
    }

    fn generate(&mut self, index: u64) -> Result<Option<Subject>> {
        if self.peer.is_empty() {
            return Ok(Some(self.generator.case(&seeded_bytes(self.seed, index)).case.into()));
        }
        let source = peer::generate(&self.peer, (self.seed << 32) + index)?;
        Ok(source.and_then(|source| self.pipeline.parse(source).ok()))
    }

    fn file(&mut self, hit: Hit<'_>, clock: &mut Clock) -> Result<Option<Reduced>> {
        let made = RefCell::new(None);
        let reduce = |pipeline: &mut Pipeline, subject: &Subject, finding: &Finding| {
            let hidden = ProgressBar::hidden();
            let reduction = reducing::reduce(pipeline, subject, finding, REDUCE_TIME, 1, &hidden);
            made.replace(Some(reduction.clone()));
            reduction
        };
        let before = clock.read()?;
        let recorded = self.recorder.record(&mut self.pipeline, hit, Some(&reduce))?;
        self.counts.reports += u64::from(recorded.first);
        let Some(reduction) = made.take() else { return Ok(None) };
        let cpu = clock.read()?;
        let cost = cpu - before;
        self.counts.reductions += 1;
        self.counts.reducing += cost;
        let (finding, signature) = (hit.finding.clone(), recorded.signature);
        Ok(Some(Reduced { reduction, finding, signature, cpu, cost }))
    }

    /// Says what was done.
    pub fn finish(self) -> Result<String> {
        self.recorder.finish()?;
        let Counts { cases, accepted, reports, reductions, reducing } = self.counts;
        Ok(format!(
            "{cases} cases, {accepted} accepted, {reports} reports, {reductions} reductions in {reducing:.0?}"
        ))
    }
}
