//! One run: its jobs judge cases, and share a recorder.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Instant, SystemTime};

use naga_parity_pipeline::{Depth, InvalidCase, Pipeline, Settings, Subject, Tally, Verdict};
use naga_parity_triage::{
    Campaign, Hit, KnownFindings, Origin, RecordOptions, Recorded, Recorder, Reduce, replay_command,
};

use crate::{Changes, FileError, Listed, Summary};

/// How a run treats what it finds.
#[derive(Clone, Debug)]
pub struct RunOptions {
    /// What is compared, and with which tools.
    pub settings: Settings,
    /// Where reports go.
    pub reports: PathBuf,
    /// Known findings get reports and fail the run.
    pub include_known: bool,
    /// The seed of a seeded campaign.
    pub seed: Option<u64>,
}

/// Why a case could not be judged and filed.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    /// The case is at fault. Others can still run.
    #[error(transparent)]
    Case(#[from] InvalidCase),
    /// The reports folder is at fault.
    #[error(transparent)]
    Reports(#[from] naga_parity_triage::Error),
}

/// What one job has seen. Only its owner and the occasional summary take its lock.
#[derive(Default)]
struct Seen {
    tally: Tally,
    findings: BTreeMap<String, Listed>,
    changes: Changes,
    tools: BTreeMap<String, String>,
    seconds: BTreeMap<String, f64>,
    errors: Vec<FileError>,
    passed_over: u64,
}

/// What the jobs of one run share.
pub struct Run {
    options: RunOptions,
    recorder: Recorder,
    started: (SystemTime, Instant),
    jobs: Mutex<Vec<Arc<Mutex<Seen>>>>,
}

/// One thread's part of a run.
pub struct Job {
    /// The job's own pipeline.
    pub pipeline: Pipeline,
    /// Pass over a finding in both emitters that only a reduction could tell from a known one.
    pub(crate) hurried: bool,
    run: Arc<Run>,
    seen: Arc<Mutex<Seen>>,
}

/// Where a case came from, as a user would name it.
pub fn describe(origin: Origin<'_>) -> String {
    match origin {
        Origin::File(path) => path.display().to_string(),
        Origin::Seed { seed, index } => format!("--seed {seed} --index {index}"),
        Origin::Bytes(_) => "a fuzzer's input".into(),
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Run {
    /// Reads the known findings, and starts the clock.
    pub fn start(options: RunOptions) -> Result<Arc<Self>, naga_parity_triage::Error> {
        let known = KnownFindings::load(&options.reports)?;
        let record =
            RecordOptions { include_known: options.include_known, ..RecordOptions::default() };
        let recorder = Recorder::new(&options.reports, known, record);
        let started = (SystemTime::now(), Instant::now());
        Ok(Arc::new(Self { options, recorder, started, jobs: Mutex::default() }))
    }

    /// Adds a job, with a pipeline of its own.
    pub fn job(self: &Arc<Self>) -> Job {
        let seen = Arc::default();
        locked(&self.jobs).push(Arc::clone(&seen));
        let pipeline = Pipeline::new(self.options.settings.clone());
        Job { pipeline, hurried: false, run: Arc::clone(self), seen }
    }

    /// Everything so far. The jobs may still be at work.
    pub fn summary(&self) -> Summary {
        let mut summary = Summary::new(&self.options, self.started.1.elapsed());
        let mut findings = BTreeMap::new();
        for job in locked(&self.jobs).iter() {
            let seen = locked(job);
            summary.tally.merge(&seen.tally);
            summary.changes.merge(&seen.changes);
            summary.tools.extend(seen.tools.clone());
            summary.passed_over += seen.passed_over;
            summary.errors.extend(seen.errors.iter().cloned());
            for (check, seconds) in &seen.seconds {
                *summary.seconds_by_check.entry(check.clone()).or_default() += seconds;
            }
            seen.findings.values().for_each(|listed| listed.add_to(&mut findings));
        }
        summary.errors.sort();
        summary.findings = findings.into_values().collect();
        summary.findings.sort_by_key(|listed| listed.known);
        summary
    }

    /// Writes the counts of hits that are still in memory, and sums up.
    pub fn finish(&self) -> Result<Summary, naga_parity_triage::Error> {
        self.recorder.finish()?;
        Ok(self.summary())
    }

    /// Keeps a campaign's counts beside its reports, for `naga-parity triage`.
    pub fn save(&self, summary: &Summary) -> Result<(), naga_parity_triage::Error> {
        self.recorder.save_campaign(&Campaign {
            started: self.started.0,
            seconds: summary.seconds,
            cases: summary.tally.cases,
            seed: self.options.seed,
            checks: summary
                .tally
                .checks
                .iter()
                .map(|(&check, tally)| (check, tally.total))
                .collect(),
            tools: summary.tools.clone(),
        })
    }
}

impl Job {
    /// Judges a case and files its findings. Gives the verdict, and a line for each finding in it.
    pub fn judge(
        &mut self,
        subject: &Subject,
        depth: Depth,
        origin: Origin<'_>,
        reduce: Option<Reduce<'_>>,
    ) -> Result<(Verdict, Vec<Listed>), RunError> {
        let verdict = self.pipeline.judge(subject, depth)?;
        self.count(&verdict, origin);
        let mut listed = Vec::new();
        for finding in &verdict.findings {
            if self.hurried
                && !finding.blame.separates_emitters()
                && self.run.recorder.looks_known(finding, subject)
            {
                locked(&self.seen).passed_over += 1;
                continue;
            }
            let recorded = self.run.recorder.record(
                &mut self.pipeline,
                Hit { subject, finding, origin },
                reduce,
            )?;
            let Recorded { signature, known, first, report, flaky } = recorded;
            let replay =
                report.as_deref().map(|report| replay_command(report, self.pipeline.settings()));
            let message = finding.message.clone();
            let (check, kind, target, blame) =
                (finding.check, finding.kind, finding.target, finding.blame);
            let line = Listed {
                signature,
                check,
                kind,
                target,
                blame,
                known,
                flaky,
                hits: 1,
                message,
                report,
                replay,
                first,
            };
            line.add_to(&mut locked(&self.seen).findings);
            listed.push(line);
        }
        Ok((verdict, listed))
    }

    fn count(&self, verdict: &Verdict, origin: Origin<'_>) {
        let mut seen = locked(&self.seen);
        seen.tally.add(verdict);
        verdict.changes.iter().for_each(|change| seen.changes.add(change, describe(origin)));
        // Tools start in the first few cases, and their versions are costly to collect each time.
        if seen.tally.cases.is_power_of_two() || seen.tally.cases.is_multiple_of(64) {
            self.note_tools(&mut seen);
        }
    }

    fn note_tools(&self, seen: &mut Seen) {
        seen.tools = self.pipeline.tools();
        seen.seconds = self
            .pipeline
            .time_spent()
            .iter()
            .map(|(check, time)| (check.to_string(), time.as_secs_f64()))
            .collect();
    }

    /// Notes an input that gave no case.
    pub fn fail(&self, error: FileError) {
        locked(&self.seen).errors.push(error);
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.note_tools(&mut locked(&self.seen));
    }
}
