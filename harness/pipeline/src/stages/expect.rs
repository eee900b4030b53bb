//! The part of `reference` that needs no device: the interpreter against `expect:` lines.

use super::ruling::Ruling;
use super::trial::{NO_DISPATCH, Trial};
use crate::blame::{Seen, Sides, Votes};
use crate::{Check, Kind, Target};

/// `met` says that some execution gave what the author expects.
pub fn run(trial: &mut Trial<'_>, met: bool) {
    if !trial.wants(Check::Reference) {
        return;
    }
    let subject = trial.subject;
    let front_end =
        subject.source.as_ref().map_or(Target::Ir, |source| source.language.front_end());
    let mut ruling = Ruling::new(Check::Reference, front_end);
    if subject.expected.is_empty() {
        if trial.verdict.outcomes.iter().any(|outcome| outcome.check == Check::Reference) {
            return;
        }
        ruling.skip(if subject.case.dispatch.is_some() {
            "nothing was executed"
        } else {
            NO_DISPATCH
        });
    } else {
        ruling.tool = Some("interpreter".into());
        match trial.reference(None) {
            Ok(expected) => judge(&mut ruling, expected.judge_expectations(&subject.expected), met),
            Err(reason) => ruling.skip(reason),
        }
    }
    trial.conclude(ruling);
}

fn judge(ruling: &mut Ruling, values: Vec<crate::ValueDifference>, met: bool) {
    ruling.pass();
    let Some(first) = values.first() else { return };
    // The IR is not what the author wrote, unless a device contradicts the interpreter.
    let seen = if met {
        Seen::Misbehaved(Sides::Both, Votes::default())
    } else {
        Seen::Broken(Sides::Both)
    };
    if let Some(finding) = ruling.fail(Kind::Mismatch, seen, first.to_string()) {
        finding.evidence.values = values;
    }
}
