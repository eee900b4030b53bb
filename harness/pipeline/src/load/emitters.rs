//! Brings a SPIR-V file to emitters that have front ends of their own.

use std::borrow::Cow;

use naga_parity_protocol::Request;

use crate::tools::Toolbox;
use crate::{Language, Settings, Subject, stored, validate};

/// The SPIR-V that `subject` was read from, if an emitter would read it itself.
pub fn spirv_for_emitters(
    subject: &Subject,
    settings: &Settings,
    tools: &mut Toolbox,
) -> Option<Vec<u32>> {
    let source = subject.source.as_ref().filter(|source| source.language == Language::Spvasm)?;
    let sides = [&settings.baseline, &settings.candidate];
    sides.iter().find(|side| side.emitter().has_front_ends())?;
    tools.spirv(&Request::Assemble(source.text.clone())).ok()
}

/// A SPIR-V file as the emitters take it, or `None` if one of them needs it as WGSL.
///
/// Where one naga stands on both sides, the interpreter gets the module that this naga reads.
pub fn read_by_emitters<'a>(
    subject: &'a Subject,
    settings: &Settings,
    tools: &mut Toolbox,
) -> Option<Cow<'a, Subject>> {
    let words = spirv_for_emitters(subject, settings, tools)?;
    let [baseline, candidate] = [&settings.baseline, &settings.candidate];
    if !candidate.is(baseline) {
        let mut emitters = [baseline, candidate].into_iter().map(|side| side.emitter());
        let taken = emitters.all(|it| it.has_front_ends() || it.takes_ir(&subject.case.module));
        return taken.then_some(Cow::Borrowed(subject));
    }
    // Otherwise `emit` says why this naga does not read the file.
    let Ok(module) = candidate.emitter().read_spirv(&words, false) else {
        return Some(Cow::Borrowed(subject));
    };
    let mut own = subject.clone();
    own.case.module = stored::transcode(&module);
    let fits = validate(&own.case.module).is_ok() && own.dispatched() == subject.dispatched();
    Some(if fits { Cow::Owned(own) } else { Cow::Borrowed(subject) })
}
