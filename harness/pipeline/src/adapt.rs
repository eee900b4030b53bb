//! Brings a case into a form that both emitters take.

use std::borrow::Cow;

use naga_parity_emitters::{Emitter, Reading, Refusal, Side};
use naga_parity_load::{self as load, Language, LoadError, Source, Subject, wgsl_view};
use naga_parity_support::{transcode, validate};

use crate::tools::Toolbox;
use crate::{Check, Settings, stages};

/// If WGSL cannot say the case, an emitter that needs WGSL skips it.
pub fn for_emitters<'a>(
    subject: &'a Subject,
    settings: &Settings,
    tools: &mut Toolbox,
) -> Cow<'a, Subject> {
    if subject.is_unread {
        return Cow::Borrowed(subject);
    }
    if let Some(read) = read_by_emitters(subject, settings, tools) {
        return read;
    }
    // naga 31's reading is the better judge of another naga's, unless the author or the fixes say otherwise.
    let Settings { baseline, candidate, .. } = settings;
    if candidate == baseline
        && (candidate.has_fixes() || candidate.has_front_ends() && !subject.expected.is_empty())
        && let Some(module) = read_text(subject, &**candidate)
    {
        return with_module(subject, &module);
    }
    let sides = [baseline, candidate];
    let reads_itself = |side: &Side| side.has_front_ends() && subject.glsl().is_some();
    if subject.wgsl().is_none()
        && !sides.iter().all(|side| reads_itself(side) || side.takes_ir(&subject.case.module))
        && let Ok(text) = wgsl_view(subject)
        && let source = (Source { language: Language::Wgsl, text })
        && let Ok(read_back) = load::source(source, "view", &mut |text| tools.assemble(text))
    {
        return Cow::Owned(read_back);
    }
    let mut subject = Cow::Borrowed(subject);
    if subject.case.warm_up.is_some() && !sides.iter().all(|side| side.reuses_writers()) {
        subject.to_mut().case.warm_up = None;
    }
    subject
}

/// The module that `naga` makes of the WGSL or GLSL of `subject`.
pub fn read_text(subject: &Subject, naga: &dyn Emitter) -> Option<naga::Module> {
    match subject.glsl() {
        Some((text, stage)) => naga.read_glsl(text, stage).ok(),
        None => naga.read_wgsl(subject.wgsl()?).ok(),
    }
}

/// What there is to judge of a shader that naga 31 does not read. That is nothing, unless its header,
/// a panic or another compiler says that naga may be wrong, or another front end does not refuse it.
pub fn unread(
    error: LoadError,
    settings: &Settings,
    tools: &mut Toolbox,
) -> Result<Subject, LoadError> {
    let Some(unread) = error.unread() else { return Err(error) };
    let (bare, source) = (unread.subject(None), &unread.source);
    let readers =
        [&settings.candidate, &settings.baseline].into_iter().filter(|side| side.has_front_ends());
    let words = spirv_for_emitters(&bare, settings, tools);
    let mut readings =
        readers.map(|side| stages::read(&**side, source, words.as_deref(), &bare.case.overrides));
    match readings.find(|it| !matches!(it, Ok(Reading::Refused { .. }) | Err(Refusal::Lacks(_)))) {
        Some(Ok(Reading::Accepted(Some(module))))
            if validate(&module).is_ok() && !unread.panicked =>
        {
            Ok(unread.subject(Some(*module)))
        }
        None if !unread.panicked && bare.claim.is_none() => {
            if stages::is_vouched_for(&bare, &settings.checks, tools) {
                Ok(bare)
            } else {
                Err(error)
            }
        }
        _ if settings
            .checks
            .iter()
            .any(|&it| it.reads_text() || matches!(it, Check::Tint | Check::Direct)) =>
        {
            Ok(bare)
        }
        // No check would look at it.
        _ => Err(error),
    }
}

/// The SPIR-V that `subject` was read from, if an emitter would read it itself.
pub fn spirv_for_emitters(
    subject: &Subject,
    settings: &Settings,
    tools: &mut Toolbox,
) -> Option<Vec<u32>> {
    let source = subject.source.as_ref().filter(|source| source.language == Language::Spvasm)?;
    let sides = [&settings.baseline, &settings.candidate];
    sides.iter().find(|side| side.has_front_ends())?;
    tools.assemble(&source.text).ok()
}

/// A SPIR-V file as the emitters take it, or `None` if one of them needs it as WGSL.
///
/// Where one naga stands on both sides, the interpreter gets the module that this naga reads.
fn read_by_emitters<'a>(
    subject: &'a Subject,
    settings: &Settings,
    tools: &mut Toolbox,
) -> Option<Cow<'a, Subject>> {
    let words = spirv_for_emitters(subject, settings, tools)?;
    let [baseline, candidate] = [&settings.baseline, &settings.candidate];
    if candidate != baseline {
        let mut emitters = [baseline, candidate].into_iter();
        let taken = emitters.all(|it| it.has_front_ends() || it.takes_ir(&subject.case.module));
        return taken.then_some(Cow::Borrowed(subject));
    }
    // Otherwise `emit` says why this naga does not read the file.
    let Ok(module) = candidate.read_spirv(&words, false) else {
        return Some(Cow::Borrowed(subject));
    };
    Some(with_module(subject, &module))
}

fn with_module<'a>(subject: &'a Subject, module: &naga::Module) -> Cow<'a, Subject> {
    let mut own = subject.clone();
    own.case.module = transcode(module);
    let fits = validate(&own.case.module).is_ok()
        && own.case.executed_stages() == subject.case.executed_stages();
    if fits { Cow::Owned(own) } else { Cow::Borrowed(subject) }
}
