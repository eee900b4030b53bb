//! The part of `reference` that needs no device: the interpreter against `expect:` lines.

use std::rc::Rc;

use naga_case::Case;
use naga_parity_emitters::Side;
use naga_parity_support::validate;

use super::case_run::{CaseRun, NO_DISPATCH, NOTHING_SPECIFIED, Reference};
use super::record::{CheckRecord, Fault, UNVOTED};
use crate::blame::Cause;
use crate::reference::{self, Expected};
use crate::{Check, Target, adapt};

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
    let settings = run.settings;
    // The IR is not what the author wrote, unless a device contradicts the interpreter.
    let cause = if met { UNVOTED } else { Cause::Naga };
    let faults = |expected: &Expected| {
        Vec::from_iter(Fault::mismatch(expected.judge_expectations(&subject.expected), cause))
    };
    let baseline = as_read_by(run, &settings.baseline).ok().map(|expected| faults(&expected));
    match as_read_by(run, &settings.candidate) {
        Ok(expected) => {
            record.compare(baseline.as_deref(), &faults(&expected));
            record.pass();
            if !expected.specifies_any_of(&subject.expected) {
                record.skip(NOTHING_SPECIFIED);
            }
        }
        Err(reason) => record.skip(reason),
    }
    run.conclude(record);
}

/// What the interpreter makes of the shader as the front end of `side` reads it, or else as naga 31's does.
fn as_read_by(run: &mut CaseRun<'_>, side: &Side) -> Reference {
    let subject = run.subject;
    let reads = side.has_front_ends() && run.settings.baseline != run.settings.candidate;
    let module = reads.then(|| match adapt::spirv_for_emitters(subject, run.settings, run.tools) {
        Some(words) => side.read_spirv(&words, true).ok(),
        None => adapt::read_text(subject, &**side),
    });
    let own = module.flatten().and_then(|module| {
        let (info, case) = (validate(&module).ok()?, Case { module, ..subject.case.clone() });
        reference::interpret(&case, &info, None).ok()
    });
    own.map_or_else(|| run.reference(None), |expected| Ok(Rc::new(expected)))
}
