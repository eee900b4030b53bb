//! naga with the series of fixes, from its front ends on.

use std::borrow::Cow;

use naga_fixed::back::pipeline_constants::process_overrides;
use naga_fixed::back::wgsl;
use naga_fixed::valid::ModuleInfo;
use naga_fixed::{self as naga, Module, front};
use naga_parity_support::{catch_panic, causes, transcode};

use crate::{Emission, EmitRequest, Emitter, Overrides, Reading, Refusal, Scope};
use writers::task::Task;

#[expect(clippy::duplicate_mod, reason = "the same calls, against another naga")]
#[path = "glsl.rs"]
mod glsl;
#[expect(clippy::duplicate_mod, reason = "the same calls, against another naga")]
#[expect(dead_code, reason = "this naga applies the overrides itself")]
#[path = "writers/mod.rs"]
mod writers;

#[expect(clippy::duplicate_mod, reason = "the same calls, against another naga")]
#[path = "front_end.rs"]
mod front_end;

/// A valid module.
type Valid<'a> = (Cow<'a, Module>, Cow<'a, ModuleInfo>);

/// The IR of the two is the same, so a module crosses as bytes.
fn import<'a>(
    module: &::naga::Module,
    _: Option<&::naga::valid::ModuleInfo>,
) -> Result<Valid<'a>, Refusal> {
    validated(transcode(module))
}

fn validated<'a>(module: Module) -> Result<Valid<'a>, Refusal> {
    let info = writers::validate(&module)?;
    Ok((Cow::Owned(module), Cow::Owned(info)))
}

fn guarded<T>(work: impl FnOnce() -> Result<T, String>) -> Result<T, Refusal> {
    catch_panic(work).map_err(Refusal::Panic)?.map_err(Refusal::Error)
}

fn with_overrides<'a>(
    (module, info): &'a Valid<'_>,
    case: &naga_case::Case,
    scope: Scope,
) -> Result<Valid<'a>, Refusal> {
    let only = scope.entry_point().and_then(|index| module.entry_points.get(index));
    let only = only.map(|entry| (entry.stage, entry.name.as_str()));
    let values = case.overrides.clone().into_iter().collect();
    guarded(|| process_overrides(module, info, only, &values).map_err(|error| causes(&error)))
}

/// naga with the series of fixes.
pub struct Fixed;

impl Fixed {
    /// One part of a case with its overrides applied, in naga 31's types.
    pub fn apply_overrides(
        case: &naga_case::Case,
        scope: Scope,
    ) -> Result<::naga::Module, Refusal> {
        with_overrides(&import(&case.module, None)?, case, scope).map(|it| transcode(&it.0))
    }

    fn emit_units(&self, request: &EmitRequest<'_>) -> Result<Vec<Emission>, Refusal> {
        let EmitRequest { case, units, back_ends, .. } = *request;
        let whole = match (request.wgsl, request.spirv, request.glsl) {
            (Some(text), ..) => import(&self.read_wgsl(text)?, None)?,
            (_, Some(words), _) => import(&self.read_spirv(words, true)?, None)?,
            (.., Some((text, stage))) => import(&self.read_glsl(text, stage)?, None)?,
            (None, None, None) => import(&case.module, None)?,
        };
        let warm_up = case.warm_up.as_ref().map(|module| import(module, None));
        let mut emissions = Vec::new();
        for unit in units {
            let processed = with_overrides(&whole, case, unit.scope);
            let warm_up = warm_up.as_ref().filter(|_| unit.scope == Scope::Reused);
            emissions.extend(back_ends.iter().map(|&back_end| {
                let (module, info) = processed.as_ref().map_err(Refusal::clone)?;
                let warm_up = warm_up.map(Result::as_ref).transpose().map_err(Refusal::clone)?;
                let task = Task {
                    warm_up: warm_up.map(|(module, info)| (&**module, &**info)),
                    linked: unit.scope.linked_stage(case).map(|index| (&*whole.0, index)),
                    ..Task::new(module, info, unit, &case.options)
                };
                writers::write(&task, back_end)
            }));
        }
        Ok(emissions)
    }
}

impl Emitter for Fixed {
    fn name(&self) -> String {
        "fixed".into()
    }

    fn has_front_ends(&self) -> bool {
        true
    }

    fn has_fixes(&self) -> bool {
        true
    }

    fn read_wgsl(&self, text: &str) -> Result<::naga::Module, Refusal> {
        let parse = || front::wgsl::parse_str(text).map_err(|error| error.message().to_owned());
        guarded(parse).map(|module| transcode(&module))
    }

    fn try_wgsl(&self, text: &str, overrides: &Overrides) -> Result<Reading, Refusal> {
        front_end::try_wgsl(text, overrides, |module| transcode(&module))
    }

    fn read_spirv(&self, words: &[u32], _exact: bool) -> Result<::naga::Module, Refusal> {
        let parse =
            || front::spv::Frontend::new(words.iter().copied(), &Default::default()).parse();
        guarded(|| parse().map_err(|error| causes(&error))).map(|module| transcode(&module))
    }

    fn read_glsl(&self, text: &str, stage: naga::ShaderStage) -> Result<::naga::Module, Refusal> {
        let parse = || front::glsl::Frontend::default().parse(&stage.into(), text);
        guarded(|| parse().map_err(|all| all.errors[0].to_string())).map(|it| transcode(&it))
    }

    fn write_wgsl(
        &self,
        module: &::naga::Module,
        _: &::naga::valid::ModuleInfo,
    ) -> Result<String, Refusal> {
        let (module, info) = import(module, None)?;
        guarded(|| {
            wgsl::write_string(&module, &info, wgsl::WriterFlags::empty())
                .map_err(|it| it.to_string())
        })
    }

    fn emit(&self, request: &EmitRequest<'_>) -> Vec<Emission> {
        let count = request.units.len() * request.back_ends.len();
        self.emit_units(request).unwrap_or_else(|refusal| vec![Err(refusal); count])
    }
}
