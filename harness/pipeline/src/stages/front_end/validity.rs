//! The `validity` check: a valid shader is accepted, an invalid one is refused, and none makes naga panic.

use naga_parity_emitters::{Emitter, Overrides, Reading, Refusal};
use naga_parity_load::{self as load, Claim, Language, Source};
use naga_parity_spell::trials;
use naga_parity_support::{catch_panic, validate};

use super::probe::{Probe, compare_sides};
use super::{is_explored, seed_of};
use crate::Target;
use crate::stages::case_run::CaseRun;
use crate::stages::record::CheckRecord;

pub fn check(run: &mut CaseRun<'_>, record: &mut CheckRecord) -> Result<(), String> {
    let subject = run.subject;
    match &subject.source {
        Some(source) if subject.claim.is_some() || subject.is_unread => {
            own_text(run, record, source)
        }
        _ if !is_explored(subject) => Err("the shader has no `verdict:` line".into()),
        _ => {
            let judged = trials(seed_of(subject)).into_iter().map(|trial| {
                let probe = Probe {
                    text: &trial.text,
                    overrides: &trial.overrides,
                    claim: Some(&trial.claim),
                    examine: None,
                };
                compare_sides(run.settings, record, |naga| probe.put_to(naga))
            });
            judged.reduce(Result::or).expect("every seed has trials")
        }
    }
}

fn own_text(
    run: &mut CaseRun<'_>,
    record: &mut CheckRecord,
    source: &Source,
) -> Result<(), String> {
    let (subject, settings) = (run.subject, run.settings);
    record.target = Target::FrontEnd(source.language.front_end());
    let words = (source.language == Language::Spvasm).then(|| run.tools.assemble(&source.text));
    let words = words.transpose().map_err(|_| "the text could not be assembled")?;
    let overrides = &subject.case.overrides;
    let read = |naga: &dyn Emitter| read(naga, source, words.as_deref(), overrides);
    // What one side accepts, the other must not refuse.
    let sides = [&settings.baseline, &settings.candidate];
    let is_accepted =
        || sides.iter().any(|&side| matches!(read(&**side), Ok(Reading::Accepted(_))));
    let claim = subject.claim.clone().or_else(|| is_accepted().then_some(Claim::Accepted));
    if claim.is_none()
        && sides.iter().all(|&side| matches!(read(&**side), Ok(Reading::Refused { .. })))
    {
        return Err("the shader has no `verdict:` line".into());
    }
    let probe = Probe { text: &source.text, overrides, claim: claim.as_ref(), examine: None };
    compare_sides(settings, record, |naga| probe.judge(read(naga)))
}

/// What the front end and the validator of `naga` make of a user's shader. SPIR-V comes as `words`.
pub fn read(
    naga: &dyn Emitter,
    source: &Source,
    words: Option<&[u32]>,
    overrides: &Overrides,
) -> Result<Reading, Refusal> {
    let refused = |error| Reading::Refused { error, is_placed: true };
    let read = load::on_deep_stack(source.text.len(), || {
        let module = match (words, source.language.glsl_stage()) {
            (Some(words), _) => naga.read_spirv(words, false),
            (_, Some(stage)) => naga.read_glsl(&source.text, stage),
            _ => return Ok(naga.try_wgsl(&source.text, overrides)),
        };
        Ok(match module {
            Ok(module) => catch_panic(|| validate(&module).map(drop))
                .map(|valid| {
                    valid.map_or_else(refused, |()| Reading::Accepted(Some(Box::new(module))))
                })
                .map_err(Refusal::Panic),
            Err(Refusal::Error(error)) => Ok(refused(error)),
            Err(failure) => Err(failure),
        })
    });
    read.map_err(|error| Refusal::Lacks(error.to_string()))?
}
