//! Holds what each side reads in a shader to what a toolchain without naga computes from it.

use naga_case::Case;
use naga_parity_emitters::{Emitter, Reading};
use naga_parity_protocol::{Answer, Failure, Outputs};
use naga_parity_support::validate;

use super::probe::compare_sides;
use super::validity::read;
use crate::blame::{Cause, Votes};
use crate::reference::{self, Expected, Promise};
use crate::stages::case_run::{CaseRun, NOTHING_SPECIFIED};
use crate::stages::record::{CheckRecord, Fault};
use crate::tools::Toolbox;

/// Runs the shader on the driver with this index.
pub type Execute<'a> = &'a dyn Fn(&mut Toolbox, usize) -> Result<Answer, Failure>;

/// What the interpreter expects of `case`, if that may run and has a result.
pub fn expected_of(case: &Case, promise: Promise) -> Result<Expected, String> {
    let info = validate(&case.module).map_err(|_| "naga 31 finds the module invalid")?;
    let expected = reference::interpret(case, &info, promise).map_err(|why| why.skip_reason())?;
    match expected.undefined_behaviour() {
        Some(cause) => {
            Err(format!("the case has undefined behaviour without naga's checks: {cause}"))
        }
        None if !expected.specifies_result(&[]) => Err(NOTHING_SPECIFIED.into()),
        None => Ok(expected),
    }
}

/// The results of the first driver and, unless that agrees with `expected`, of a second.
pub fn results(
    tools: &mut Toolbox,
    expected: &Expected,
    execute: Execute<'_>,
) -> Result<Vec<Outputs>, String> {
    let (mut results, mut reason) = (Vec::new(), None);
    for driver in 0..2 {
        match execute(tools, driver) {
            Ok(Answer::Outputs(outputs)) if expected.wrong_values(&[], &outputs).is_empty() => {
                return Ok(vec![outputs]);
            }
            Ok(Answer::Outputs(outputs)) => results.push(outputs),
            Err(Failure::Skipped(why)) => _ = reason.get_or_insert(why),
            _ => _ = reason.get_or_insert("the driver failed on the shader".into()),
        }
    }
    reason.filter(|_| results.is_empty()).map_or(Ok(results), Err)
}

/// A fault, unless some driver agrees with `expected`. Two that do not are enough to blame naga.
pub fn disagreement(expected: &Expected, results: &[Outputs], by: &str) -> Option<Fault> {
    let wrong: Vec<_> = results.iter().map(|outputs| expected.wrong_values(&[], outputs)).collect();
    let repeated = wrong.iter().skip(1).filter(|&other| *other == wrong[0]).count() as u32;
    let first = wrong.first().filter(|_| wrong.iter().all(|values| !values.is_empty()))?;
    Fault::mismatch(
        expected.describe(first.values(), by),
        Cause::Open(Votes { right: 0, repeated }),
    )
}

/// Judges both sides' readings of a user's kernel. An error is a reason to skip.
pub fn judge_readings(
    run: &mut CaseRun<'_>,
    record: &mut CheckRecord,
    (words, promise, by): (Option<&[u32]>, Promise, &str),
    execute: Execute<'_>,
) -> Result<(), String> {
    let (subject, own) = (run.subject, expected_of(&run.subject.case, promise)?);
    let results = results(run.tools, &own, execute)?;
    let source = subject.source.as_ref().ok_or("the case has no source")?;
    let as_read_by = |naga: &dyn Emitter| match read(naga, source, words, &subject.case.overrides) {
        Ok(Reading::Accepted(Some(module))) => {
            expected_of(&Case { module: *module, ..subject.case.clone() }, promise)
        }
        _ => Err("the front end gives no module".to_owned()),
    };
    compare_sides(run.settings, record, |naga| {
        let expected = as_read_by(naga)?;
        // If the author agrees with naga, it is the witness that is wrong.
        let is_confirmed = !subject.expected.is_empty()
            && expected.judge_expectations(&subject.expected).is_empty();
        let fault = disagreement(&expected, &results, by);
        Ok(fault.map(|it| Fault {
            cause: if is_confirmed { Cause::ToolLimit } else { it.cause },
            ..it
        }))
    })
}
