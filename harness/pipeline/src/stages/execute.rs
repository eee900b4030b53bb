//! The `exec-` checks, and the part of `reference` that judges what they computed.

use std::collections::{BTreeMap, BTreeSet};

use naga_parity_diff::to_text;
use naga_parity_emitters::{BackEnd, Scope, Written};
use naga_parity_protocol::{Answer, DrawCall, Failure, Outputs, Request, layout};

use super::case_run::{CaseRun, NO_DISPATCH, NOTHING_SPECIFIED, Reference};
use super::pair::Pair;
use super::record::{CheckRecord, Fault, UNVOTED};
use super::{compile, failures, glsl_form};
use crate::blame::{Cause, Votes, relate};
use crate::reference::{Expected, WrongValue, WrongValues};
use crate::{Check, Relation, Role, Status, ToolId};

const NOT_WRITTEN: &str = "no code was emitted";

/// Says whether the baseline's code, on some device, gave what the case's author expects.
pub fn run(run: &mut CaseRun<'_>, pairs: &mut [Pair<'_>]) -> bool {
    let mut met_expectations = false;
    let selection = run.selection;
    for &back_end in selection.back_ends {
        for check in Check::of(back_end).filter(|it| it.executes() && selection.checks.contains(it))
        {
            for id in ToolId::each(check, selection.adapters) {
                met_expectations |= run.timed(check, |run| run_on(run, &id, back_end, pairs));
            }
        }
    }
    met_expectations
}

fn run_on(run: &mut CaseRun<'_>, id: &ToolId, back_end: BackEnd, pairs: &mut [Pair<'_>]) -> bool {
    let mut record = CheckRecord::new(id.check, back_end);
    // Starting a device takes seconds, which would hold up the finding of the compiler.
    let own = || pairs.iter().filter(|pair| pair.back_end == back_end);
    if !run.plan.judges_shared
        && own().any(|pair| pair.change.as_ref().is_some_and(|change| change.failed))
        && let Some(reason) = own().find_map(|pair| pair.unfit.as_ref())
        && run.tools.opened(id).is_none()
    {
        record.skip(reason);
        run.conclude(record);
        return false;
    }
    if run.open(&mut record, id).is_none() {
        run.conclude(record);
        return false;
    }
    let stages = run.subject.case.executed_stages();
    let mut unexecuted = CheckRecord::beside(&record, id.check);
    let mut judged = None;
    let place =
        |pair: &Pair<'_>| stages.iter().position(|&it| pair.unit.scope == Scope::EntryPoint(it));
    let own = pairs.iter_mut().filter(|pair| pair.back_end == back_end);
    let (mut running, mut idle): (Vec<_>, Vec<_>) = own.partition(|pair| place(pair).is_some());
    running.sort_by_key(|pair| place(pair));
    let fit = match running.len() {
        _ if stages.is_empty() => Err(NO_DISPATCH.into()),
        written if written < stages.len() => Err(NOT_WRITTEN.into()),
        _ => running
            .iter()
            .try_for_each(|pair| fit(run, pair))
            .and_then(|()| safe_reference(run, back_end)),
    };
    match fit {
        Ok(expected) => {
            let stages: Vec<&Pair<'_>> = running.iter().map(|pair| &**pair).collect();
            judged = Execution { id, stages: &stages, expected: &expected }.judge(run, &mut record);
            let was_skipped = matches!(record.status(), Status::Skipped(_));
            if back_end == BackEnd::Glsl && was_skipped && glsl_form::run_older(run) {
                return false;
            }
            let (ran, right) = (judged.is_some(), judged.as_ref().map(|it| it.0.status()));
            let failed = [Some(record.status()), right.clone()].contains(&Some(Status::Failed));
            for pair in running {
                pair.note(|change| {
                    change.compiled |= ran;
                    change.failed |= failed;
                    change.agreed |= !failed && right == Some(Status::Passed);
                });
            }
        }
        Err(reason) => {
            let was_refused = running.iter().any(|pair| pair.unfit.is_some());
            if back_end == BackEnd::Glsl && glsl_form::run_instead(run, was_refused) {
                return false;
            }
            record.skip(reason);
            idle.append(&mut running);
        }
    }
    // The stand-in also compiles what it does not run. That can fail its check, but not pass it.
    if id.check.role() == Some(Role::StandIn) {
        idle.into_iter().for_each(|pair| compile::compile(run, &mut unexecuted, pair));
    }
    record.findings.append(&mut unexecuted.findings);
    let first = run.verdict.findings.len();
    let one_sided =
        record.findings.iter().any(|it| !it.values.is_empty() && it.relation() != Relation::Fix);
    run.conclude(record);
    let Some((reference, met_expectations)) = judged else { return false };
    run.conclude(reference);
    // A value that tells the sides apart is the finding of the route, and fails `reference` too.
    if let Some(outcome) = run.verdict.outcomes.last_mut().filter(|_| one_sided) {
        (outcome.status, outcome.findings.start) = (Status::Failed, first);
    }
    met_expectations
}

