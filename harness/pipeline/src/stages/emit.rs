//! The `emit` check: both emitters write each unit, or refuse it for a limit of the target.

use std::borrow::Cow;

use naga_parity_diff as diff;
use naga_parity_emitters::{
    BackEnd, Emission, EmitRequest, Fixed, Refusal, Scope, Side, Unit, Written,
};
use naga_parity_protocol::Code;
use naga_parity_support::validate;

use super::barriers;
use super::case_run::CaseRun;
use super::pair::Pair;
use super::record::{CheckRecord, Fault};
use crate::{Check, Kind, Settings, Target, adapt};

/// The units of these scopes. naga 31 applies the overrides for both sides, so a failure is shared,
/// unless one side has the series of fixes and those mend it.
pub fn units<'a>(run: &mut CaseRun<'a>, scopes: &[Scope]) -> Vec<Unit<'a>> {
    if run.selection.back_ends.is_empty() {
        return Vec::new();
    }
    let (case, info) = (&run.subject.case, run.info);
    let units: Result<_, _> = scopes.iter().map(|&scope| Unit::new(case, info, scope)).collect();
    units.unwrap_or_else(|refusal| {
        let mended = |&scope| {
            let module = Fixed::apply_overrides(case, scope).ok()?;
            let info = validate(&module).ok()?;
            Some(Unit::of((case, run.info), Cow::Owned(module), Cow::Owned(info), scope))
        };
        let units: Option<Vec<_>> = scopes.iter().map(mended).collect();
        let fails = |side: &Side| units.is_none() || !side.has_fixes();
        let faults = |side| Vec::from_iter(fails(side).then(|| Fault::from(&refusal)));
        let mut record = CheckRecord::new(Check::Emit, Target::Ir);
        record.compare(Some(&faults(&run.settings.baseline)), &faults(&run.settings.candidate));
        record.pass();
        let goes_on = !fails(&run.settings.candidate);
        run.conclude(record);
        units.filter(|_| goes_on).unwrap_or_default()
    })
}

/// `portable` says that no back end can lack a capability that the case needs.
pub fn run<'a>(
    run: &mut CaseRun<'_>,
    records: &mut [CheckRecord],
    units: &'a [Unit<'a>],
    portable: bool,
) -> Vec<Pair<'a>> {
    let (subject, settings, back_ends) = (run.subject, run.settings, run.selection.back_ends);
    let (case, spirv) = (&subject.case, adapt::spirv_for_emitters(subject, settings, run.tools));
    let request = EmitRequest {
        case,
        wgsl: subject.wgsl(),
        spirv: spirv.as_deref(),
        glsl: subject.glsl(),
        units,
        back_ends,
    };
    let mut emissions = of_both_sides(settings, request).into_iter();

    let mut pairs = Vec::new();
    for unit in units {
        for ((record, &back_end), both) in records.iter_mut().zip(back_ends).zip(&mut emissions) {
            let warm_up = case.warm_up.as_ref().filter(|_| unit.scope == Scope::Reused);
            let lack = |module| {
                let missing = (!portable).then(|| back_end.missing_capability(module))??;
                Some(format!("the back end does not support {missing}"))
            };
            let (own, of_warm_up) = (lack(&unit.module), warm_up.and_then(lack));
            match of_warm_up {
                // An error in the warm-up goes unseen and a panic does not, so both may have failed.
                Some(reason) if both.iter().any(Result::is_err) => record.skip(reason),
                _ => pairs.extend(judge(run, record, unit, back_end, both, own.or(of_warm_up))),
            }
        }
    }
    let front_end = subject.source.as_ref().map(|source| source.language.front_end());
    let shared = front_end.map(Target::FrontEnd).into_iter().chain([Target::Ir]);
    for pair in &pairs {
        run.verdict.entered.extend(shared.clone().chain([pair.back_end.into()]));
    }
    pairs
}

/// What one emitter writes for both sides is written once.
fn of_both_sides(settings: &Settings, request: EmitRequest<'_>) -> Vec<[Emission; 2]> {
    let back_ends = request.back_ends.iter().copied();
    let apart = Vec::from_iter(back_ends.clone().filter(|&it| !settings.has_one_writer(it)));
    let baseline = settings.baseline.emit(&request);
    let own = || settings.candidate.emit(&EmitRequest { back_ends: &apart, ..request });
    let mut candidate = if apart.is_empty() { Vec::new() } else { own() }.into_iter();
    let beside = |(theirs, back_end): (Emission, BackEnd)| {
        let own = if apart.contains(&back_end) { candidate.next()? } else { theirs.clone() };
        Some([theirs, own])
    };
    baseline.into_iter().zip(back_ends.cycle()).map_while(beside).collect()
}

