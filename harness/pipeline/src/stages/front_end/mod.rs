//! The checks that start from a text: `spelling`, `folding` and `validity`.

mod folding;
mod interface;
mod probe;
mod spelling;
mod validity;

use naga_parity_load::{FrontEnd, Subject};
use xxhash_rust::xxh3::xxh3_64;

use super::case_run::{CaseRun, NOT_SAMPLED};
use super::record::CheckRecord;
use crate::{Check, Status, Target};
pub use probe::WITNESS;

const WGSL_IN: Target = Target::FrontEnd(FrontEnd::Wgsl);

/// An error is a reason to skip.
type Stage = fn(&mut CaseRun<'_>, &mut CheckRecord) -> Result<(), String>;

pub fn run(run: &mut CaseRun<'_>) {
    let stages: [(_, Stage); 3] = [
        (Check::Spelling, spelling::check),
        (Check::Folding, folding::check),
        (Check::Validity, validity::check),
    ];
    for (check, stage) in stages {
        if !run.wants(check) {
            continue;
        }
        let mut record = CheckRecord::new(check, WGSL_IN);
        // An author's verdict is as cheap to hold a side to as it is telling.
        let is_asked = check == Check::Validity && run.subject.claim.is_some();
        let planned = is_asked || run.plan.checks.contains(&check);
        let ran = if planned {
            run.timed(check, |run| stage(run, &mut record))
        } else {
            Err(NOT_SAMPLED.into())
        };
        if let Err(reason) = ran {
            record.skip(reason);
        }
        if !matches!(record.status(), Status::Skipped(_)) {
            run.verdict.entered.insert(record.target);
        }
        run.conclude(record);
    }
}

/// The seed from which these checks write their texts for `subject`.
pub fn seed_of(subject: &Subject) -> u32 {
    let bytes = || postcard::to_stdvec(&subject.case).expect("postcard can write a case");
    subject.spelling.unwrap_or_else(|| xxh3_64(&bytes()) as u32)
}

/// Whether to try texts that have little to do with the case. A person who hands in a shader has
/// asked about that shader.
fn is_explored(subject: &Subject) -> bool {
    subject.source.is_none() || subject.spelling.is_some()
}
