//! The `diff` check: the two outputs have one canonical form, and a used writer acts as a new one.

use naga::compact::{KeepUnused, compact};
use naga::{Expression, Module};
use naga_case::Case;
use naga_parity_diff::{self as diff, ChangedHelper, Comparison};
use naga_parity_emitters::{Scope, Side, Unit, Written, emit_one};
use naga_parity_protocol::Code;
use naga_parity_support::{catch_panic, validate};

use super::case_run::CaseRun;
use super::pair::Pair;
use super::record::{CheckRecord, Fault};
use crate::blame::relate;
use crate::{Change, Check, Detail, Kind, Relation};

pub fn run(run: &CaseRun<'_>, records: &mut [CheckRecord], pairs: &mut [Pair<'_>]) {
    if !run.wants(Check::Diff) {
        return;
    }
    for (record, &back_end) in records.iter_mut().zip(run.selection.back_ends) {
        let own = pairs.iter_mut().filter(|pair| pair.back_end == back_end);
        if run.settings.has_one_writer(back_end) && run.settings.baseline != run.settings.candidate
        {
            own.for_each(|pair| pair.cleared = true);
            record.skip("one emitter writes this target for both sides");
            continue;
        }
        let (reused, others): (Vec<_>, Vec<_>) = own.partition(|it| it.unit.scope == Scope::Reused);
        for pair in others {
            let listed = |side: &Written| matches!(&side.code, Code::Dxil { listing, .. } if !listing.is_empty());
            if !pair.has_dxil() {
                let defined = check_definitions(run, record, pair);
                pair.cleared = defined && compare(run, record, pair);
            } else if pair.sides().all(listed) {
                // A listing leaves out most of the container, so it clears nothing.
                compare(run, record, pair);
            } else {
                record.skip("DXC gave no DXIL listing of both sides");
            }
            if let (Scope::Fresh, [reused]) = (pair.unit.scope, &reused[..]) {
                compare_reuse(run, record, pair, reused);
            }
        }
    }
}

/// Sorting would hide a helper that is missing or comes after its use.
fn check_definitions(run: &CaseRun<'_>, record: &mut CheckRecord, pair: &Pair<'_>) -> bool {
    let (baseline, candidate) = pair.each(|written| {
        Vec::from_iter(diff::check_definitions(written.output()).err().map(|bad| Fault {
            detail: if bad.undefined { Detail::Undefined } else { Detail::None },
            ..Fault::new(Kind::Invalid, bad.message)
        }))
    });
    let findings = record.compare(baseline.as_deref(), &candidate);
    findings.iter_mut().filter(|_| run.explains()).for_each(|it| pair.show_in(&mut it.evidence));
    candidate.is_empty() && baseline.is_none_or(|faults| faults.is_empty())
}

/// Whether the text alone shows that the two outputs mean the same.
fn compare(run: &CaseRun<'_>, record: &mut CheckRecord, pair: &mut Pair<'_>) -> bool {
    let Some(baseline) = &pair.baseline else {
        record.skip("only the candidate wrote the case");
        return false;
    };
    let mut fault = difference(baseline, &pair.candidate);
    if let Err(Unclear(_)) = fault {
        // The baseline may have written the overload for a dead expression. Compaction removes those.
        let Some([baseline, candidate]) = emit_compacted(run, pair) else {
            record.skip("an overload is missing, and the compacted module could not be written");
            return false;
        };
        fault = difference(&baseline, &candidate);
    }
    let fault = match fault {
        Ok(None) => {
            record.pass();
            return true;
        }
        Ok(Some(fault)) => fault,
        // Only the prepass is known to write every overload, and each before any call.
        Err(Unclear(_)) if run.settings.fail_on_diff && run.settings.baseline != Side::Legacy => {
            record.skip("the overloads differ, and text alone cannot say whether that matters");
            return false;
        }
        Err(Unclear(name)) => {
            let message = format!("the candidate lacks an overload of `{name}`, which it calls");
            Fault {
                detail: Detail::Helper { name, lines: None },
                ..Fault::new(Kind::TextDiff, message)
            }
        }
    };
    if !run.settings.fail_on_diff {
        record.skip("the text changed, as it may between these emitters");
        let mut diff = diff::unified_diff(baseline.output(), pair.candidate.output());
        if diff.is_empty() {
            diff = format!("@@\n-{}\n+{}\n", reflected(baseline), reflected(&pair.candidate));
        }
        let (compiled, agreed, failed) = Default::default();
        pair.change = Some(Change { back_end: pair.back_end, diff, compiled, agreed, failed });
    } else if let Some(finding) = record.add(Relation::Regression, fault).filter(|_| run.explains())
    {
        pair.show_in(&mut finding.evidence);
    }
    false
}

/// One side lacks an overload of this helper, and text cannot tell whether that matters.
struct Unclear(String);

