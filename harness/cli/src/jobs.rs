//! Spreads numbered cases over a pool of jobs, and shows their progress.

use std::io::IsTerminal;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use naga_parity_campaign::{CaseRunner, FileError, Listed, Run, RunError, Subset, Summary};
use naga_parity_load::Subject;
use naga_parity_pipeline::{Depth, Finding, Pipeline, STACK_BYTES, Verdict};
use naga_parity_support::counted;
use naga_parity_triage::{Origin, Reduce};

use crate::{interrupt, reducing};

const TICK: Duration = Duration::from_millis(200);
/// How often a log, as opposed to a terminal, gets a line of progress.
const LOG_EVERY: Duration = Duration::from_secs(30);
/// How long a run that was interrupted, or that failed, waits for the cases in flight.
const GRACE: Duration = Duration::from_secs(3);
const IDLE: u64 = u64::MAX;

/// How much to do, and with how many jobs.
#[derive(Clone, Copy)]
pub struct Workload {
    pub jobs: usize,
    pub cases: Option<u64>,
    pub time: Option<Duration>,
    pub reduce_time: Duration,
}

/// One thread of the pool, with the means to report to the user.
pub struct PoolThread {
    pub runner: CaseRunner,
    /// Which job of the pool this is.
    pub number: usize,
    reduce_time: Duration,
    bar: ProgressBar,
    /// When the time is up.
    end: Option<Instant>,
}

impl PoolThread {
    /// Whether there is time for another case.
    pub fn goes_on(&self) -> bool {
        !interrupt::requested() && self.end.is_none_or(|end| Instant::now() < end)
    }

    /// Judges a case and announces its new findings. An invalid case is noted, and gives `None`.
    pub fn judge(
        &mut self,
        subject: &Subject,
        depth: Depth,
        origin: Origin<'_>,
    ) -> anyhow::Result<Option<(Verdict, Vec<Listed>)>> {
        self.judge_by(subject, (&Subset::whole(self.runner.pipeline.settings()), depth), origin)
    }

