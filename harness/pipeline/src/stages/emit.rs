//! The `emit` check: both emitters write each unit, or refuse it for a limit of the target.

use std::hash::Hash;

use naga_parity_diff as diff;
use xxhash_rust::xxh3::Xxh3;

use super::pair::Pair;
use super::ruling::Ruling;
use super::trial::Trial;
use crate::blame::{Seen, Sides};
use crate::emit::{Emission, Job, Refusal, Scope, Unit, limits};
use crate::validate::missing_capability;
use crate::{Check, Finding, Kind, Target, load};

/// The units of these scopes. Both emitters share this step, so a failure is naga's.
pub fn units<'a>(trial: &mut Trial<'a>, scopes: &[Scope]) -> Vec<Unit<'a>> {
    if trial.selection.targets.is_empty() {
        return Vec::new();
    }
    let (case, info) = (&trial.subject.case, trial.info);
    let units: Result<_, _> = scopes.iter().map(|&scope| Unit::new(case, info, scope)).collect();
    units.unwrap_or_else(|refusal| {
        let mut ruling = Ruling::new(Check::Emit, Target::Ir);
        ruling.fail(kind(&refusal), Seen::Broken(Sides::Both), refusal.to_string());
        trial.conclude(ruling);
        Vec::new()
    })
}

/// `portable` says that no target can lack a capability that the case needs.
pub fn run<'a>(
    trial: &mut Trial<'_>,
    rulings: &mut [Ruling],
    units: &'a [Unit<'a>],
    portable: bool,
) -> Vec<Pair<'a>> {
    let (case, targets) = (&trial.subject.case, trial.selection.targets);
    let settings = trial.bench.settings;
    let spirv = load::spirv_for_emitters(trial.subject, settings, trial.bench.tools);
    let job = Job { case, wgsl: trial.subject.wgsl(), spirv: spirv.as_deref(), units, targets };
    let baseline = settings.baseline.emitter().emit(&job);
    let candidate = if settings.candidate.is(&settings.baseline) {
        baseline.clone()
    } else {
        settings.candidate.emitter().emit(&job)
    };
    let mut emissions = baseline.into_iter().zip(candidate).map(<[Emission; 2]>::from);

    let mut pairs = Vec::new();
    for unit in units {
        for (ruling, both) in rulings.iter_mut().zip(&mut emissions) {
            let warm_up = case.warm_up.as_ref().filter(|_| unit.scope == Scope::Reused);
            let lack = |module| {
                let missing = (!portable).then(|| missing_capability(module, ruling.target))??;
                Some(format!("the back end does not support {missing}"))
            };
            let (own, of_warm_up) = (lack(&unit.module), warm_up.and_then(lack));
            match of_warm_up {
                // An error in the warm-up goes unseen and a panic does not, so both may have failed.
                Some(reason) if both.iter().any(Result::is_err) => ruling.skip(reason),
                _ => pairs.extend(judge(ruling, unit, both, own.or(of_warm_up), trial.explains())),
            }
        }
    }
    pairs
}

fn judge<'a>(
    ruling: &mut Ruling,
    unit: &'a Unit<'a>,
    both: [Emission; 2],
    unfit: Option<String>,
    explain: bool,
) -> Option<Pair<'a>> {
    let target = ruling.target;
    match both.map(refuse_for_entry_points) {
        [Ok(baseline), Ok(candidate)] => {
            ruling.pass();
            return Some(Pair { unit, target, baseline, candidate, cleared: false, unfit });
        }
        [Err(Refusal::Lacks(reason)), _] | [_, Err(Refusal::Lacks(reason))] => ruling.skip(reason),
        [Err(baseline), Err(candidate)] => {
            match (unfit, limit(target, &baseline), limit(target, &candidate)) {
                (Some(reason), ..) => ruling.skip(reason),
                (None, Some(reason), Some(_)) => ruling.skip(reason),
                (None, Some(_), None) => _ = fail(ruling, Seen::BrokenPastLimit, &candidate),
                (None, None, Some(_)) => _ = fail(ruling, Seen::BrokenPastLimit, &baseline),
                (None, None, None) => _ = fail(ruling, Seen::Broken(Sides::Both), &baseline),
            }
        }
        [Ok(written), Err(refusal)] => {
            let finding = fail(ruling, Seen::Broken(Sides::Candidate), &refusal)?;
            finding.evidence.baseline = explain.then(|| diff::to_text(written.output()));
        }
        [Err(refusal), Ok(written)] => {
            let finding = fail(ruling, Seen::Broken(Sides::Baseline), &refusal)?;
            finding.evidence.candidate = explain.then(|| diff::to_text(written.output()));
        }
    }
    None
}

/// HLSL and MSL leave out an entry point that they cannot write, and two empty outputs are equal.
fn refuse_for_entry_points(emission: Emission) -> Emission {
    let written = emission?;
    match written.reflection.entry_points.iter().find_map(|name| name.as_ref().err()) {
        Some(error) => Err(Refusal::Error(format!("an entry point was left out: {error}"))),
        None => Ok(written),
    }
}

fn limit(target: Target, refusal: &Refusal) -> Option<&'static str> {
    let Refusal::Error(error) = refusal else { return None };
    limits::reason(target, error)
}

fn fail<'r>(ruling: &'r mut Ruling, seen: Seen, refusal: &Refusal) -> Option<&'r mut Finding> {
    ruling.fail(kind(refusal), seen, refusal.to_string())
}

fn kind(refusal: &Refusal) -> Kind {
    match refusal {
        Refusal::Panic(_) => Kind::Panic,
        Refusal::Crash(_) => Kind::Crash,
        Refusal::Timeout(_) => Kind::Timeout,
        Refusal::Error(_) | Refusal::Lacks(_) => Kind::EmitError,
    }
}

/// Notes which helpers came up, and draws the case's ticket for the slow checks.
pub fn take_census(trial: &mut Trial<'_>, pairs: &[Pair<'_>]) {
    let mut hasher = Xxh3::new();
    for &target in trial.selection.targets {
        // The whole module comes after its entry points, and holds all their helpers.
        let widest =
            pairs.iter().rfind(|pair| pair.target == target && pair.unit.scope != Scope::Reused);
        if let Some(pair) = widest {
            trial.verdict.helpers.extend(diff::helper_kinds(pair.candidate.output()));
            pair.baseline.code.hash(&mut hasher);
        }
    }
    trial.ticket.hash = hasher.digest();
    trial.ticket.helper_kinds = trial.verdict.helpers.len();
}