fn difference(old: &Written, new: &Written) -> Result<Option<Fault>, Unclear> {
    let is_alike = old.reflection == new.reflection && old.gl_reflection() == new.gl_reflection();
    let (message, detail) = match diff::compare(old.output(), new.output()) {
        // DXIL has the name of its entry point in its text.
        Comparison::Same if is_alike || matches!(old.code, Code::Dxil { .. }) => {
            return Ok(None);
        }
        Comparison::Same => (
            format!("the reflection data changed from {} to {}", reflected(old), reflected(new)),
            Detail::Reflection,
        ),
        Comparison::Different { summary, helper: None } => (summary, Detail::None),
        Comparison::Different { summary, helper: Some(ChangedHelper { name, lines }) } => {
            (summary, Detail::Helper { name, lines })
        }
        Comparison::MissingOverload { name } => return Err(Unclear(name)),
    };
    Ok(Some(Fault { detail, ..Fault::new(Kind::TextDiff, message) }))
}

fn reflected(written: &Written) -> String {
    match written.gl_reflection() {
        Some(reflection) => format!("{reflection:?}"),
        None => format!("{:?}", written.reflection),
    }
}

fn emit_compacted(run: &CaseRun<'_>, pair: &Pair<'_>) -> Option<[Written; 2]> {
    let mut module = pair.unit.module.clone().into_owned();
    catch_panic(|| compact(&mut module, KeepUnused::Yes)).ok()?;
    name_operations(&mut module);
    let info = validate(&module).ok()?;
    let case = Case { module, options: run.subject.case.options.clone(), ..Case::default() };
    let scope = match pair.unit.scope {
        Scope::EntryPoint(_) => Scope::EntryPoint(0),
        other => other,
    };
    let unit = Unit::new(&case, &info, scope).ok()?;
    let emit = |side: &Side| emit_one(&**side, &case, &unit, pair.back_end).ok();
    Some([emit(&run.settings.baseline)?, emit(&run.settings.candidate)?])
}

/// A back end leaves out some live operands, such as the selector of a switch with one body. It
/// writes whatever has a name, so afterwards each overload that the prepass finds is called.
fn name_operations(module: &mut Module) {
    use Expression as E;
    let helpers = module.functions.iter_mut().map(|(_, function)| function);
    for function in helpers.chain(module.entry_points.iter_mut().map(|entry| &mut entry.function)) {
        for (handle, expression) in function.expressions.iter() {
            if let E::Unary { .. }
            | E::Binary { .. }
            | E::Math { .. }
            | E::As { .. }
            | E::ImageQuery { .. }
            | E::ImageSample { .. }
            | E::CooperativeLoad { .. }
            | E::CooperativeMultiplyAdd { .. } = expression
            {
                function.named_expressions.entry(handle).or_insert_with(|| "kept".into());
            }
        }
    }
}

fn compare_reuse(run: &CaseRun<'_>, record: &mut CheckRecord, fresh: &Pair<'_>, reused: &Pair<'_>) {
    let faults = |fresh: &'_ Written, reused: &'_ Written| {
        let what = match difference(fresh, reused) {
            Ok(None) if fresh == reused => return Vec::new(),
            Ok(None) => "the order or the set of helpers".to_owned(),
            Ok(Some(fault)) => fault.message,
            Err(Unclear(name)) => format!("an overload of `{name}` is missing"),
        };
        vec![(what, fresh.clone(), reused.clone())]
    };
    let candidate = faults(&fresh.candidate, &reused.candidate);
    let baseline = fresh.baseline.as_ref().zip(reused.baseline.as_ref());
    // A fault that both have must not hide a second one. If the sides differ only once they are
    // used again, the candidate's fault is its own. But a failed module leaves its names behind, and
    // those follow any change of text.
    let apart = fresh.cleared
        && !candidate.is_empty()
        && (run.settings.fail_on_diff || !warm_up_fails(run, reused))
        && baseline
            .is_some_and(|(_, used)| matches!(difference(used, &reused.candidate), Ok(Some(_))));
    let baseline =
        baseline.map(|(fresh, used)| if apart { Vec::new() } else { faults(fresh, used) });
    for (relation, (what, fresh, used)) in relate(baseline.as_deref(), &candidate, |_, _| true) {
        let after = if warm_up_fails(run, reused) { " (its first module failed)" } else { "" };
        let message = format!("a writer that is used again writes something else: {what}{after}");
        let fault = Fault { detail: Detail::ReusedWriter, ..Fault::new(Kind::TextDiff, message) };
        if let Some(finding) = record.add(relation, fault).filter(|_| run.explains()) {
            let evidence = &mut finding.evidence;
            evidence.diff = Some(diff::unified_diff(fresh.output(), used.output()));
            evidence.logs.push(("fresh-writer".into(), diff::to_text(fresh.output())));
            evidence.logs.push(("reused-writer".into(), diff::to_text(used.output())));
        }
    }
}

/// What a failure leaves behind in a writer is another bug than what a finished module leaves.
fn warm_up_fails(run: &CaseRun<'_>, reused: &Pair<'_>) -> bool {
    let Case { warm_up: Some(module), options, .. } = &run.subject.case else { return false };
    let case = Case { module: module.clone(), options: options.clone(), ..Case::default() };
    let Ok(info) = validate(&case.module) else { return false };
    Unit::new(&case, &info, Scope::Fresh)
        .and_then(|unit| emit_one(&*run.settings.baseline, &case, &unit, reused.back_end))
        .is_err()
}
