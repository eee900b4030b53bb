//! The `roundtrip` check: a module means the same after a trip through one of naga's front ends.

mod spirv;
mod wgsl;

use std::collections::BTreeSet;

use naga_smith::Case;

use super::trial::{Bench, NOT_SAMPLED, Ruling, Selection, Trial, alike};
use crate::blame::{Seen, Sides};
use crate::reference::{self, NoReference};
use crate::{Check, Finding, Kind, Subject, Target, validate};

/// A case that came back, and the text that it travelled as.
struct Returned {
    case: Case,
    text: Option<String>,
}

/// Why a case did not come back.
enum Lost {
    /// For a reason on a written list.
    Skipped(String),
    /// For a fault in naga, with the text that it travelled as.
    Failed(Kind, String, Option<String>),
}

pub fn run(trial: &mut Trial<'_>) {
    if !trial.wants(Check::Roundtrip) {
        return;
    }
    let sampled = trial.samples(Check::Roundtrip);
    type Trip = fn(&mut Trial<'_>) -> Result<Returned, Lost>;
    for (target, trip) in [(Target::Wgsl, wgsl::trip as Trip), (Target::SpvIn, spirv::trip)] {
        let mut ruling = Ruling::new(Check::Roundtrip, target);
        let returned = if sampled { trip(trial) } else { Err(Lost::Skipped(NOT_SAMPLED.into())) };
        match returned.and_then(|returned| judge(trial, &mut ruling, returned)) {
            Ok(()) => ruling.pass(),
            Err(Lost::Skipped(reason)) => ruling.skip(reason),
            Err(Lost::Failed(kind, message, text)) => _ = fail(&mut ruling, kind, message, text),
        }
        trial.conclude(ruling);
    }
}

fn fail(
    ruling: &mut Ruling,
    kind: Kind,
    message: String,
    text: Option<String>,
) -> Option<&mut Finding> {
    let name = format!("roundtrip-{}", ruling.target);
    let finding = ruling.fail(kind, Seen::Broken(Sides::Both), message)?;
    finding.evidence.logs.extend(text.map(|text| (name, text)));
    Some(finding)
}

fn judge(
    trial: &mut Trial<'_>,
    ruling: &mut Ruling,
    Returned { case, text }: Returned,
) -> Result<(), Lost> {
    let info = validate(&case.module).map_err(|error| {
        Lost::Failed(
            Kind::Invalid,
            format!("the module that came back is invalid: {error}"),
            text.clone(),
        )
    })?;
    let subject = Subject::from(case);
    if ruling.target == Target::SpvIn {
        ruling.adopt(emit_again(trial, &subject));
    }
    if subject.case.dispatch.is_none() {
        return Ok(());
    }
    let before = trial.reference(None).map_err(Lost::Skipped)?;
    if !before.safe_to_dispatch() {
        return Err(Lost::Skipped("the case has undefined behaviour".into()));
    }
    let by = format!("the module that came back through {}", ruling.target);
    let values = match reference::interpret(&subject.case, &info, None) {
        Ok(after) => before.judge_round_trip(&after, &by),
        Err(NoReference::OutOfFuel) => {
            return Err(Lost::Failed(Kind::Mismatch, format!("{by} does not end"), text));
        }
        Err(NoReference::Malformed(why)) => {
            return Err(Lost::Failed(
                Kind::Mismatch,
                format!("{by} does not fit the inputs: {why}"),
                text,
            ));
        }
        Err(why) => return Err(Lost::Skipped(super::trial::no_reference(&why))),
    };
    if let Some(finding) =
        values.first().and_then(|first| fail(ruling, Kind::Mismatch, first.to_string(), text))
    {
        finding.evidence.values = values;
    }
    Ok(())
}

/// The SPIR-V front end makes shapes that the generator does not, so both emitters get them too.
fn emit_again(trial: &mut Trial<'_>, subject: &Subject) -> Vec<Finding> {
    let fast = BTreeSet::from([Check::Emit, Check::Diff, Check::SpirvVal]);
    let selection = Selection { checks: &(&fast & trial.selection.checks), ..trial.selection };
    let Bench { settings, tools, ledger } = &mut trial.bench;
    let verdict = super::run(subject, selection, Bench { settings, tools, ledger });
    let mut findings = verdict.map(|verdict| verdict.findings).unwrap_or_default();
    findings.retain(|new| {
        !trial
            .verdict
            .findings
            .iter()
            .any(|old| old.blame == new.blame && alike(&old.message, &new.message))
    });
    for finding in &mut findings {
        finding.route = Some(Check::Roundtrip);
    }
    findings
}

/// The reason to skip, if `error` holds one of the listed texts.
fn listed(list: &[(&str, &str)], error: &str) -> Option<Lost> {
    list.iter()
        .find(|(text, _)| error.contains(text))
        .map(|&(_, reason)| Lost::Skipped(reason.into()))
}
