//! `triage accept` and `triage verify`: adding known findings, and noticing that one is fixed.

use std::path::{Path, PathBuf};

use anyhow::Context;
use naga_parity_triage::{Acceptance, KnownFindings, Store, Verification, Verifier, printable};

use crate::Exit;
use crate::options::PipelineArgs;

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
    let mut verifier = Verifier::new(args.pipeline.settings()?);
    let mut exit = Exit::Clean;
    for known in chosen {
        let (status, detail) = match verifier.verify(known) {
            Verification::Reproduces => ("reproduces", String::new()),
            Verification::Skipped(reason) => ("SKIPPED", format!(": {reason}")),
            Verification::Fixed if let Some(tool) = known.toolchain() => {
                ("ABSENT", format!(": this version of {tool} does not have it; others may"))
            }
            Verification::Fixed => {
                let fence = known.fence.as_ref().map(|fence| format!(" and the fence `{fence}`"));
                ("FIXED", format!(": it no longer happens; remove it{}", fence.unwrap_or_default()))
            }
            Verification::Broken(problem) => {
                exit = Exit::BadInput;
                ("BROKEN", format!(": {problem}"))
            }
        };
        println!("{status:<10} {}{}", known.name, printable(&detail));
    }
    Ok(exit)
}