/// Says why the code of one stage cannot run, if it cannot.
fn fit(run: &CaseRun<'_>, pair: &Pair<'_>) -> Result<(), String> {
    if let Some(reason) = &pair.unfit {
        return Err(reason.clone());
    }
    let layout = pair.unit.layout.as_ref().ok_or("the bindings are invented")?;
    let options = &run.subject.case.options;
    let has_sampler =
        layout.bindings.iter().any(|binding| matches!(binding.kind, layout::Kind::Sampler { .. }));
    match pair.back_end {
        BackEnd::Msl if has_sampler && options.msl.inline_samplers.is_some() => {
            return Err("the samplers are declared in the source".into());
        }
        BackEnd::Hlsl
            if !options.hlsl.special_constants && reads_workgroup_count(&pair.unit.module) =>
        {
            return Err("`num_workgroups` has no special constants to come from".into());
        }
        // An author's words are judged all the same, which is how that bug shows.
        BackEnd::Glsl
            if run.subject.expected.is_empty()
                && !glsl_form::is_laid_out(pair.unit, run.settings.have_fixes()) =>
        {
            return Err("naga's GLSL lays a buffer out in another way, which is a known bug".into());
        }
        BackEnd::Spv | BackEnd::Hlsl | BackEnd::Msl | BackEnd::Glsl => {}
    }
    let mut wanted = options.clone();
    run.subject.case.draw.iter().for_each(|draw| draw.adjust(&mut wanted));
    let suits = match pair.back_end {
        BackEnd::Spv => wanted.spv == options.spv,
        BackEnd::Hlsl => wanted.hlsl == options.hlsl,
        BackEnd::Msl => wanted.msl == options.msl,
        BackEnd::Glsl => run.subject.case.draw.is_none() || pair.unit.glsl.suits_draws(),
    };
    if suits {
        Ok(())
    } else {
        Err("the writer's options are for another pipeline than the draw's".into())
    }
}

/// The interpreter runs first, and decides whether a device may see the case.
fn safe_reference(run: &mut CaseRun<'_>, back_end: BackEnd) -> Reference {
    let expected = run.reference(Some(back_end))?;
    if let Some(cause) = expected.undefined_behaviour() {
        return Err(format!("the case has undefined behaviour on this target: {cause}"));
    }
    Ok(expected)
}

fn reads_workgroup_count(module: &naga::Module) -> bool {
    let count = Some(naga::Binding::BuiltIn(naga::BuiltIn::NumWorkGroups));
    module.entry_points.iter().flat_map(|entry| &entry.function.arguments).any(|argument| {
        match &module.types[argument.ty].inner {
            naga::TypeInner::Struct { members, .. } => {
                members.iter().any(|member| member.binding == count)
            }
            _ => argument.binding == count,
        }
    })
}

/// The code of a dispatch or a draw on one tool.
struct Execution<'a> {
    id: &'a ToolId,
    /// One for each stage, in the order in which they run.
    stages: &'a [&'a Pair<'a>],
    expected: &'a Expected,
}

type Executed = Result<Outputs, Failure>;

