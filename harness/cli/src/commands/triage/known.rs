//! `triage accept` and `triage verify`: adding known findings, and noticing that one is fixed.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;
use indicatif::ProgressBar;
use naga_parity_load::Subject;
use naga_parity_pipeline::{Finding, Pipeline};
use naga_parity_support::counted;
use naga_parity_triage::{Acceptance, KnownFindings, Store, Verification, Verifier, printable};

use crate::options::{self, PipelineArgs};
use crate::{Exit, reducing};

/// The most time for telling one finding of the campaign from the known one.
const REDUCE_TIME: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub struct AcceptArgs {
    /// The signature of a report in --reports, or its folder
    signature: PathBuf,
    /// The name of the known finding [default: the signature]
    #[arg(long)]
    name: Option<String>,
    /// What is wrong, in one line
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// A link to the upstream report
    #[arg(long, value_name = "URL")]
    upstream: Option<String>,
    /// How you know whose fault it is
    #[arg(long, value_name = "TEXT")]
    why: Option<String>,
}

pub fn accept(args: AcceptArgs, reports: &Path) -> anyhow::Result<Exit> {
    let AcceptArgs { signature, name, title, upstream, why } = args;
    let store = Store::new(reports);
    let report = store.find(&signature)?;
    let folder =
        naga_parity_triage::accept(&store, &report, Acceptance { name, title, upstream, why })?;
    println!("{} is now known: {}", report.signature(), folder.display());
    Ok(Exit::Clean)
}

#[derive(clap::Args)]
pub struct VerifyArgs {
    /// The known findings to verify [default: all]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// How long the campaign runs that must agree with each fix; 0s tries only the reproducer
    #[arg(long, value_name = "TIME", default_value = "1m", value_parser = options::time)]
    time: Duration,
    #[command(flatten)]
    pipeline: PipelineArgs,
}

pub fn verify(args: VerifyArgs, reports: &Path) -> anyhow::Result<Exit> {
    let all = KnownFindings::load(reports)?;
    let named =
        |name: &String| all.get(name).with_context(|| format!("no known finding is called {name}"));
    let mut chosen = args.names.iter().map(named).collect::<Result<Vec<_>, _>>()?;
    if chosen.is_empty() {
        chosen.extend(all.iter());
    }
    let mut settings = args.pipeline.settings()?;
    if args.pipeline.candidate.is_none() {
        settings.candidate = settings.baseline.clone();
    }
    let reduce = |pipeline: &mut Pipeline, subject: &Subject, finding: &Finding| {
        reducing::reduce(
            pipeline,
            subject,
            finding,
            REDUCE_TIME,
            options::cores(),
            &ProgressBar::hidden(),
        )
    };
    let mut verifier = Verifier::new(&all, settings, args.time, &reduce);
    let (mut judged, mut broken) = (false, false);
    for known in chosen {
        let verification = verifier.verify(known);
        judged |= !matches!(verification, Verification::Skipped(_));
        broken |= matches!(verification, Verification::Broken(_));
        let (status, detail) = match verification {
            Verification::Reproduces => ("reproduces", String::new()),
            Verification::Passes => ("passes", ": only its reproducer was tried".into()),
            Verification::Absent => {
                let tool = known.toolchain().unwrap_or_default();
                ("ABSENT", format!(": this version of {tool} does not have it; others may"))
            }
            Verification::Fixed(cases) => {
                let cases = counted(cases, "generated case");
                ("FIXED", format!(": its check passes, and the suite and {cases} agree"))
            }
            Verification::Unfixed(objection) => ("UNFIXED", format!(": {objection}")),
            Verification::Skipped(reason) => ("SKIPPED", format!(": {reason}")),
            Verification::Broken(problem) => ("BROKEN", format!(": {problem}")),
        };
        println!("{status:<10} {}{}", known.name, printable(&detail));
    }
    Ok(if judged && !broken { Exit::Clean } else { Exit::BadInput })
}
