//! The checks that start from a text: `spelling`, `folding`, `validity`, `tint` and `direct`.

mod direct;
mod folding;
pub mod interface;
pub mod limits;
mod probe;
mod spelling;
mod tint;
mod validity;
mod witness;

use std::collections::BTreeSet;

use naga_parity_load::{FrontEnd, Subject};
use xxhash_rust::xxh3::xxh3_64;

use super::case_run::{CaseRun, NOT_SAMPLED};
use super::record::CheckRecord;
use crate::tools::Toolbox;
use crate::{Check, Status, Target};
pub use probe::WITNESS;
pub use validity::read;

const WGSL_IN: Target = Target::FrontEnd(FrontEnd::Wgsl);

/// An error is a reason to skip.
type Stage = fn(&mut CaseRun<'_>, &mut CheckRecord) -> Result<(), String>;

pub fn run(run: &mut CaseRun<'_>) {
    let stages: [(_, Stage); 5] = [
        (Check::Spelling, spelling::check),
        (Check::Folding, folding::check),
        (Check::Validity, validity::check),
        (Check::Tint, tint::check),
        (Check::Direct, direct::check),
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
        // Of a generated case, Tint judges only our own texts.
        let reads = check != Check::Tint || !is_explored(run.subject);
        if reads && !matches!(record.status(), Status::Skipped(_)) {
            run.verdict.entered.insert(record.target);
        }
        run.conclude(record);
    }
}

/// Whether a selected check has a tool that calls valid a shader which naga 31 does not read.
pub fn is_vouched_for(subject: &Subject, checks: &BTreeSet<Check>, tools: &mut Toolbox) -> bool {
    match subject.wgsl() {
        Some(_) => checks.contains(&Check::Tint) && tint::accepts(subject, tools),
        None => checks.contains(&Check::Direct) && direct::is_wrongly_refused(subject, tools),
    }
}

/// The seed from which these checks write their texts for `subject`.
pub fn seed_of(subject: &Subject) -> u32 {
    let bytes = || postcard::to_stdvec(&subject.case).expect("postcard can write a case");
    subject.spelling.unwrap_or_else(|| xxh3_64(&bytes()) as u32)
}

/// Whether to try texts that have little to do with the case. A person who hands in a shader has
/// asked about that shader.
pub fn is_explored(subject: &Subject) -> bool {
    subject.source.is_none() || subject.spelling.is_some()
}
