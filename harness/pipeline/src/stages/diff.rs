//! The `diff` check: the two outputs have one canonical form, and a used writer acts as a new one.

use naga::compact::{KeepUnused, compact};
use naga::{Expression, Module};
use naga_parity_diff::{self as diff, Comparison};
use naga_parity_protocol::Code;
use naga_smith::Case;

use super::dxil;
use super::pair::Pair;
use super::ruling::Ruling;
use super::trial::Trial;
use crate::blame::{Seen, Sides};
use crate::emit::{Scope, Unit, Written, emit_one};
use crate::{Change, Check, EmitterSpec, Kind, panics, validate};

pub fn run(trial: &mut Trial<'_>, rulings: &mut [Ruling], pairs: &mut [Pair<'_>]) {
    if !trial.wants(Check::Diff) {
        return;
    }
    for ruling in rulings {
        let target = ruling.target;
        for pair in pairs
            .iter_mut()
            .filter(|pair| pair.target == target && pair.unit.scope != Scope::Reused)
        {
            if !dxil::is_involved(pair) {
                let defined = check_definitions(trial, ruling, pair);
                pair.cleared = defined && compare(trial, ruling, pair);
            } else if dxil::is_listed(pair) {
                // A listing leaves out most of the container, so it clears nothing.
                compare(trial, ruling, pair);
            } else {
                ruling.skip("DXC gave no DXIL listing of both sides");
            }
        }
        let with_scope =
            |scope| pairs.iter().find(|pair| pair.target == target && pair.unit.scope == scope);
        if let (Some(fresh), Some(reused)) = (with_scope(Scope::Fresh), with_scope(Scope::Reused)) {
            compare_reuse(trial, ruling, fresh, reused);
        }
    }
}

/// Sorting would hide a helper that is missing or comes after its use.
fn check_definitions(trial: &Trial<'_>, ruling: &mut Ruling, pair: &Pair<'_>) -> bool {
    let [baseline, candidate] =
        pair.each(|written| diff::check_definitions(written.output()).err());
    let Some(sides) = Sides::of(baseline.is_some(), candidate.is_some()) else { return true };
    let message = baseline.or(candidate).unwrap_or_default();
    if let Some(finding) =
        ruling.fail(Kind::Invalid, Seen::Broken(sides), message).filter(|_| trial.explains())
    {
        pair.show_in(&mut finding.evidence);
    }
    false
}

/// Whether the text alone shows that the two outputs mean the same.
fn compare(trial: &mut Trial<'_>, ruling: &mut Ruling, pair: &Pair<'_>) -> bool {
    let mut comparison = compare_written(&pair.baseline, &pair.candidate);
    if let Comparison::MissingOverload { .. } = comparison {
        // The baseline may have written the overload for a dead expression. Compaction removes those.
        let Some([baseline, candidate]) = emit_compacted(trial, pair) else {
            ruling.skip("an overload is missing, and the compacted module could not be written");
            return false;
        };
        comparison = compare_written(&baseline, &candidate);
    }
    let summary = match comparison {
        Comparison::Same => {
            ruling.pass();
            return true;
        }
        Comparison::Different { summary } => summary,
        // Only the prepass is known to write every overload, and each before any call.
        Comparison::MissingOverload { .. }
            if !matches!(trial.bench.settings.baseline, EmitterSpec::Legacy) =>
        {
            ruling.skip("the overloads differ, and text alone cannot say whether that matters");
            return false;
        }
        Comparison::MissingOverload { name } => {
            format!("the candidate lacks an overload of `{name}`, which it calls")
        }
    };
    if trial.bench.settings.fail_on_diff {
        if let Some(finding) =
            ruling.fail(Kind::TextDiff, Seen::TextDiffers, summary).filter(|_| trial.explains())
        {
            pair.show_in(&mut finding.evidence);
        }
    } else {
        ruling.skip("the text changed, as it may between these emitters");
        if trial.verdict.changes.iter().all(|change| change.target != pair.target) {
            let diff = diff::unified_diff(pair.baseline.output(), pair.candidate.output());
            trial.verdict.changes.push(Change { target: pair.target, diff });
        }
    }
    false
}

