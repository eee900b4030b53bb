//! The `exec-` checks, and the part of `reference` that judges what they computed.

use naga_parity_protocol::{Answer, Failure, Outputs, Request, layout};

use super::pair::Pair;
use super::ruling::Ruling;
use super::trial::{NO_DISPATCH, Reference, Trial};
use super::{compile, failures};
use crate::blame::{Seen, Sides, Votes};
use crate::emit::{Scope, Written};
use crate::reference::Expected;
use crate::tools::Station;
use crate::{Check, Kind, Target, ValueDifference};

const EXECUTORS: [Check; 5] = [
    Check::ExecVulkan,
    Check::ExecDx12,
    Check::ExecMetal,
    Check::ExecHlslOnVulkan,
    Check::ExecMslOnCpu,
];

fn executors_of(target: Target) -> impl Iterator<Item = Check> {
    EXECUTORS.into_iter().filter(move |check| check.route().is_some_and(|(_, of)| of == target))
}

/// Says whether some execution gave what the case's author expects.
pub fn run(trial: &mut Trial<'_>, pairs: &[Pair<'_>]) -> bool {
    let mut met_expectations = false;
    for &target in trial.selection.targets {
        for check in executors_of(target).filter(|check| trial.selection.checks.contains(check)) {
            for station in Station::each(check, trial.selection.adapters) {
                met_expectations |=
                    trial.timed(check, |trial| run_at(trial, &station, target, pairs));
            }
        }
    }
    met_expectations
}

fn run_at(trial: &mut Trial<'_>, station: &Station, target: Target, pairs: &[Pair<'_>]) -> bool {
    let mut ruling = Ruling::new(station.check, target);
    let mut met_expectations = false;
    if compile::take_up(trial, &mut ruling, station, pairs) {
        let scope = trial.subject.dispatched().map(Scope::EntryPoint);
        let (dispatched, others): (Vec<_>, Vec<_>) = pairs
            .iter()
            .filter(|pair| pair.target == target)
            .partition(|pair| Some(pair.unit.scope) == scope);
        let mut executed = false;
        match (scope, dispatched.first()) {
            (None, _) => ruling.skip(NO_DISPATCH),
            (_, None) => ruling.skip("nothing was emitted"),
            (_, Some(pair)) => match fit_reference(trial, pair) {
                Err(reason) => ruling.skip(reason),
                Ok(expected) => {
                    met_expectations =
                        Run { station, pair, expected: &expected }.judge(trial, &mut ruling);
                    executed = true;
                }
            },
        }
        if station.check == Check::ExecMslOnCpu {
            let unexecuted = others.into_iter().chain(dispatched.into_iter().filter(|_| !executed));
            compile_on_stand_in(trial, &mut ruling, unexecuted);
        }
    }
    trial.conclude(ruling);
    met_expectations
}

/// The stand-in also compiles what it does not run. That can fail its check, but not pass it.
fn compile_on_stand_in<'a>(
    trial: &mut Trial<'_>,
    ruling: &mut Ruling,
    pairs: impl Iterator<Item = &'a Pair<'a>>,
) {
    let mut compiled = Ruling::new(ruling.check, ruling.target);
    compiled.tool.clone_from(&ruling.tool);
    for pair in pairs.filter(|pair| compile::is_worth_compiling(pair)) {
        compile::compile(trial, &mut compiled, pair);
    }
    ruling.absorb(compiled);
}

