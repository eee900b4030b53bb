//! `naga-parity reduce`: shrinks a report's case, or any shader that fails a check.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::{Context, bail};
use indicatif::{ProgressBar, ProgressStyle};
use naga_case::Case;
use naga_parity_load::{Subject, stored};
use naga_parity_pipeline::{Check, Depth, Finding, Pipeline};
use naga_parity_triage::{KnownFindings, Reduction, Report, Store, printable, reproducer};

use super::triage::probe;
use crate::options::{self, PipelineArgs};
use crate::{Exit, reducing};

/// Shrink a report's case, or a shader that fails a check, while it keeps the same finding
#[derive(clap::Args)]
#[command(after_help = "\
A report is rewritten in place, and moves to its final signature. Ctrl-C keeps the best result so far.

Examples:
  naga-parity reduce reports/mismatch-hlsl-unreduced-91c4e0
  naga-parity reduce big.wgsl --checks dxc -o small.wgsl")]
pub struct Args {
    /// A report's folder, a signature in --reports, a shader, or a stored case
    #[arg(value_name = "REPORT|FILE")]
    input: PathBuf,
    /// Write the result here, as WGSL or, for FILE.case, as the exact case [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// For a file: reduce a finding of these checks [default: all]
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = options::check_name())]
    checks: Vec<Check>,
    /// Stop after this long, such as 90s or 10m [default: when nothing more can go]
    #[arg(long, value_name = "TIME", value_parser = options::time)]
    time: Option<Duration>,
    /// How many candidates to try at once [default: all cores]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// The folder of reports
    #[arg(long, value_name = "DIR", default_value = "reports")]
    reports: PathBuf,
    #[command(flatten)]
    pipeline: PipelineArgs,
}

struct Reducer {
    budget: Duration,
    jobs: usize,
}

impl Reducer {
    fn run(&self, pipeline: &mut Pipeline, subject: &Subject, finding: &Finding) -> Reduction {
        let interrupted = crate::interrupt::flag();
        eprintln!("reducing ({} {}): {}", finding.check, finding.kind, printable(&finding.message));
        let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}");
        let progress = ProgressBar::new_spinner().with_style(style.expect("the template is valid"));
        progress.set_message("no smaller case");
        progress.enable_steady_tick(Duration::from_millis(200));
        let reduction = if probe::is_fatal(finding) {
            let settings = pipeline.settings();
            let dies = |case: &Case, _| {
                let found = probe::case(&case.clone().into(), settings).ok().flatten();
                found.is_some_and(|found| {
                    (found.kind, found.target) == (finding.kind, finding.target)
                })
            };
            reducing::Effort::new(self.budget, self.jobs, &progress).shrink(
                &subject.case,
                dies,
                |_| {},
            )
        } else {
            reducing::reduce(pipeline, subject, finding, self.budget, self.jobs, &progress)
        };
        progress.finish_and_clear();
        if reduction.subject.source.is_some() && reduction.subject.source == subject.source {
            eprintln!("kept whole: the finding needs the shader's text or its `expect:` lines");
        } else if interrupted.load(Ordering::Relaxed) {
            eprintln!("interrupted: keeping the smallest case so far");
        } else {
            let end = if reduction.minimal { "done" } else { "stopped early" };
            eprintln!("{end} in {:.1?}: {}", progress.elapsed(), progress.message());
        }
        reduction
    }
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let jobs = args.jobs.map_or_else(options::cores, NonZeroUsize::get);
    let reducer = Reducer { budget: args.time.unwrap_or(Duration::MAX), jobs };
    if let Some(output) = &args.output {
        check_output(output)?;
    }
    let mut pipeline = args.pipeline.with_checks(&args.checks)?;
    let store = Store::new(&args.reports);

    let (subject, finding) = if naga_parity_load::is_loadable(&args.input) {
        let subject =
            pipeline.load(&args.input).with_context(|| args.input.display().to_string())?;
        let finding = pick_finding(&mut pipeline, &subject, &args)?;
        (reducer.run(&mut pipeline, &subject, &finding).subject, finding)
    } else {
        let report = store.find(&args.input)?;
        let finding = report.finding();
        if probe::is_fatal(&finding) {
            let subject = reducer.run(&mut pipeline, &report.subject()?, &finding).subject;
            return write_case(args.output.as_deref(), &subject);
        }
        let report = reduce_report(&mut pipeline, &report, &store, &reducer)?;
        if args.output.is_none() {
            return Ok(Exit::Clean);
        }
        (report.subject()?, report.finding())
    };
    deliver(&mut pipeline, &subject, &finding, args.output.as_deref())
}

/// Before the work is done, so that none of it is lost.
fn check_output(output: &Path) -> anyhow::Result<()> {
    match output.parent().filter(|folder| !folder.as_os_str().is_empty()) {
        Some(folder) if !folder.is_dir() => bail!("-o: there is no folder {}", folder.display()),
        _ if output.is_dir() => bail!("-o: {} is a folder; name a file", output.display()),
        _ => Ok(()),
    }
}

/// A new finding before a known one.
fn pick_finding(
    pipeline: &mut Pipeline,
    subject: &Subject,
    args: &Args,
) -> anyhow::Result<Finding> {
    let known = KnownFindings::load(&args.reports)?;
    let input = args.input.display();
    let findings =
        pipeline.judge(subject, Depth::Full).with_context(|| input.to_string())?.findings;
    let first =
        findings.into_iter().min_by_key(|found| known.matching(found, subject, false).is_some());
    if first.is_none() {
        options::require(pipeline, &args.checks)?;
    }
    first.with_context(|| format!("{input} fails no check here, so there is nothing to reduce"))
}

fn reduce_report(
    pipeline: &mut Pipeline,
    report: &Report,
    store: &Store,
    reducer: &Reducer,
) -> anyhow::Result<Report> {
    let folders = report
        .reduce(pipeline, &|pipeline, subject, finding| reducer.run(pipeline, subject, finding))?;
    let Some(first) = folders.first() else {
        bail!(
            "{} does not happen here; `naga-parity replay` says what differs",
            report.signature()
        );
    };
    for folder in &folders {
        println!("{}", folder.display());
    }
    Ok(store.find(first)?)
}

/// Writes a shader where that gives the finding, and the exact case where asked or needed.
fn deliver(
    pipeline: &mut Pipeline,
    subject: &Subject,
    finding: &Finding,
    output: Option<&Path>,
) -> anyhow::Result<Exit> {
    if output.is_some_and(names_a_case) {
        return write_case(output, subject);
    }
    if let Some(source) = reproducer(pipeline, subject, finding).and_then(|written| written.source)
    {
        return write(output, &source.text);
    }
    eprintln!("IR only: as WGSL it does not give the finding, so this is the exact case");
    write_case(output, subject)
}

fn names_a_case(path: &Path) -> bool {
    crate::output::has_extension(path, "case")
}

/// Writes the exact case, under a name by which it can be read again.
fn write_case(output: Option<&Path>, subject: &Subject) -> anyhow::Result<Exit> {
    let renamed =
        output.filter(|path| !names_a_case(path)).map(|it| it.with_added_extension("case"));
    write(renamed.as_deref().or(output), &stored::to_string(subject))
}

fn write(output: Option<&Path>, text: &str) -> anyhow::Result<Exit> {
    crate::output::write(output, text.as_bytes())?;
    if let Some(path) = output {
        eprintln!("wrote {}", path.display());
    }
    Ok(Exit::Clean)
}