fn compare_written(baseline: &Written, candidate: &Written) -> Comparison {
    let (before, after) = (&baseline.reflection, &candidate.reflection);
    match diff::compare(baseline.output(), candidate.output()) {
        // DXIL has the name of its entry point in its text.
        Comparison::Same if before != after && !matches!(baseline.code, Code::Dxil { .. }) => {
            Comparison::Different {
                summary: format!("the reflection data changed from {before:?} to {after:?}"),
            }
        }
        comparison => comparison,
    }
}

fn emit_compacted(trial: &Trial<'_>, pair: &Pair<'_>) -> Option<[Written; 2]> {
    let mut module = pair.unit.module.clone().into_owned();
    panics::catch(|| compact(&mut module, KeepUnused::Yes)).ok()?;
    name_operations(&mut module);
    let info = validate(&module).ok()?;
    let case = Case { module, options: trial.subject.case.options.clone(), ..Case::default() };
    let scope = match pair.unit.scope {
        Scope::EntryPoint(_) => Scope::EntryPoint(0),
        other => other,
    };
    let unit = Unit::new(&case, &info, scope).ok()?;
    let settings = trial.bench.settings;
    let emit = |spec: &EmitterSpec| emit_one(spec.emitter(), &case, &unit, pair.target).ok();
    Some([emit(&settings.baseline)?, emit(&settings.candidate)?])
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

fn compare_reuse(trial: &Trial<'_>, ruling: &mut Ruling, fresh: &Pair<'_>, reused: &Pair<'_>) {
    let sides = [(&fresh.baseline, &reused.baseline), (&fresh.candidate, &reused.candidate)];
    let [baseline, candidate] = sides.map(|(fresh, reused)| match compare_written(fresh, reused) {
        Comparison::Same if fresh == reused => None,
        Comparison::Same => Some("the order or the set of helpers".to_owned()),
        Comparison::Different { summary } => Some(summary),
        Comparison::MissingOverload { name } => Some(format!("an overload of `{name}` is missing")),
    });
    // A fault that both share must not hide a second one that the candidate alone has.
    let between = compare_written(&reused.baseline, &reused.candidate);
    let shared = !matches!(between, Comparison::Different { .. });
    let Some(blamed) =
        Sides::of(baseline.is_some() && (shared || candidate.is_none()), candidate.is_some())
    else {
        return;
    };
    let after = if warm_up_fails(trial, reused) { " (its first module failed)" } else { "" };
    let (fresh, reused) = sides[usize::from(blamed == Sides::Candidate)];
    let what = candidate.or(baseline).unwrap_or_default();
    let message = format!("a writer that is used again writes something else: {what}{after}");
    if let Some(finding) =
        ruling.fail(Kind::TextDiff, Seen::Broken(blamed), message).filter(|_| trial.explains())
    {
        let evidence = &mut finding.evidence;
        evidence.diff = Some(diff::unified_diff(fresh.output(), reused.output()));
        evidence.logs.push(("fresh-writer".into(), diff::to_text(fresh.output())));
        evidence.logs.push(("reused-writer".into(), diff::to_text(reused.output())));
    }
}

/// What a failure leaves behind in a writer is another bug than what a finished module leaves.
fn warm_up_fails(trial: &Trial<'_>, reused: &Pair<'_>) -> bool {
    let Case { warm_up: Some(module), options, .. } = &trial.subject.case else { return false };
    let case = Case { module: module.clone(), options: options.clone(), ..Case::default() };
    let Ok(info) = validate(&case.module) else { return false };
    let baseline = trial.bench.settings.baseline.emitter();
    Unit::new(&case, &info, Scope::Fresh)
        .and_then(|unit| emit_one(baseline, &case, &unit, reused.target))
        .is_err()
}
