//! The checks that give both outputs to a validator or a compiler.

use naga_parity_emitters::{BackEnd, Scope, Written};
use naga_parity_protocol::{Answer, Failure};

use super::case_run::CaseRun;
use super::pair::Pair;
use super::record::CheckRecord;
use super::{dxil, failures};
use crate::blame::Votes;
use crate::finding::is_harmless;
use crate::{Check, Role, ToolId};

pub fn run(run: &mut CaseRun<'_>, pairs: &mut [Pair<'_>]) {
    for &back_end in run.selection.back_ends {
        let compilers = Check::of(back_end).filter(|check| check.role() == Some(Role::Compiler));
        for check in compilers.filter(|check| run.selection.checks.contains(check)) {
            run.timed(check, |run| {
                let mut record = CheckRecord::new(check, back_end);
                if run.open(&mut record, &ToolId::best(check)).is_some() {
                    let own = pairs.iter_mut().filter(|pair| pair.back_end == back_end);
                    own.for_each(|pair| compile(run, &mut record, pair));
                }
                run.conclude(record);
            });
        }
    }
    if run.explains() {
        dxil::compare(run, pairs);
    }
}

/// Compiles both sides. A side that is refused goes to no device.
pub fn compile(run: &mut CaseRun<'_>, record: &mut CheckRecord, pair: &mut Pair<'_>) {
    let entry_points = pair.unit.module.entry_points.len();
    // Text is slow to compile, and a module with one entry point has nothing that its unit lacks.
    let repeats =
        pair.unit.scope == Scope::Whole && pair.back_end != BackEnd::Spv && entry_points == 1;
    // GLSL has no form for a whole module.
    let is_many = pair.unit.scope == Scope::Whole && pair.back_end == BackEnd::Glsl;
    if repeats || is_many || matches!(pair.unit.scope, Scope::Fresh | Scope::Reused) {
        return;
    } else if let Some(reason) = &pair.unfit {
        return record.skip(reason);
    } else if entry_points == 0 && pair.back_end != BackEnd::Msl {
        // Vulkan wants an entry point, and DXC compiles nothing without one.
        return record.skip("the module has no entry point");
    }
    let spared = run.plan.spares_the_baseline;
    let work = |written: &Written| run.tools.compile(record.check, written.program(pair.unit));
    let results = pair.each_unless(work, |result| spared && result.is_ok());
    failures::judge(record, pair, &results, run.explains(), Votes::default());
    let (baseline, candidate) = results;
    if !may_run(&candidate) {
        pair.unfit = Some("a compiler or validator refused the code".into());
        pair.note(|change| change.failed = true);
    } else if !matches!(candidate, Err(Failure::Skipped(_))) {
        pair.note(|change| change.compiled = true);
        run.verdict.compiled.insert(pair.back_end);
    }
    if pair.unfit.is_none() && baseline.is_some_and(|result| !may_run(&result)) {
        pair.baseline = None;
    }
}

fn may_run(result: &Result<Answer, Failure>) -> bool {
    match result {
        Ok(_) | Err(Failure::Skipped(_)) => true,
        Err(Failure::Invalid { errors, .. }) => errors.iter().all(|error| is_harmless(error)),
        Err(Failure::ToolLimit { .. } | Failure::Timeout { .. } | Failure::Crash { .. }) => false,
    }
}
