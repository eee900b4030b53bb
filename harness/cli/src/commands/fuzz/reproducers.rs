//! Compares a change on the reproducers of the known findings, which generated cases are kept off.

use std::sync::Arc;

use naga_parity_campaign::Run;
use naga_parity_pipeline::Depth;
use naga_parity_triage::Origin;

use crate::jobs::{self, Workload};

/// So a fix is named at once. Tools get only the reproducers whose output has changed.
pub fn compare(run: &Arc<Run>, workload: Workload) -> anyhow::Result<()> {
    let cases = Some(run.known().iter().count() as u64);
    let workload = Workload { cases, time: workload.time.map(|time| time / 4), ..workload };
    let shared = Arc::clone(run);
    jobs::spread(run, workload, move |thread, number| {
        let known = shared.known().iter().nth(number as usize).expect("they were counted");
        match known.subject(&mut thread.runner.pipeline) {
            Ok(subject) if thread.runner.compares() => {
                thread.judge(&subject, Depth::ChangesOnly, Origin::Known(&known.name)).map(drop)
            }
            // `triage verify` reports a broken reproducer.
            _ => Ok(()),
        }
    })
    .map(drop)
}
