//! `naga-parity replay`: whether the finding of a report still happens.

use std::path::PathBuf;

use anyhow::bail;
use naga_parity_pipeline::{Pipeline, Relation, Settings};
use naga_parity_triage::{Replay, Report, Store, printable};

use super::triage::probe;
use crate::Exit;
use crate::options::PipelineArgs;

/// Run a report's case again, and say whether its finding still happens
#[derive(clap::Args)]
#[command(after_help = "\
Exit status: 1 if its check still fails, 0 if that passes, 2 if this run cannot tell.
A report is data. If it names other emitters, pass them yourself.

Example:
  naga-parity replay reports/panic-spv-candidate-block-412-3fa2c1")]
pub struct Args {
    /// A report's folder, or a signature in --reports
    report: PathBuf,
    /// The folder of reports
    #[arg(long, value_name = "DIR", default_value = "reports")]
    reports: PathBuf,
    /// How often to run it. A finding that shows only in some tries is marked flaky
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    tries: u32,
    #[command(flatten)]
    pipeline: PipelineArgs,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let report = Store::new(args.reports).find(&args.report)?;
    let replay = replay(&report, args.pipeline.settings()?, args.tries)?;
    let signature = report.signature();

    for [part, then, now] in &replay.changes {
        println!(
            "{}",
            printable(&format!("{part} differs: the report had {then}, this run has {now}"))
        );
    }
    if let Some(reason) = &replay.skipped {
        bail!("{signature} cannot be replayed here, since its check was skipped ({reason})");
    }
    for other in &replay.others {
        println!(
            "another finding ({}, blame {}): {}",
            other.kind,
            other.blame,
            printable(&other.message)
        );
    }
    let Some(finding) = replay.repeats.first() else {
        // The side that had the finding is what a replay must try. Either has one that both had.
        let PipelineArgs { baseline, candidate, .. } = &args.pipeline;
        let (side, named) = match report.finding().relation() {
            Relation::Fix => ("baseline", baseline.is_some()),
            _ => ("candidate", candidate.is_some()),
        };
        if !named && replay.changes.iter().any(|[part, ..]| part == side) {
            bail!(
                "{signature} was found with another {side}: name that, or the one to try, with --{side}"
            );
        } else if !replay.others.is_empty() {
            println!("{signature} is gone, but its check fails in another way");
            return Ok(Exit::Findings);
        }
        println!("{signature} no longer happens");
        return Ok(Exit::Clean);
    };
    if replay.is_flaky() {
        println!(
            "{signature} is flaky: it happens in {} of {} tries",
            replay.repeats.len(),
            replay.tries
        );
        // The answer stands even if the folder is read-only.
        report.mark_flaky().unwrap_or_else(|error| eprintln!("warning: {error}"));
    } else {
        println!("{signature} still happens (blame {})", finding.blame);
    }
    println!("  {}", printable(&finding.message));
    Ok(Exit::Findings)
}

fn replay(report: &Report, settings: Settings, tries: u32) -> anyhow::Result<Replay> {
    let recorded = report.finding();
    if !probe::is_fatal(&recorded) {
        return Ok(report.replay(&mut Pipeline::new(settings), tries)?);
    }
    let subject = report.subject()?;
    let input = report.input();
    let mut found = Vec::new();
    for _ in 0..tries {
        // Without a module, it was the generator that died.
        found.extend(match &input {
            Some(bytes) if subject.case.module.types.is_empty() => {
                probe::bytes(bytes, &settings)?.1
            }
            _ => probe::case(&subject, &settings)?,
        });
    }
    let (repeats, others) = found.into_iter().partition(|finding| finding.kind == recorded.kind);
    let changes = report.changes(&Pipeline::new(settings));
    Ok(Replay { tries, repeats, others, skipped: None, changes })
}
