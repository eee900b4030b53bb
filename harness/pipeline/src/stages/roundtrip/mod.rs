//! The `roundtrip` check: a module means the same after a trip through one of naga's front ends.

mod detours;
mod spirv;
mod wgsl;

use std::collections::BTreeSet;

use naga::valid::ModuleInfo;

use super::ruling::{Ruling, alike};
use super::trial::{Bench, NOT_SAMPLED, Selection, Trial, no_reference};
use crate::blame::{Seen, Sides};
use crate::reference::{self, NoReference};
use crate::{
    Check, Emitter, EmitterSpec, Finding, Kind, Settings, Subject, Target, ValueDifference,
    validate,
};
use detours::Detours;

/// A case that came back, and the text that it travelled as.
struct Returned {
    subject: Subject,
    text: Option<String>,
}

/// Why a trip did not end well.
enum Lost {
    /// For a reason on a written list.
    Skipped(String),
    /// For a fault in naga.
    Failed(Failure),
}

struct Failure {
    kind: Kind,
    message: String,
    /// What the case travelled as.
    text: Option<String>,
    values: Vec<ValueDifference>,
}

impl Lost {
    fn failed(kind: Kind, message: String, text: Option<String>) -> Self {
        Self::Failed(Failure { kind, message, text, values: Vec::new() })
    }
}

impl Failure {
    fn is_like(&self, other: &Self) -> bool {
        self.kind == other.kind && alike(&self.message, &other.message)
    }

    fn record(self, ruling: &mut Ruling, sides: Sides) {
        let name = format!("roundtrip-{}", ruling.target);
        if let Some(finding) = ruling.fail(self.kind, Seen::Broken(sides), self.message) {
            finding.evidence.logs.extend(self.text.map(|text| (name, text)));
            finding.evidence.values = self.values;
        }
    }
}

/// A way out of the IR and back in.
trait Trip: Sized {
    const TARGET: Target;

    /// Does the part that no detour changes.
    fn prepare(trial: &mut Trial<'_>) -> Result<Self, Lost>;

    /// `reader` is the emitter whose front end is on trial.
    fn travel(
        &self,
        trial: &Trial<'_>,
        reader: &dyn Emitter,
        detours: &mut Detours,
    ) -> Result<Returned, Lost>;
}

pub fn run(trial: &mut Trial<'_>) {
    if trial.wants(Check::Roundtrip) {
        rule::<wgsl::ThroughWgsl>(trial);
        rule::<spirv::ThroughSpirv>(trial);
    }
}

fn rule<T: Trip>(trial: &mut Trial<'_>) {
    let mut ruling = Ruling::new(Check::Roundtrip, T::TARGET);
    let sampled = trial.samples(Check::Roundtrip);
    match if sampled { T::prepare(trial) } else { Err(Lost::Skipped(NOT_SAMPLED.into())) } {
        Ok(trip) => judge_sides(trial, &trip, &mut ruling),
        Err(Lost::Skipped(reason)) => ruling.skip(reason),
        Err(Lost::Failed(failure)) => failure.record(&mut ruling, Sides::Both),
    }
    trial.conclude(ruling);
}

/// Makes the trip once for each front end that the two sides have.
fn judge_sides<T: Trip>(trial: &mut Trial<'_>, trip: &T, ruling: &mut Ruling) {
    let Settings { baseline, candidate, .. } = trial.bench.settings;
    let shared = T::TARGET != Target::SpvIn
        || candidate.is(baseline)
        || !(baseline.emitter().has_front_ends() || candidate.emitter().has_front_ends());
    let mut failures_of = |side: &EmitterSpec| match judge(trial, trip, side.emitter(), ruling) {
        Ok(failures) => Ok(failures),
        Err(Lost::Failed(failure)) => Ok(vec![failure]),
        Err(Lost::Skipped(reason)) => Err(reason),
    };
    let both = failures_of(candidate)
        .and_then(|own| Ok(((!shared).then(|| failures_of(baseline)).transpose()?, own)));
    // A fault of one side can be blamed only if the other made the trip too.
    let (mut of_baseline, of_candidate) = match both {
        Ok((of_baseline, of_candidate)) => (of_baseline.unwrap_or_default(), of_candidate),
        Err(reason) => return ruling.skip(reason),
    };
    ruling.pass();
    for failure in of_candidate {
        let common = of_baseline.extract_if(.., |other| other.is_like(&failure)).count() > 0;
        failure.record(ruling, if shared || common { Sides::Both } else { Sides::Candidate });
    }
    of_baseline.into_iter().for_each(|failure| failure.record(ruling, Sides::Baseline));
}

/// Makes the trip with every detour, and gives the failures that come of leaving one out.
fn judge<T: Trip>(
    trial: &mut Trial<'_>,
    trip: &T,
    reader: &dyn Emitter,
    ruling: &mut Ruling,
) -> Result<Vec<Failure>, Lost> {
    let mut detours = Detours::default();
    let returned = trip.travel(trial, reader, &mut detours)?;
    let info = returned.validate()?;
    if T::TARGET == Target::SpvIn {
        ruling.adopt(emit_again(trial, &returned.subject));
    }
    returned.compare(trial, &info, T::TARGET)?;

    let mut failures = Vec::new();
    for name in detours.taken() {
        let direct = trip
            .travel(trial, reader, &mut Detours::without(name))
            .and_then(|returned| returned.compare(trial, &returned.validate()?, T::TARGET));
        if let Err(Lost::Failed(mut failure)) = direct {
            failure.message += &format!(" (only without the detour `{name}`)");
            failures.push(failure);
        }
    }
    Ok(failures)
}

impl Returned {
    fn failed(&self, kind: Kind, message: String) -> Lost {
        Lost::failed(kind, message, self.text.clone())
    }

