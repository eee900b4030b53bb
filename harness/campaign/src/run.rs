//! One run: its jobs judge cases, and share a recorder.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Instant, SystemTime};

use naga_parity_load::Subject;
use naga_parity_pipeline::{Check, Depth, InvalidCase, Pipeline, Settings, Tally, Verdict};
use naga_parity_triage::{Campaign, Hit, KnownFindings, Origin, RecordOptions, Recorder, Reduce};

use crate::listed::Lines;
use crate::{FileError, Generator, Listed, RunOptions, Subset, Summary};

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
type Seen = Arc<Mutex<(Summary, Lines)>>;

/// What the jobs of one run share.
pub struct Run {
    options: RunOptions,
    recorder: Recorder,
    started: (SystemTime, Instant),
    jobs: Mutex<Vec<Seen>>,
}

/// Judges and files the cases of one thread.
pub struct CaseRunner {
    /// Its own pipeline.
    pub pipeline: Pipeline,
    /// Pass over a finding in both emitters that only a reduction could tell from a known one.
    pub(crate) hurried: bool,
    run: Arc<Run>,
    seen: Seen,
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

    /// What it makes its cases with.
    pub fn generator(&self) -> Generator {
        Generator::of(&self.options.settings, self.options.include_known)
    }

    /// What it compares, and with which tools.
    pub fn settings(&self) -> &Settings {
        &self.options.settings
    }

    /// The known findings that it goes by.
    pub fn known(&self) -> &KnownFindings {
        self.recorder.known()
    }

    /// Adds a job, with a pipeline of its own.
    pub fn runner(self: &Arc<Self>) -> CaseRunner {
        let seen = Arc::default();
        locked(&self.jobs).push(Arc::clone(&seen));
        let pipeline = Pipeline::new(self.options.settings.clone());
        CaseRunner { pipeline, hurried: false, run: Arc::clone(self), seen }
    }

    /// Everything so far. The jobs may still be at work.
    pub fn summary(&self) -> Summary {
        let (tally, seconds) =
            (Tally::new(&self.options.settings.checks), self.started.1.elapsed().as_secs_f64());
        let (mut summary, mut lines) =
            (Summary { tally, seconds, ..Summary::default() }, Lines::new());
        for job in locked(&self.jobs).iter() {
            let (counts, own) = &*locked(job);
            summary.merge(counts);
            own.values().for_each(|listed| listed.add_to(&mut lines));
        }
        summary.findings = lines.into_values().collect();
        summary.conclude(&self.options);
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
            checks: summary.tally.checks.iter().map(|(&check, it)| (check, it.total)).collect(),
            tools: summary.tools.clone(),
        })
    }
}

impl CaseRunner {
    /// Whether a case that is only compared can show anything.
    pub fn compares(&self) -> bool {
        let settings = self.pipeline.settings();
        settings.baseline != settings.candidate && settings.checks.contains(&Check::Diff)
    }

    /// Judges a case and files its findings. Gives the verdict, and a line for each finding in it.
    pub fn judge(
        &mut self,
        subject: &Subject,
        depth: Depth,
        origin: Origin<'_>,
        reduce: Option<Reduce<'_>>,
    ) -> Result<(Verdict, Vec<Listed>), RunError> {
        self.judge_by(subject, (&Subset::whole(self.pipeline.settings()), depth), origin, reduce)
    }

    /// The same with only some of the checks.
    pub fn judge_by(
        &mut self,
        subject: &Subject,
        (subset, depth): (&Subset, Depth),
        origin: Origin<'_>,
        reduce: Option<Reduce<'_>>,
    ) -> Result<(Verdict, Vec<Listed>), RunError> {
        let verdict = self.pipeline.judge_by(subject, &subset.checks, &subset.back_ends, depth)?;
        let (mut listed, mut explained) = (Vec::new(), Vec::new());
        for finding in &verdict.findings {
            let recorder = &self.run.recorder;
            if self.hurried && recorder.looks_known(&mut self.pipeline, finding, subject) {
                locked(&self.seen).0.passed_over += 1;
                explained.push(true);
                continue;
            }
            let recorded =
                recorder.record(&mut self.pipeline, Hit { subject, finding, origin }, reduce)?;
            let line = Listed::new(finding, recorded, self.pipeline.settings());
            line.add_to(&mut locked(&self.seen).1);
            explained.push(!line.fails(false));
            listed.push(line);
        }

        let seen = &mut locked(&self.seen).0;
        seen.fired.extend(&verdict.fired);
        match depth {
            Depth::ChangesOnly => seen.compared_only += 1,
            _ => {
                seen.tally.add(&verdict, &explained);
                seen.steered += u64::from(matches!(origin, Origin::Steered { .. }));
            }
        }
        seen.entered.extend(&verdict.entered);
        if !verdict.changes.is_empty() {
            seen.changes.add(&verdict.changes, &origin.to_string());
        }
        // Tools start in the first few cases, and their versions are costly to collect each time.
        if seen.tally.cases.is_power_of_two() || seen.tally.cases.is_multiple_of(64) {
            self.note_tools(seen);
        }
        Ok((verdict, listed))
    }

    fn note_tools(&self, seen: &mut Summary) {
        seen.tools = self.pipeline.tools();
        let spent = self.pipeline.time_spent().iter();
        seen.seconds_by_check =
            spent.map(|(check, it)| (check.to_string(), it.as_secs_f64())).collect();
    }

    /// Notes an input that gave no case.
    pub fn fail(&self, error: FileError) {
        locked(&self.seen).0.errors.push(error);
    }
}

impl Drop for CaseRunner {
    fn drop(&mut self) {
        self.note_tools(&mut locked(&self.seen).0);
    }
}
