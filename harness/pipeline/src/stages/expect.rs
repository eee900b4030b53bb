//! The part of `reference` that needs no device: the interpreter against `expect:` lines.

use super::case_run::{CaseRun, NO_DISPATCH, NOTHING_SPECIFIED};
use super::record::{CheckRecord, Fault, UNVOTED};
use crate::blame::Cause;
use crate::{Check, Relation, Target};

/// `met` says that the baseline's code, on some device, gave what the author expects.
pub fn run(run: &mut CaseRun<'_>, met: bool) {
    let subject = run.subject;
    let judged = run.verdict.outcomes.iter().any(|outcome| outcome.check == Check::Reference);
    if !run.plan.checks.contains(&Check::Reference) || judged && subject.expected.is_empty() {
        return;
    }
    let front_end = subject.source.as_ref().map(|source| source.language.front_end());
    let mut record =
        CheckRecord::new(Check::Reference, front_end.map_or(Target::Ir, Target::FrontEnd));
    if subject.expected.is_empty() {
        record.skip(if subject.case.dispatch.is_some() {
            "nothing was executed"
        } else {
            NO_DISPATCH
        });
        return run.conclude(record);
    }
    record.tool = Some("interpreter".into());
    match run.reference(None) {
        Ok(expected) => {
            // The IR is not what the author wrote, unless a device contradicts the interpreter.
            let cause = if met { UNVOTED } else { Cause::Naga };
            match Fault::mismatch(expected.judge_expectations(&subject.expected), cause) {
                Some(fault) => _ = record.add(Relation::Shared, fault),
                None if expected.specifies_any_of(&subject.expected) => record.pass(),
                None => record.skip(NOTHING_SPECIFIED),
            }
        }
        Err(reason) => record.skip(reason),
    }
    run.conclude(record);
}