/// The interpreter runs first, and decides whether a device may see the case.
fn fit_reference(trial: &mut Trial<'_>, pair: &Pair<'_>) -> Reference {
    if let Some(reason) = &pair.unfit {
        return Err(reason.clone());
    }
    let layout = pair.unit.layout.as_ref().ok_or("the bindings are invented")?;
    let options = &trial.subject.case.options;
    let has_sampler =
        layout.bindings.iter().any(|binding| matches!(binding.kind, layout::Kind::Sampler { .. }));
    if pair.target == Target::Msl && has_sampler && options.msl.inline_samplers.is_some() {
        return Err("the samplers are declared in the source".into());
    }
    if pair.target == Target::Hlsl
        && !options.hlsl.special_constants
        && reads_workgroup_count(&pair.unit.module)
    {
        return Err("`num_workgroups` has no special constants to come from".into());
    }
    let expected = trial.reference(Some(pair.target))?;
    if !expected.safe_to_dispatch() {
        return Err("the case has undefined behaviour on this target".into());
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

/// One pair at one station.
struct Run<'a> {
    station: &'a Station,
    pair: &'a Pair<'a>,
    expected: &'a Expected,
}

impl Run<'_> {
    /// Executes both sides and judges the results. Says whether they are what the author expects.
    fn judge(&self, trial: &mut Trial<'_>, ruling: &mut Ruling) -> bool {
        let results = self.results(trial);
        let [Ok(baseline), Ok(candidate)] = &results else {
            let failures = results.each_ref().map(|result| result.as_ref().err());
            failures::judge(ruling, self.pair, failures, trial.explains(), || {
                self.votes(trial, &[])
            });
            return false;
        };
        let by = format!(
            "{} on {}",
            language(self.pair.target),
            ruling.tool.as_deref().unwrap_or_default()
        );
        let [baseline_errors, candidate_errors] =
            [baseline, candidate].map(|outputs| self.errors(trial, outputs, &by));
        let mut reference = Ruling::new(Check::Reference, ruling.target);
        reference.tool.clone_from(&ruling.tool);
        ruling.pass();
        reference.pass();

        match Sides::of(!baseline_errors.is_empty(), !candidate_errors.is_empty()) {
            None => {}
            Some(Sides::Both) => {
                let between =
                    self.expected.judge_pair(baseline, candidate, &format!("the candidate's {by}"));
                if !between.is_empty() {
                    self.mismatch(trial, ruling, Seen::WrongDifferently, between);
                }
                if trial.wants(Check::Reference) {
                    let votes = self.votes(trial, &baseline_errors);
                    self.mismatch(
                        trial,
                        &mut reference,
                        Seen::Misbehaved(Sides::Both, votes),
                        baseline_errors,
                    );
                }
            }
            Some(side) => {
                let errors =
                    if side == Sides::Baseline { baseline_errors } else { candidate_errors };
                self.mismatch(trial, ruling, Seen::Misbehaved(side, Votes::default()), errors);
                reference.fail_silently();
            }
        }
        trial.conclude(reference);
        let authored = &trial.subject.expected;
        !authored.is_empty()
            && self.expected.judge_outputs_against(authored, baseline, &by).is_empty()
    }

    /// What each side computes. In the tiers, a right result stands for both sides of a cleared pair.
    fn results(&self, trial: &mut Trial<'_>) -> [Result<Outputs, Failure>; 2] {
        let Pair { baseline, candidate, cleared, .. } = self.pair;
        let result = self.execute(trial, self.station, candidate);
        let is_right = || result.as_ref().is_ok_and(|got| self.errors(trial, got, "").is_empty());
        if baseline == candidate || *cleared && trial.is_rationed() && is_right() {
            return [result.clone(), result];
        }
        [self.execute(trial, self.station, baseline), result]
    }

    fn execute(
        &self,
        trial: &mut Trial<'_>,
        station: &Station,
        written: &Written,
    ) -> Result<Outputs, Failure> {
        let dispatch = trial.subject.case.dispatch.clone().unwrap_or_default();
        match trial
            .bench
            .tools
            .call(station, &Request::Execute(written.program(self.pair.unit), dispatch))?
        {
            Answer::Outputs(outputs) => Ok(outputs),
            _ => Err(Failure::Crash {
                error: "the worker did not answer with outputs".into(),
                log: String::new(),
            }),
        }
    }

    /// Where a result differs from the interpreter's, or from the author's words.
    fn errors(&self, trial: &Trial<'_>, outputs: &Outputs, by: &str) -> Vec<ValueDifference> {
        let errors = self.expected.judge(outputs, by);
        let authored = &trial.subject.expected;
        // If the IR rules out the author's words, that is not the back end's doing.
        if errors.is_empty() && self.expected.judge_expectations(authored).is_empty() {
            return self.expected.judge_outputs_against(authored, outputs, by);
        }
        errors
    }

    fn mismatch(
        &self,
        trial: &Trial<'_>,
        ruling: &mut Ruling,
        seen: Seen,
        values: Vec<ValueDifference>,
    ) {
        let route = (ruling.check == Check::Reference).then_some(self.station.check);
        let Some(finding) = ruling.fail(Kind::Mismatch, seen, values[0].to_string()) else {
            return;
        };
        finding.route = route;
        finding.evidence.values = values;
        if trial.explains() {
            self.pair.show_in(&mut finding.evidence);
        }
    }

    /// Gives the baseline's code to every other toolchain that takes it, selected or not.
    fn votes(&self, trial: &mut Trial<'_>, errors: &[ValueDifference]) -> Votes {
        let mut votes = Votes::default();
        for witness in self.witnesses(trial) {
            let Ok(outputs) = self.execute(trial, &witness, &self.pair.baseline) else { continue };
            let theirs = self.errors(trial, &outputs, "");
            votes.right += u32::from(theirs.is_empty());
            votes.repeated += u32::from(
                theirs.iter().any(|their| errors.iter().any(|our| our.path == their.path)),
            );
        }
        votes
    }

    fn witnesses(&self, trial: &mut Trial<'_>) -> Vec<Station> {
        let tools = &mut *trial.bench.tools;
        let mut heard: Vec<_> = tools.open(self.station).into_iter().collect();
        let mut witnesses = Vec::new();
        for check in executors_of(self.pair.target) {
            let Ok(best) = tools.open(&Station::best(check)) else { continue };
            let named = Station::each(check, best.adapters.get(1..).unwrap_or_default());
            for station in [Station::best(check)].into_iter().chain(named) {
                if let Some(tool) = tools.open(&station).ok().filter(|tool| !heard.contains(tool)) {
                    heard.push(tool);
                    witnesses.push(station);
                }
            }
        }
        witnesses
    }
}

fn language(target: Target) -> &'static str {
    match target {
        Target::Spv => "SPIR-V",
        Target::Hlsl => "HLSL",
        _ => "MSL",
    }
}
