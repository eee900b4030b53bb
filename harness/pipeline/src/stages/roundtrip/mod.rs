//! `roundtrip`, `glsl-spelling` and `foreign-spirv`: a module means the same after a trip through one
//! of naga's front ends.

mod detours;
mod foreign;
mod glsl;
mod spirv;
mod trip;
mod wgsl;

use naga_parity_emitters::Emitter;
use naga_parity_load::{FrontEnd, Subject};
use naga_parity_support::validate;

use super::case_run::{CaseRun, NOT_SAMPLED, NOTHING_SPECIFIED};
use super::record::{CheckRecord, Fault};
use crate::blame::Cause;
use crate::reference::{self, NoReference};
use crate::{Finding, Kind, Relation, Settings, Target};
use detours::Detours;
use trip::{Lost, Returned, Trip};

/// Gives a case that came back to both emitters, and returns what is new in their findings.
pub type EmitAgain = fn(&mut CaseRun<'_>, &Subject) -> Vec<Finding>;

pub fn run(run: &mut CaseRun<'_>, emit_again: EmitAgain) {
    check::<wgsl::ThroughWgsl>(run, |_, _| Vec::new());
    check::<spirv::ThroughSpirv>(run, emit_again);
    check::<glsl::ThroughGlsl>(run, emit_again);
    check::<foreign::ThroughGlslang>(run, emit_again);
    check::<foreign::ThroughDxc>(run, emit_again);
}

fn check<T: Trip>(run: &mut CaseRun<'_>, emit_again: EmitAgain) {
    if run.wants(T::CHECK) {
        run.timed(T::CHECK, |run| make::<T>(run, emit_again));
    }
}

fn make<T: Trip>(run: &mut CaseRun<'_>, emit_again: EmitAgain) {
    let mut record = CheckRecord::new(T::CHECK, T::TARGET);
    record.tool = T::TOOL.map(Into::into);
    let planned = run.plan.checks.contains(&T::CHECK);
    match if planned { T::prepare(run) } else { Err(Lost::Skipped(NOT_SAMPLED.into())) } {
        Ok(trip) => {
            if let Err(reason) = judge_sides(run, &trip, &mut record, emit_again) {
                record.skip(reason);
            }
        }
        Err(Lost::Skipped(reason)) => record.skip(reason),
        Err(Lost::Failed(fault, _)) => _ = record.add(Relation::Shared, *fault),
    }
    run.conclude(record);
}

/// Makes the trip once for each naga that the two sides have for it. An error is a reason to skip.
fn judge_sides<T: Trip>(
    run: &mut CaseRun<'_>,
    trip: &T,
    record: &mut CheckRecord,
    emit_again: EmitAgain,
) -> Result<(), String> {
    let Settings { baseline, candidate, .. } = run.settings;
    let once = candidate == baseline || !(T::is_own_to(&**baseline) || T::is_own_to(&**candidate));
    let own = faults(run, trip, &**candidate, record, emit_again)?;
    if T::is_own_to(&**candidate) || !candidate.has_front_ends() {
        let reader = (T::TARGET == Target::Wgsl).then_some(Target::FrontEnd(FrontEnd::Wgsl));
        run.verdict.entered.extend(reader.into_iter().chain([T::TARGET]));
    }
    let theirs =
        if once { Ok(own.clone()) } else { faults(run, trip, &**baseline, record, emit_again) };
    record.compare(theirs.as_deref().ok(), &own);
    record.pass();
    match run.subject.case.dispatch.as_ref().map(|_| run.reference(None)) {
        Some(Ok(before)) if !before.specifies_result(&[]) => Err(NOTHING_SPECIFIED.into()),
        _ => Ok(()),
    }
}

/// Makes the trip with every detour and, if that goes well, again without each one.
fn faults<T: Trip>(
    run: &mut CaseRun<'_>,
    trip: &T,
    naga: &dyn Emitter,
    record: &mut CheckRecord,
    emit_again: EmitAgain,
) -> Result<Vec<Fault>, String> {
    let logged = |fault: Box<Fault>, text: Option<String>| Fault {
        log: text.map(|text| (format!("roundtrip-{}", T::TARGET), text)),
        ..*fault
    };
    let is_lifted = naga.has_fixes();
    let mut detours = Detours::new(is_lifted);
    let first = trip.travel(run, naga, &mut detours).and_then(|returned| {
        for mut finding in emit_again(run, &returned.subject) {
            let log = |text| (format!("roundtrip-{}", T::TARGET), text);
            finding.evidence.logs.extend(returned.text.clone().map(log));
            record.findings.push(Finding { route: Some(T::CHECK), ..finding });
        }
        compare::<T>(run, &returned)
    });
    match first {
        Ok(()) => {}
        Err(Lost::Skipped(reason)) => return Err(reason),
        Err(Lost::Failed(fault, text)) => return Ok(vec![logged(fault, text)]),
    }
    let mut faults = Vec::new();
    for name in detours.taken() {
        let direct = trip.travel(run, naga, &mut Detours::new(is_lifted).without(name));
        if let Err(Lost::Failed(mut fault, text)) = direct.and_then(|it| compare::<T>(run, &it)) {
            fault.message += &format!(" (only without the detour `{name}`)");
            fault.detour = Some(name);
            faults.push(logged(fault, text));
        }
    }
    Ok(faults)
}

/// Compares what the interpreter makes of the case before the trip and after it.
fn compare<T: Trip>(run: &mut CaseRun<'_>, returned: &Returned) -> Result<(), Lost> {
    let (case, text) = (&returned.subject.case, returned.text.as_deref());
    let failed = |kind, message: String| Lost::failed(Fault::new(kind, message), text);
    let info = validate(&case.module).map_err(|error| {
        failed(Kind::Invalid, format!("the module that came back is invalid: {error}"))
    })?;
    if case.dispatch.is_none() {
        return Ok(());
    }
    let before = run.reference(T::BY_WAY_OF).map_err(Lost::Skipped)?;
    if let Some(cause) = before.undefined_behaviour() {
        return Err(Lost::Skipped(format!("the case has undefined behaviour: {cause}")));
    }
    let by = format!("the module that came back through {}", T::TARGET);
    let after = reference::interpret(case, &info, None).map_err(|why| match why {
        NoReference::OutOfFuel => failed(Kind::Mismatch, format!("{by} does not end")),
        NoReference::Malformed(why) => {
            failed(Kind::Mismatch, format!("{by} does not fit the inputs: {why}"))
        }
        NoReference::Unsupported(_) => Lost::Skipped(why.skip_reason()),
    })?;
    let fault = Fault::mismatch(before.judge_moved(&after, &returned.moved, &by), Cause::Naga);
    fault.map_or(Ok(()), |fault| Err(Lost::failed(fault, text)))
}
