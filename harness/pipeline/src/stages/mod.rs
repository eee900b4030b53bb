//! The stages, in the order in which a case goes through them. None knows of a later one.

mod barriers;
mod case_run;
mod compile;
mod diff;
mod dxil;
mod emit;
mod execute;
mod expect;
mod failures;
mod front_end;
mod glsl_form;
mod pair;
mod ration;
mod record;
mod roundtrip;

use std::collections::BTreeSet;
use std::hash::Hash;

use naga::valid::ModuleInfo;
use naga_parity_emitters::{BackEnd, Scope, Unit};
use naga_parity_load::{Claim, Subject, wgsl_view};
use naga_parity_support::{catch_panic, validate, validate_for};
use xxhash_rust::xxh3::Xxh3;

use crate::plan::{Budget, CaseFacts, is_rationed, plan};
use crate::tools::Toolbox;
use crate::{Check, Finding, Relation, Settings, Target, Verdict};
use case_run::CaseRun;
pub use case_run::Selection;
pub use front_end::{WITNESS, is_vouched_for, read, seed_of};
use pair::Pair;
use record::{CheckRecord, alike};

/// The module of a case does not pass naga's validator, or its dispatch does not fit it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the case is not valid: {0}")]
pub struct InvalidCase(pub String);

pub fn run(
    subject: &Subject,
    selection: Selection<'_>,
    settings: &Settings,
    tools: &mut Toolbox,
    budget: &mut Budget,
) -> Result<Verdict, InvalidCase> {
    let (info, portable) = admit(subject)?;
    let Selection { checks, depth, .. } = selection;
    let (verdict, references) = Default::default();
    let mut run = CaseRun {
        plan: plan(checks, depth, &CaseFacts::default(), budget),
        info: &info,
        subject,
        selection,
        settings,
        tools,
        budget,
        verdict,
        references,
    };

    if subject.is_unread || matches!(subject.claim, Some(Claim::Refused(_))) {
        return Ok(judge_text_alone(run));
    }

    let whole =
        [&settings.baseline, &settings.candidate].iter().all(|it| it.writes_whole_modules());
    let (scopes, left_out) = ration::scopes(subject);
    // Most cases of a campaign need only the scopes that do not overlap.
    let (later, first): (Vec<_>, Vec<_>) = scopes
        .into_iter()
        .filter(|scope| whole || matches!(scope, Scope::EntryPoint(_)))
        .partition(|scope| whole && is_rationed(checks, depth) && scope.overlaps(&subject.case));
    let mut texts = TextChecks::new(&run, portable);
    let first = emit::units(&mut run, &first);
    let mut pairs = texts.run(&mut run, &first);
    let mut facts = take_census(&mut run, &pairs);
    let goes_on = !first.is_empty() && plan(checks, depth, &facts, run.budget).every_scope;
    let later = emit::units(&mut run, if goes_on { &later } else { &[] });
    pairs.extend(texts.run(&mut run, &later));
    if left_out {
        texts.emit.iter_mut().for_each(|record| record.skip(ration::TOO_MANY));
    }
    texts.emit.into_iter().chain(texts.diff).for_each(|record| run.conclude(record));

    facts.in_doubt = in_doubt(&pairs);
    facts.text_regressed =
        run.verdict.findings.iter().any(|it| it.relation() == Relation::Regression);
    run.plan = plan(checks, depth, &facts, run.budget);
    // A case without fences is full of known bugs, and only the baseline tells them from the candidate's.
    let needs_baseline = !run.plan.judges_shared && subject.source.is_none();
    pairs.iter_mut().filter(|_| needs_baseline).for_each(Pair::stop_if_alone);
    compile::run(&mut run, &mut pairs);
    pairs.iter_mut().filter(|_| needs_baseline).for_each(Pair::stop_if_alone);
    let met_expectations = execute::run(&mut run, &mut pairs);
    run.timed(Check::Reference, |run| expect::run(run, met_expectations));
    roundtrip::run(&mut run, emit_again);
    front_end::run(&mut run);
    run.verdict.changes.extend(pairs.into_iter().filter_map(|pair| pair.change));
    Ok(run.verdict)
}

/// A shader that gave no module, or should have given none, has nothing for the other checks.
fn judge_text_alone(mut run: CaseRun<'_>) -> Verdict {
    let (all, of_text) =
        (run.selection.checks, BTreeSet::from([Check::Validity, Check::Tint, Check::Direct]));
    for &check in all.difference(&of_text) {
        let mut record = CheckRecord::new(check, Target::Ir);
        record.skip("the shader gives no valid module");
        run.conclude(record);
    }
    let checks = &(all & &of_text);
    let mut run = CaseRun { selection: Selection { checks, ..run.selection }, ..run };
    front_end::run(&mut run);
    run.verdict
}