fn judge<'a>(
    run: &CaseRun<'_>,
    record: &mut CheckRecord,
    unit: &'a Unit<'a>,
    back_end: BackEnd,
    both: [Emission; 2],
    unfit: Option<String>,
) -> Option<Pair<'a>> {
    let both = both.map(refuse_for_entry_points);
    let gap = |it: &Refusal| it.gap_in(back_end, unit, &run.subject.case.options);
    let limit = |it: &Refusal| it.limit_of(back_end).or_else(|| gap(it));
    let reason_to_skip = match &both {
        [Err(Refusal::Lacks(reason)), _] | [_, Err(Refusal::Lacks(reason))] => Some(reason.clone()),
        [Err(baseline), Err(candidate)] => {
            unfit.clone().or(limit(candidate).and(limit(baseline)).map(str::to_owned))
        }
        [Ok(_), Err(candidate)] => gap(candidate).map(str::to_owned),
        _ => None,
    };
    if let Some(reason) = reason_to_skip {
        record.skip(reason);
        return None;
    }
    // Beside a fault of the other side, a limit is no finding, though the sides then differ.
    let both_refuse = both.iter().all(Result::is_err);
    let [baseline, candidate] = both.each_ref().map(|emission| match emission {
        Err(refusal) if both_refuse && limit(refusal).is_some() => None,
        Err(refusal) => Some(vec![refusal.into()]),
        Ok(written) => {
            let lost = barriers::missing(unit, &run.subject.case.options, back_end, &written.code);
            Some(Vec::from_iter(lost.into_iter().chain(undeclared_type(&written.code))))
        }
    });
    let findings = match (baseline, candidate) {
        (baseline, Some(candidate)) => record.compare(baseline.as_deref(), &candidate),
        (baseline, None) => {
            let of_baseline = record.compare(None, &baseline.unwrap_or_default());
            of_baseline.iter_mut().for_each(|finding| finding.despite_fixes = false);
            of_baseline
        }
    };
    let [baseline, candidate] = both.map(Result::ok);
    for finding in findings.iter_mut().filter(|_| run.explains()) {
        let text = |side: &Option<Written>| side.as_ref().map(|it| diff::to_text(it.output()));
        (finding.evidence.baseline, finding.evidence.candidate) =
            (text(&baseline), text(&candidate));
    }
    record.pass();
    let is_usable = |written: &Written| undeclared_type(&written.code).is_none();
    let unfit = unfit.or_else(|| {
        (!candidate.as_ref().is_none_or(is_usable))
            .then(|| "no GLSL has 16-bit integers by itself".into())
    });
    Some(Pair {
        unit,
        back_end,
        baseline,
        candidate: candidate?,
        cleared: false,
        change: None,
        unfit,
    })
}

/// To a compiler this is a syntax error like any other, and so could not be told from one.
fn undeclared_type(code: &Code) -> Option<Fault> {
    let Code::Glsl { source, .. } = code else { return None };
    let mut words = source.split(|it: char| !it.is_alphanumeric() && it != '_');
    let is_narrow = |word: &str| {
        matches!(word, "int16_t" | "uint16_t")
            || matches!(word.as_bytes(), [b'i' | b'u', b'1', b'6', b'v', b'e', b'c', _])
    };
    let is_undeclared = source.contains("16")
        && !source.contains("#extension GL_EXT_shader_explicit_arithmetic_types")
        && words.any(is_narrow);
    is_undeclared.then(|| {
        Fault::new(Kind::Invalid, "the GLSL has 16-bit integers, and asks for no extension")
    })
}

/// HLSL and MSL leave out an entry point that they cannot write, and two empty outputs are equal.
fn refuse_for_entry_points(emission: Emission) -> Emission {
    let written = emission?;
    match written.reflection.entry_points.iter().find_map(|name| name.as_ref().err()) {
        Some(error) => Err(Refusal::Error(format!("an entry point was left out: {error}"))),
        None => Ok(written),
    }
}
