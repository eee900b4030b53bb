//! The stages, in the order in which a case goes through them. None knows of a later one.

mod compile;
mod diff;
mod dxil;
mod emit;
mod execute;
mod expect;
mod failures;
mod pair;
mod roundtrip;
mod ruling;
mod trial;

use naga::valid::ModuleInfo;

use pair::Pair;
use ruling::Ruling;
use trial::Trial;
pub use trial::{Bench, Selection};

use crate::emit::{Scope, Unit};
use crate::validate::{portable, validate_for};
use crate::{Check, InvalidCase, Subject, Verdict, panics, validate};

pub fn run(
    subject: &Subject,
    selection: Selection<'_>,
    bench: Bench<'_>,
) -> Result<Verdict, InvalidCase> {
    let (info, portable) = admit(subject)?;
    let mut trial = Trial::new(subject, &info, selection, bench);

    let sides = [&trial.bench.settings.baseline, &trial.bench.settings.candidate];
    let whole = sides.iter().all(|side| side.emitter().writes_whole_modules());
    // Most cases of a campaign need only the scopes that do not overlap.
    let (later, first): (Vec<_>, Vec<_>) = Scope::all(&subject.case)
        .filter(|scope| whole || matches!(scope, Scope::EntryPoint(_)))
        .partition(|scope| whole && trial.is_rationed() && scope.overlaps(&subject.case));
    let mut texts = TextChecks::new(&trial, portable);
    let first = emit::units(&mut trial, &first);
    let mut pairs = texts.run(&mut trial, &first);
    emit::take_census(&mut trial, &pairs);
    trial.draw_sample();
    let goes_on = trial.writes_every_scope() || pairs.iter().any(Pair::is_in_doubt);
    let later = emit::units(&mut trial, if goes_on && !first.is_empty() { &later } else { &[] });
    pairs.extend(texts.run(&mut trial, &later));
    texts.conclude(&mut trial);

    compile::run(&mut trial, &mut pairs);
    let met_expectations = execute::run(&mut trial, &pairs);
    trial.timed(Check::Reference, |trial| expect::run(trial, met_expectations));
    trial.timed(Check::Roundtrip, roundtrip::run);
    Ok(trial.finish())
}

/// The rulings of `emit` and `diff` for each target, which stay open until every unit is written.
struct TextChecks {
    emit: Vec<Ruling>,
    diff: Vec<Ruling>,
    portable: bool,
}

impl TextChecks {
    fn new(trial: &Trial<'_>, portable: bool) -> Self {
        let targets = trial.selection.targets.iter();
        let rulings = |check| targets.clone().map(|&target| Ruling::new(check, target)).collect();
        Self { emit: rulings(Check::Emit), diff: rulings(Check::Diff), portable }
    }

    fn run<'a>(&mut self, trial: &mut Trial<'_>, units: &'a [Unit<'a>]) -> Vec<Pair<'a>> {
        if units.is_empty() {
            return Vec::new();
        }
        let mut pairs = trial
            .timed(Check::Emit, |trial| emit::run(trial, &mut self.emit, units, self.portable));
        dxil::lower(trial, &mut pairs);
        trial.timed(Check::Diff, |trial| diff::run(trial, &mut self.diff, &mut pairs));
        pairs
    }

    fn conclude(self, trial: &mut Trial<'_>) {
        self.emit.into_iter().chain(self.diff).for_each(|ruling| trial.conclude(ruling));
    }
}

/// Validates a case, and says whether it needs only what every back end supports.
fn admit(subject: &Subject) -> Result<(ModuleInfo, bool), InvalidCase> {
    let case = &subject.case;
    if let Some(warm_up) = &case.warm_up {
        validate(warm_up).map_err(|error| InvalidCase(format!("its warm-up module: {error}")))?;
    }
    if case.dispatch.is_some() && subject.dispatched().is_none() {
        return Err(InvalidCase("its dispatch names no compute entry point".into()));
    }
    match panics::catch(|| validate_for(&case.module, portable())) {
        Ok(Ok(info)) => Ok((info, case.warm_up.is_none())),
        _ => Ok((validate(&case.module).map_err(InvalidCase)?, false)),
    }
}
