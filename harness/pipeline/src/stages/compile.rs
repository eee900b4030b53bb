//! The checks that give both outputs to a validator or a compiler.

use naga_parity_protocol::{Answer, Failure, Request};
use similar::TextDiff;

use super::failures;
use super::pair::Pair;
use super::ruling::Ruling;
use super::trial::{NOT_SAMPLED, Trial};
use crate::blame::Votes;
use crate::emit::Scope;
use crate::tools::Station;
use crate::{Check, Target};

const COMPILERS: [Check; 3] = [Check::SpirvVal, Check::Dxc, Check::Metal];

/// Parts of errors that are findings, but that no driver minds, so that the code may still run.
const HARMLESS: [&str; 1] = ["VUID-StandaloneSpirv-None-10684"];

pub fn run(trial: &mut Trial<'_>, pairs: &mut [Pair<'_>]) {
    for check in COMPILERS {
        let Some((_, target)) = check.route() else { continue };
        if trial.wants(check) && trial.selection.targets.contains(&target) {
            trial.timed(check, |trial| {
                let mut ruling = Ruling::new(check, target);
                compile_all(trial, &mut ruling, pairs);
                trial.conclude(ruling);
            });
        }
    }
    if trial.explains() {
        compare_dxil(trial, pairs);
    }
}

fn compile_all(trial: &mut Trial<'_>, ruling: &mut Ruling, pairs: &mut [Pair<'_>]) {
    if !take_up(trial, ruling, &Station::best(ruling.check), pairs) {
        return;
    }
    let target = ruling.target;
    for pair in pairs.iter_mut().filter(|pair| pair.target == target && is_worth_compiling(pair)) {
        if !compile(trial, ruling, pair) {
            pair.unfit.get_or_insert_with(|| "a compiler or validator refused the code".into());
        }
    }
}

/// Whether a slow check runs on this case: its tool is there, and the tiers allow it.
pub fn take_up(
    trial: &mut Trial<'_>,
    ruling: &mut Ruling,
    station: &Station,
    pairs: &[Pair<'_>],
) -> bool {
    let in_doubt = |pair: &Pair<'_>| pair.target == ruling.target && pair.is_in_doubt();
    let taken = !trial.is_urgent() && (pairs.iter().any(in_doubt) || trial.samples(ruling.check));
    // Starting a tool takes seconds, so it waits for its first case.
    if !taken && trial.bench.tools.opened(station).is_none() {
        ruling.skip(NOT_SAMPLED);
        return false;
    }
    match trial.bench.tools.open(station) {
        Ok(tool) => ruling.tool = Some(tool.name.clone()),
        Err(reason) => {
            ruling.skip(reason);
            return false;
        }
    }
    if !taken {
        ruling.skip(NOT_SAMPLED);
    }
    taken
}

/// Text is slow to compile, and a module with one entry point has nothing that its unit lacks.
pub fn is_worth_compiling(pair: &Pair<'_>) -> bool {
    match pair.unit.scope {
        Scope::EntryPoint(_) => true,
        Scope::Whole => pair.target == Target::Spv || pair.unit.module.entry_points.len() != 1,
        Scope::Fresh | Scope::Reused => false,
    }
}

/// Compiles both sides, and says whether nothing speaks against running them.
pub fn compile(trial: &mut Trial<'_>, ruling: &mut Ruling, pair: &Pair<'_>) -> bool {
    if let Some(reason) = &pair.unfit {
        ruling.skip(reason);
        return false;
    }
    // Vulkan wants an entry point, and DXC compiles nothing without one.
    if pair.unit.module.entry_points.is_empty() && pair.target != Target::Msl {
        ruling.skip("the module has no entry point");
        return true;
    }
    let results =
        pair.each(|written| trial.bench.tools.compile(ruling.check, written.program(pair.unit)));
    let failures = results.each_ref().map(|result| result.as_ref().err());
    failures::judge(ruling, pair, failures, trial.explains(), Votes::default);
    ruling.pass();
    failures.into_iter().flatten().all(|failure| match failure {
        Failure::Skipped(_) => true,
        Failure::Invalid { errors, .. } => {
            errors.iter().all(|error| HARMLESS.iter().any(|part| error.contains(part)))
        }
        Failure::ToolLimit { .. } | Failure::Timeout { .. } | Failure::Crash { .. } => false,
    })
}

/// Adds to each finding about changed HLSL whether the change survives compilation.
fn compare_dxil(trial: &mut Trial<'_>, pairs: &[Pair<'_>]) {
    let station = Station::best(Check::Dxc);
    let changed = |pair: &&Pair<'_>| {
        let in_doubt = !pair.cleared && pair.baseline != pair.candidate;
        pair.target == Target::Hlsl && in_doubt && !super::dxil::is_involved(pair)
    };
    let about_hlsl = |finding: &crate::Finding| {
        finding.target == Target::Hlsl && finding.evidence.diff.is_some()
    };
    let Some(pair) = pairs.iter().find(changed) else { return };
    if !trial.verdict.findings.iter().any(about_hlsl)
        || !trial.bench.settings.checks.contains(&Check::Dxc)
        || trial.bench.tools.open(&station).is_err()
    {
        return;
    }
    let texts = pair.each(|written| {
        trial.bench.tools.call(&station, &Request::Disassemble(written.program(pair.unit)))
    });
    let [Ok(Answer::Text(baseline)), Ok(Answer::Text(candidate))] = &texts else { return };
    let text = if baseline == candidate {
        "Both outputs compile to the same DXIL.\n".to_owned()
    } else {
        TextDiff::from_lines(baseline, candidate)
            .unified_diff()
            .header("baseline", "candidate")
            .to_string()
    };
    for finding in trial.verdict.findings.iter_mut().filter(|finding| about_hlsl(finding)) {
        finding.evidence.logs.push(("dxil-diff".into(), text.clone()));
    }
}