impl<'a> Execution<'a> {
    /// The stage that a report shows: one whose code differs between the sides, or else the last.
    fn shown(&self) -> &'a Pair<'a> {
        let differs =
            |pair: &&&Pair<'_>| pair.baseline.as_ref() != Some(&pair.candidate) && !pair.cleared;
        self.stages.iter().find(differs).unwrap_or(&self.stages[self.stages.len() - 1])
    }

    fn candidates(&self) -> Vec<&'a Written> {
        self.stages.iter().map(|pair| &pair.candidate).collect()
    }

    /// Executes both sides and judges the results. If the candidate's ran, gives the record of
    /// `reference`, and whether the baseline's result is what the author expects.
    fn judge(
        &self,
        run: &mut CaseRun<'_>,
        record: &mut CheckRecord,
    ) -> Option<(CheckRecord, bool)> {
        let results = self.results(run);
        let misbehaved = |result: &Executed| {
            matches!(result, Err(Failure::Timeout { .. } | Failure::Crash { .. }))
        };
        let shared = results.0.as_ref().is_some_and(misbehaved) && misbehaved(&results.1);
        let votes = if shared { self.votes(run, &[]) } else { Votes::default() };
        failures::judge(record, self.shown(), &results, run.explains(), votes);
        let (baseline, candidate) = (results.0.and_then(Result::ok), results.1.ok()?);

        let authored = &run.subject.expected;
        let met = |outputs: &Outputs| {
            !authored.is_empty() && self.expected.against_author(authored, outputs).is_empty()
        };
        let met_expectations = baseline.as_ref().is_some_and(met);
        // The interpreter runs what naga 31 has read. A candidate may read the author's text better.
        let rereads = met(&candidate)
            && !met_expectations
            && !self.expected.judge_expectations(authored).is_empty();
        let wrong = |outputs| match rereads {
            true => self.expected.against_author(authored, outputs),
            false => self.expected.wrong_values(authored, outputs),
        };
        let (theirs, own) = (baseline.as_ref().map(wrong), wrong(&candidate));

        let mut reference = record.beside(Check::Reference);
        let by = format!(
            "{} on {}",
            self.shown().back_end.language(),
            record.tool.as_deref().unwrap_or_default()
        );
        for (relation, values) in by_relation(theirs.as_ref(), &own) {
            let cause = match relation {
                Relation::Shared if run.wants(Check::Reference) => self.shared_cause(run, &values),
                _ => UNVOTED,
            };
            // What the reference alone shows is its finding, and the route's is what tells the sides apart.
            let of_reference = relation == Relation::Shared || theirs.is_none();
            let record = if of_reference { &mut reference } else { &mut *record };
            let fault = Fault::mismatch(self.expected.describe(values, &by), cause);
            if let Some(finding) = fault.and_then(|fault| record.add(relation, fault)) {
                finding.route = of_reference.then_some(self.id.check);
                if run.explains() {
                    self.shown().show_in(&mut finding.evidence);
                    let other = self.stages.iter().find(|&&it| !std::ptr::eq(it, self.shown()));
                    let text =
                        |pair: &&Pair<'_>| ("other-stage".into(), to_text(pair.candidate.output()));
                    finding.evidence.logs.extend(other.map(text));
                    let wrong_side =
                        if relation == Relation::Fix { baseline.as_ref() } else { None };
                    finding.evidence.pixels =
                        self.expected.pixels(wrong_side.unwrap_or(&candidate));
                }
            }
        }
        reference.pass();
        if !self.expected.specifies_result(authored) {
            [&mut reference, record].into_iter().for_each(|it| it.skip(NOTHING_SPECIFIED));
        }
        Some((reference, met_expectations))
    }

    /// What each side computes.
    fn results(&self, run: &mut CaseRun<'_>) -> (Option<Executed>, Executed) {
        let result = self.execute(run, self.id, &self.candidates());
        let is_right =
            |outputs| self.expected.wrong_values(&run.subject.expected, outputs).is_empty();
        let cleared = self.stages.iter().all(|pair| pair.cleared);
        let stands_for_both = (cleared && run.plan.trusts_the_diff || run.plan.spares_the_baseline)
            && result.as_ref().is_ok_and(is_right);
        let baseline: Option<Vec<_>> =
            self.stages.iter().map(|pair| pair.baseline.as_ref()).collect();
        let baseline = baseline.map(|baseline| {
            let same = stands_for_both || baseline == self.candidates();
            if same { result.clone() } else { self.execute(run, self.id, &baseline) }
        });
        (baseline, result)
    }

    fn execute(&self, run: &mut CaseRun<'_>, id: &ToolId, written: &[&Written]) -> Executed {
        let (case, program) =
            (&run.subject.case, |it: usize| written[it].program(self.stages[it].unit));
        let dispatch = case.dispatch.clone().unwrap_or_default();
        let request = match case.draw.clone() {
            Some(draw) => {
                let fragment = &self.stages[1].unit.module;
                let targets = draw.color_targets(fragment, &fragment.entry_points[0]);
                Request::Draw(Box::new(DrawCall {
                    stages: [0, 1].map(program),
                    dispatch,
                    draw,
                    targets,
                }))
            }
            None => Request::Execute(program(0), dispatch),
        };
        match run.tools.call(id, &request)? {
            Answer::Outputs(outputs) => Ok(outputs),
            _ => Err(Failure::Crash {
                error: "the worker did not answer with outputs".into(),
                log: String::new(),
            }),
        }
    }

    /// The stand-in is clang, and no driver. Where nothing else takes its code, it is enough that
    /// the author and the interpreter agree on what is right.
    fn shared_cause(&self, run: &mut CaseRun<'_>, values: &[&WrongValue]) -> Cause {
        let (authored, votes) = (&run.subject.expected, self.votes(run, values));
        let is_settled = self.id.check.role() == Some(Role::StandIn)
            && votes == Votes::default()
            && self.expected.is_confirmed_by(authored, values);
        if is_settled { Cause::Naga } else { Cause::Open(votes) }
    }

    /// Gives the candidate's code to every other toolchain that takes it, selected or not.
    fn votes(&self, run: &mut CaseRun<'_>, shared: &[&WrongValue]) -> Votes {
        let mut votes = Votes::default();
        let witnesses = if run.plan.judges_shared { self.witnesses(run) } else { Vec::new() };
        for witness in witnesses {
            let Ok(outputs) = self.execute(run, &witness, &self.candidates()) else { continue };
            let theirs = self.expected.wrong_values(&run.subject.expected, &outputs);
            votes.right += u32::from(theirs.is_empty());
            votes.repeated +=
                u32::from(shared.iter().any(|value| theirs.contains_key(&value.place)));
        }
        votes
    }

    fn witnesses(&self, run: &mut CaseRun<'_>) -> Vec<ToolId> {
        let mut heard: Vec<_> = run.tools.open(self.id).into_iter().collect();
        let mut witnesses = Vec::new();
        for check in Check::of(self.shown().back_end).filter(|check| check.executes()) {
            let Ok(best) = run.tools.open(&ToolId::best(check)) else { continue };
            let named = ToolId::each(check, best.adapters.get(1..).unwrap_or_default());
            for id in [ToolId::best(check)].into_iter().chain(named) {
                if let Some(tool) = run.tools.open(&id).ok().filter(|tool| !heard.contains(tool)) {
                    heard.push(tool);
                    witnesses.push(id);
                }
            }
        }
        witnesses
    }
}

/// Relates the two sides value by value, so that no value that both get wrong hides another.
fn by_relation<'a>(
    baseline: Option<&'a WrongValues>,
    candidate: &'a WrongValues,
) -> BTreeMap<Relation, Vec<&'a WrongValue>> {
    let places: BTreeSet<_> =
        baseline.into_iter().chain([candidate]).flat_map(BTreeMap::keys).collect();
    let mut related = BTreeMap::<_, Vec<_>>::new();
    for place in places {
        let at = |side: &'a WrongValues| side.get(place).map_or(&[][..], std::slice::from_ref);
        let (relation, value) = relate(baseline.map(at), at(candidate), WrongValue::eq)[0];
        related.entry(relation).or_default().push(value);
    }
    related
}
