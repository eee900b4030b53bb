//! IR to SPIR-V, through spirv-opt, and back through naga's SPIR-V front end.

use naga_parity_diff::{Output, to_text};
use naga_parity_protocol::{Code, Failure, Request};
use naga_smith::{Case, SpvOptions, WriterOptions};

use super::{Lost, Returned, listed};
use crate::emit::{Scope, Unit, emit_one};
use crate::stages::trial::{NO_DISPATCH, Trial};
use crate::validate::causes;
use crate::{EmitterSpec, Kind, Target, load, panics};

/// Parts of the errors by which the front end says what it does not read, and the reason to skip.
const UNREAD: &[(&str, &str)] = &[
    ("unsupported capability", "the SPIR-V front end lacks a capability"),
    ("unsupported extension", "the SPIR-V front end lacks an extension"),
    ("unsupported instruction", "the SPIR-V front end lacks an instruction"),
    ("unsupported ext inst", "the SPIR-V front end lacks an extended instruction"),
    ("unsupported builtIn", "the SPIR-V front end lacks a built-in value"),
];

pub fn trip(trial: &mut Trial<'_>) -> Result<Returned, Lost> {
    let original = &trial.subject.case;
    let index = trial.subject.dispatched().ok_or_else(|| Lost::Skipped(NO_DISPATCH.into()))?;
    let words = write(trial, index).ok_or_else(|| Lost::Skipped("no SPIR-V was emitted".into()))?;

    // An option picks the passes, so that they stay the same while the module is reduced.
    let passes = original.options.spv.version.1;
    let optimized = trial.bench.tools.spirv(&Request::Optimize(words, passes)).map_err(
        |failure| match failure {
            Failure::Skipped(reason) => Lost::Skipped(reason),
            // `spirv-val` reports what is wrong with such code.
            Failure::Invalid { .. } => {
                Lost::Skipped("spirv-opt refused the code as invalid".into())
            }
            _ => Lost::Skipped("spirv-opt failed on the code".into()),
        },
    )?;

    let text = trial.explains().then(|| to_text(Output::Spirv(&optimized)));
    let module = panics::catch(|| load::parse_spirv(&optimized))
        .map_err(|panic| Lost::Failed(Kind::Panic, panic, text.clone()))?;
    let module = module.map_err(|error| {
        let error = causes(&error);
        listed(UNREAD, &error).unwrap_or_else(|| {
            Lost::Failed(
                Kind::Invalid,
                format!("naga cannot read valid SPIR-V: {error}"),
                text.clone(),
            )
        })
    })?;
    let case = Case {
        module,
        options: original.options.clone(),
        dispatch: original.dispatch.clone(),
        ..Case::default()
    };
    Ok(Returned { case, text })
}

/// Writes the entry point with the shader's own binding numbers, so that the inputs still fit.
fn write(trial: &Trial<'_>, index: usize) -> Option<Vec<u32>> {
    let original = &trial.subject.case;
    let spv = SpvOptions { version: (1, 3), ..SpvOptions::default() };
    let options = WriterOptions { spv, fake_missing_bindings: true, ..original.options.clone() };
    let case = Case { options, warm_up: None, ..original.clone() };
    let unit = Unit::new(&case, trial.info, Scope::EntryPoint(index)).ok()?;
    match emit_one(EmitterSpec::Legacy.emitter(), &case, &unit, Target::Spv).ok()?.code {
        Code::Spirv(words) => Some(words),
        _ => None,
    }
}
