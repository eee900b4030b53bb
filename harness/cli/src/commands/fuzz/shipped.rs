//! Compares a change on the cases that are built into the program, before any is generated. Tools
//! get only those whose output has changed.

use std::path::Path;
use std::sync::Arc;

use naga_parity_campaign::Run;
use naga_parity_pipeline::Depth;
use naga_parity_triage::{Origin, shipped_suite};

use crate::jobs::{self, Workload};

/// Each of the two sets has a quarter of the time at most.
pub fn compare(run: &Arc<Run>, workload: Workload) -> anyhow::Result<()> {
    let workload = Workload { time: workload.time.map(|time| time / 4), ..workload };
    on_the_suite(run, workload)?;
    on_reproducers(run, workload)
}

/// Its `expect` lines pin values that generated cases seldom specify, as of an index out of bounds.
fn on_the_suite(run: &Arc<Run>, workload: Workload) -> anyhow::Result<()> {
    let suite: Vec<_> = shipped_suite().collect();
    let workload = Workload { cases: Some(suite.len() as u64), ..workload };
    jobs::spread(run, workload, move |thread, number| {
        let (name, source) = &suite[number as usize];
        match thread.runner.pipeline.parse(source.clone()) {
            Ok(subject) if thread.runner.compares() => {
                thread.judge(&subject, Depth::ChangesOnly, Origin::File(Path::new(name))).map(drop)
            }
            _ => Ok(()),
        }
    })
    .map(drop)
}

/// Generated cases are kept off these bugs of naga, so a fix of one would not be named.
fn on_reproducers(run: &Arc<Run>, workload: Workload) -> anyhow::Result<()> {
    let workload = Workload { cases: Some(run.known().iter().count() as u64), ..workload };
    let shared = Arc::clone(run);
    jobs::spread(run, workload, move |thread, number| {
        let known = shared.known().iter().nth(number as usize).expect("they were counted");
        match known.subject(&mut thread.runner.pipeline) {
            // Any change of the output may miss a toolchain's fault, without fixing anything.
            Ok(subject) if thread.runner.compares() && known.toolchain().is_none() => {
                thread.judge(&subject, Depth::ChangesOnly, Origin::Known(&known.name)).map(drop)
            }
            // `triage verify` reports a broken reproducer.
            _ => Ok(()),
        }
    })
    .map(drop)
}
