//! `naga-parity triage`: gathers reports into one folder, and shows what it holds.

mod artifacts;
mod known;
pub mod probe;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use naga_parity_pipeline::Check;
use naga_parity_triage::{KnownFindings, Overview, Store, printable, printable_lines};
use walkdir::WalkDir;

use crate::options::PipelineArgs;
use crate::{Exit, output};

/// List the reports, new findings first, after taking in those of other runs
#[derive(clap::Args)]
#[command(after_help = "\
Exit status: 1 if any finding is new, otherwise 2 if a folder is missing or a report is damaged.

Examples:
  naga-parity triage --html triage.html
  naga-parity triage fuzz/artifacts
  naga-parity triage night/linux night/windows --markdown summary.md
  naga-parity triage accept SIGNATURE --upstream https://github.com/gfx-rs/wgpu/issues/7696")]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    /// What to take in first: other folders of reports, and libFuzzer's artifacts or their folders
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The folder of reports
    #[arg(long, value_name = "DIR", default_value = "reports", global = true)]
    reports: PathBuf,
    /// Write one self-contained page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write Markdown for the summary of a CI job
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
    /// List a finding that did not repeat, but do not fail on it unless one side alone was wrong
    #[arg(long)]
    allow_flaky: bool,
    /// Judge artifacts by these checks only
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = crate::options::check_name())]
    checks: Vec<Check>,
    /// The most time for reducing each finding of an artifact
    #[arg(long, value_name = "TIME", default_value = "1m", value_parser = crate::options::time)]
    reduce_time: Duration,
    #[command(flatten)]
    pipeline: PipelineArgs,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Make a known finding of a report, so that its bug no longer fails a run
    Accept(known::AcceptArgs),
    /// Run the reproducer of each known finding, and announce those that are fixed
    Verify(known::VerifyArgs),
    #[command(hide = true)]
    Probe(probe::Args),
}

pub fn run(mut args: Args) -> anyhow::Result<Exit> {
    match args.command.take() {
        Some(Command::Accept(accept)) => return known::accept(accept, &args.reports),
        Some(Command::Verify(verify)) => return known::verify(verify, &args.reports),
        Some(Command::Probe(probe)) => return probe::run(probe),
        None => {}
    }
    let known = KnownFindings::load(&args.reports)?;
    let store = Store::new(&args.reports);
    let mut exit = Exit::Clean;
    for path in &args.paths {
        if let Err(error) = take_in(path, &store, &args) {
            eprintln!("error: {}", printable_lines(&format!("{error:#}")));
            exit = Exit::BadInput;
        }
    }
    let folder = args.reports.display();
    ensure!(args.reports.is_dir(), "there is no folder {folder}; `check` and `fuzz` write it");

    let overview = Overview::read(&store, &known);
    overview.passed_over().iter().for_each(pass_over);
    if overview.has_only_damaged_reports() {
        eprintln!("error: {folder} holds no report that can be read");
    }
    // What cannot be read may be a new finding.
    if !overview.passed_over().is_empty() {
        exit = Exit::BadInput;
    }
    output::write(None, overview.table().as_bytes())?;
    if let Some(path) = &args.markdown {
        output::write(Some(path), overview.markdown().as_bytes())?;
    }
    if let Some(path) = &args.html {
        output::write(Some(path), overview.html().as_bytes())?;
    }
    let allowed = if args.allow_flaky { overview.chance_findings() } else { 0 };
    Ok(if overview.new_findings() > allowed { Exit::Findings } else { exit })
}

/// Reports go first, since the run that left an artifact has often reported it already.
fn take_in(path: &Path, store: &Store, args: &Args) -> anyhow::Result<()> {
    path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(
        path.is_dir() || artifacts::kind_of(path).is_some(),
        "{} is neither a folder nor a crash-, timeout- or oom- file of libFuzzer's; \
         `naga-parity check` takes shaders",
        path.display()
    );
    if path.is_dir() {
        let merged = store.merge(path)?;
        merged.passed_over.iter().for_each(pass_over);
        eprintln!("{}: reports {}, runs {}", path.display(), merged.reports, merged.campaigns);
        let readable = merged.reports > 0 || merged.passed_over.is_empty();
        ensure!(readable, "{} holds no report that can be read", path.display());
    }

    let mut pipeline = args.pipeline.with_checks(&args.checks)?;
    for entry in WalkDir::new(path).sort_by_file_name() {
        let entry = entry?;
        ensure!(!crate::interrupt::requested(), "interrupted");
        if let Some(kind) = artifacts::kind_of(entry.path()).filter(|_| entry.file_type().is_file())
        {
            artifacts::import(entry.path(), kind, &args.reports, &mut pipeline, args.reduce_time)?;
        }
    }
    Ok(())
}

fn pass_over(error: &naga_parity_triage::Error) {
    eprintln!("passed over: {}", printable(&error.to_string()));
}