    fn validate(&self) -> Result<ModuleInfo, Lost> {
        validate(&self.subject.case.module).map_err(|error| {
            self.failed(Kind::Invalid, format!("the module that came back is invalid: {error}"))
        })
    }

    /// Compares what the interpreter makes of the case before the trip and after it.
    fn compare(&self, trial: &mut Trial<'_>, info: &ModuleInfo, via: Target) -> Result<(), Lost> {
        if self.subject.case.dispatch.is_none() {
            return Ok(());
        }
        let before = trial.reference(None).map_err(Lost::Skipped)?;
        if !before.safe_to_dispatch() {
            return Err(Lost::Skipped("the case has undefined behaviour".into()));
        }
        let by = format!("the module that came back through {via}");
        let after =
            reference::interpret(&self.subject.case, info, None).map_err(|why| match why {
                NoReference::OutOfFuel => self.failed(Kind::Mismatch, format!("{by} does not end")),
                NoReference::Malformed(why) => {
                    self.failed(Kind::Mismatch, format!("{by} does not fit the inputs: {why}"))
                }
                NoReference::Unsupported(_) => Lost::Skipped(no_reference(&why)),
            })?;
        let values = before.judge_round_trip(&after, &by);
        let Some(message) = values.first().map(ToString::to_string) else { return Ok(()) };
        Err(Lost::Failed(Failure {
            kind: Kind::Mismatch,
            message,
            text: self.text.clone(),
            values,
        }))
    }
}

/// The SPIR-V front end makes shapes that the generator does not, so both emitters get them too.
fn emit_again(trial: &mut Trial<'_>, subject: &Subject) -> Vec<Finding> {
    let fast = BTreeSet::from([Check::Emit, Check::Diff, Check::SpirvVal]);
    let selection = Selection { checks: &(&fast & trial.selection.checks), ..trial.selection };
    let Bench { settings, tools, ledger } = &mut trial.bench;
    let verdict = super::run(subject, selection, Bench { settings, tools, ledger });
    let mut findings = verdict.map(|verdict| verdict.findings).unwrap_or_default();
    findings.retain(|new| {
        !trial
            .verdict
            .findings
            .iter()
            .any(|old| old.blame == new.blame && alike(&old.message, &new.message))
    });
    for finding in &mut findings {
        finding.route = Some(Check::Roundtrip);
    }
    findings
}
