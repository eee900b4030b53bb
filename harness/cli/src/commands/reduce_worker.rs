//! `naga-parity reduce-worker`: reduces one case for a fuzz target, which links no reducer.

use std::io::Read;
use std::time::Duration;

use indicatif::ProgressBar;
use naga_parity_campaign::libfuzzer::ReduceRequest;
use naga_parity_pipeline::Pipeline;

use crate::options::{self, PipelineArgs};
use crate::{Exit, output, reducing};

/// The fuzzer waits meanwhile. `naga-parity reduce` can take a report further.
const BUDGET: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pipeline: PipelineArgs,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let mut request = Vec::new();
    std::io::stdin().read_to_end(&mut request)?;
    let (subject, finding): ReduceRequest = postcard::from_bytes(&request)?;
    let mut pipeline = Pipeline::new(args.pipeline.settings()?);
    let jobs = options::cores();
    let reduction =
        reducing::reduce(&mut pipeline, &subject, &finding, BUDGET, jobs, &ProgressBar::hidden());
    output::write(None, &postcard::to_stdvec(&(reduction.subject, reduction.minimal))?)?;
    Ok(Exit::Clean)
}