/// The records of `emit` and `diff` for each back end, which stay open until every unit is written.
struct TextChecks {
    emit: Vec<CheckRecord>,
    diff: Vec<CheckRecord>,
    portable: bool,
}

impl TextChecks {
    fn new(run: &CaseRun<'_>, portable: bool) -> Self {
        let back_ends = run.selection.back_ends.iter();
        let records = |check| back_ends.clone().map(|&it| CheckRecord::new(check, it)).collect();
        Self { emit: records(Check::Emit), diff: records(Check::Diff), portable }
    }

    fn run<'a>(&mut self, run: &mut CaseRun<'_>, units: &'a [Unit<'a>]) -> Vec<Pair<'a>> {
        if units.is_empty() {
            return Vec::new();
        }
        let mut pairs =
            run.timed(Check::Emit, |run| emit::run(run, &mut self.emit, units, self.portable));
        dxil::lower(run, &mut pairs);
        run.timed(Check::Diff, |run| diff::run(run, &mut self.diff, &mut pairs));
        pairs
    }
}

/// Validates a case, and says whether it needs only what every back end supports.
fn admit(subject: &Subject) -> Result<(ModuleInfo, bool), InvalidCase> {
    let case = &subject.case;
    if let Some(warm_up) = &case.warm_up {
        validate(warm_up).map_err(|error| InvalidCase(format!("its warm-up module: {error}")))?;
    }
    if case.draw.is_some() && case.executed_stages().is_empty() {
        return Err(InvalidCase("its draw names no vertex and fragment entry point".into()));
    } else if case.dispatch.is_some() && case.executed_stages().is_empty() {
        return Err(InvalidCase("its dispatch names no compute entry point".into()));
    }
    match catch_panic(|| validate_for(&case.module, BackEnd::portable_capabilities())) {
        Ok(Ok(info)) => Ok((info, case.warm_up.is_none())),
        _ => Ok((validate(&case.module).map_err(InvalidCase)?, false)),
    }
}

fn in_doubt(pairs: &[Pair<'_>]) -> BTreeSet<BackEnd> {
    pairs.iter().filter(|pair| pair.is_in_doubt()).map(|pair| pair.back_end).collect()
}

/// Notes which helpers came up, and gives what the plan goes by.
fn take_census(run: &mut CaseRun<'_>, pairs: &[Pair<'_>]) -> CaseFacts {
    let mut hasher = Xxh3::new();
    for &back_end in run.selection.back_ends {
        // The whole module comes after its entry points, and holds all their helpers.
        let widest = pairs
            .iter()
            .rfind(|pair| pair.back_end == back_end && pair.unit.scope != Scope::Reused);
        if let Some(pair) = widest {
            run.verdict.helpers.extend(naga_parity_diff::helper_kinds(pair.candidate.output()));
            pair.baseline.iter().for_each(|written| written.code.hash(&mut hasher));
        }
    }
    let Settings { baseline, candidate, .. } = run.settings;
    CaseFacts {
        hash: hasher.digest(),
        helper_kinds: run.verdict.helpers.len(),
        one_emitter: candidate == baseline,
        front_ends_differ: baseline.has_front_ends() || candidate.has_front_ends(),
        in_doubt: in_doubt(pairs),
        text_regressed: false,
    }
}

/// The SPIR-V and GLSL front ends make shapes that the generator does not, so both emitters get them too.
fn emit_again(outer: &mut CaseRun<'_>, subject: &Subject) -> Vec<Finding> {
    let fast = BTreeSet::from([Check::Emit, Check::Diff, Check::SpirvVal]);
    let selection = Selection { checks: &(&fast & outer.selection.checks), ..outer.selection };
    let verdict = run(subject, selection, outer.settings, outer.tools, outer.budget);
    let seen = |new: &Finding| {
        let mut earlier = outer.verdict.findings.iter();
        earlier.any(|old| old.relation() == new.relation() && alike(&old.message, &new.message))
    };
    let findings = verdict.into_iter().flat_map(|verdict| verdict.findings).filter(|it| !seen(it));
    let shown = |mut finding: Finding| {
        let view = outer.explains().then(|| wgsl_view(subject).ok()).flatten();
        finding.evidence.logs.extend(view.map(|text| ("returned".into(), text)));
        finding
    };
    findings.map(shown).collect()
}