    /// The same with only some of the checks.
    pub fn judge_by(
        &mut self,
        subject: &Subject,
        how: (&Subset, Depth),
        origin: Origin<'_>,
    ) -> anyhow::Result<Option<(Verdict, Vec<Listed>)>> {
        let budget = self.reduce_time;
        let reduce = |pipeline: &mut Pipeline, subject: &Subject, finding: &Finding| {
            reducing::reduce(pipeline, subject, finding, budget, 1, &ProgressBar::hidden())
        };
        match self.runner.judge_by(
            subject,
            how,
            origin,
            (!budget.is_zero()).then_some(&reduce as Reduce<'_>),
        ) {
            Ok((verdict, listed)) => {
                for finding in
                    listed.iter().filter(|finding| finding.first && finding.report.is_some())
                {
                    self.bar.suspend(|| eprintln!("found {} in {origin}", finding.signature));
                }
                Ok(Some((verdict, listed)))
            }
            Err(RunError::Case(error)) => {
                self.fail(origin.to_string(), error.to_string());
                Ok(None)
            }
            Err(RunError::Reports(error)) => Err(error.into()),
        }
    }

    pub fn fail_file(&self, path: &Path, message: String) {
        self.fail(path.display().to_string(), message);
    }

    fn fail(&self, path: String, message: String) {
        let error = FileError { path, message };
        self.bar.suspend(|| eprintln!("{error}"));
        self.runner.fail(error);
    }
}

/// The summary of a run, which no error with its reports may cost, and the first such error.
pub fn sum_up<T>(run: &Run, ended: anyhow::Result<T>) -> (Summary, anyhow::Result<T>) {
    let flushed = run.finish();
    let ended = ended.and_then(|it| Ok(flushed.map(|_| it)?));
    let mut summary = run.summary();
    if ended.is_err() {
        summary.cut_short();
    }
    (summary, ended)
}

struct Queue {
    next: AtomicU64,
    in_flight: Vec<AtomicU64>,
    stop: AtomicBool,
}

/// Calls `work` for case 0, 1, 2... until the workload is done or the user interrupts. Gives the
/// number of the first case that was not finished.
pub fn spread(
    run: &Arc<Run>,
    workload: Workload,
    work: impl Fn(&mut PoolThread, u64) -> anyhow::Result<()> + Send + Sync + 'static,
) -> anyhow::Result<u64> {
    let in_flight = (0..workload.jobs).map(|_| AtomicU64::new(IDLE)).collect();
    let queue =
        Arc::new(Queue { next: AtomicU64::new(0), in_flight, stop: AtomicBool::new(false) });
    let bar = ProgressBar::new_spinner()
        .with_style(ProgressStyle::with_template("{spinner} {wide_msg}")?);
    let (done, results) = mpsc::channel();
    let (started, total) = (Instant::now(), workload.cases.unwrap_or(u64::MAX));
    interrupt::flag();

    // A panic in a job has been printed by now, and shows below as a result that never came.
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(workload.jobs)
        .stack_size(STACK_BYTES)
        .panic_handler({
            let queue = Arc::clone(&queue);
            move |_| queue.stop.store(true, Relaxed)
        })
        .build()?;
    pool.spawn_broadcast({
        let (run, queue, bar) = (Arc::clone(run), Arc::clone(&queue), bar.clone());
        move |context| {
            let number = context.index();
            let mut thread = PoolThread {
                runner: run.runner(),
                number,
                reduce_time: workload.reduce_time,
                bar: bar.clone(),
                end: workload.time.and_then(|time| started.checked_add(time)),
            };
            let mut result = Ok(());
            while result.is_ok() && thread.goes_on() && !queue.stop.load(Relaxed) {
                let case = queue.next.fetch_add(1, Relaxed);
                if case >= total {
                    break;
                }
                queue.in_flight[number].store(case, Relaxed);
                result = work(&mut thread, case);
                queue.in_flight[number].store(IDLE, Relaxed);
            }
            queue.stop.fetch_or(result.is_err(), Relaxed);
            drop(thread);
            let _ = done.send(result);
        }
    });

    let waited = wait(run, workload, &results, &bar, started);
    queue.stop.store(true, Relaxed);
    bar.finish_and_clear();
    let unfinished = queue.in_flight.iter().chain([&queue.next]).map(|case| case.load(Relaxed));
    waited.map(|()| unfinished.fold(total, u64::min))
}

fn wait(
    run: &Run,
    workload: Workload,
    results: &mpsc::Receiver<anyhow::Result<()>>,
    bar: &ProgressBar,
    started: Instant,
) -> anyhow::Result<()> {
    let (mut working, mut logged, mut stopped) = (workload.jobs, Instant::now(), None);
    let mut outcome = Ok(());
    while working > 0 {
        match results.recv_timeout(TICK) {
            // After an error too, since another job may be halfway through a report.
            Ok(result) => (working, outcome) = (working - 1, outcome.and(result)),
            Err(mpsc::RecvTimeoutError::Disconnected) => {
                anyhow::bail!("naga-parity has a bug: see the panic above")
            }
            Err(mpsc::RecvTimeoutError::Timeout) => {}
        }
        let stopping = interrupt::requested() || outcome.is_err();
        if stopping && stopped.get_or_insert_with(Instant::now).elapsed() > GRACE {
            break;
        }
        if std::io::stderr().is_terminal() {
            bar.set_message(progress(run, workload, started.elapsed()));
        } else if logged.elapsed() > LOG_EVERY {
            eprintln!("{}", progress(run, workload, started.elapsed()));
            logged = Instant::now();
        }
    }
    outcome
}

fn progress(run: &Run, workload: Workload, elapsed: Duration) -> String {
    let summary = run.summary();
    let cases = summary.tally.cases;
    let rate = cases as f64 / elapsed.as_secs_f64();
    let checks: u64 = summary.tally.checks.values().map(|check| check.total.ran()).sum();
    let by_cases = workload
        .cases
        .and_then(|all| Duration::try_from_secs_f64(all.saturating_sub(cases) as f64 / rate).ok());
    let left =
        by_cases.into_iter().chain(workload.time.map(|time| time.saturating_sub(elapsed))).min();
    let left = left.map(|left| format!(", {} left", HumanDuration(left))).unwrap_or_default();
    format!(
        "{}, {rate:.0} a second, {} run, {}{left}",
        counted(cases, "case"),
        counted(checks, "check"),
        counted(summary.failing().count() as u64, "finding")
    )
}
