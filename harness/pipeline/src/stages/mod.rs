//! The stages, in the order in which a case goes through them. None knows of a later one.

mod compile;
mod diff;
mod emit;
mod execute;
mod expect;
mod failures;
mod roundtrip;
mod trial;

use naga::valid::ModuleInfo;

use trial::Trial;
pub use trial::{Bench, Selection};

use crate::validate::{portable, validate_for};
use crate::{Check, InvalidCase, Subject, Verdict, panics, validate};

pub fn run(
    subject: &Subject,
    selection: Selection<'_>,
    bench: Bench<'_>,
) -> Result<Verdict, InvalidCase> {
    let (info, portable) = admit(subject)?;
    let mut trial = Trial::new(subject, &info, selection, bench);

    let units = emit::units(&mut trial);
    let mut pairs = trial.timed(Check::Emit, |trial| emit::run(trial, &units, portable));
    trial.timed(Check::Diff, |trial| diff::run(trial, &mut pairs));
    compile::run(&mut trial, &mut pairs);
    let met_expectations = execute::run(&mut trial, &pairs);
    trial.timed(Check::Reference, |trial| expect::run(trial, met_expectations));
    trial.timed(Check::Roundtrip, roundtrip::run);
    Ok(trial.finish())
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
