//! Drives the back ends of whichever crate the parent module calls `naga`.

pub mod hlsl;
pub mod msl;
pub mod spv;
pub mod task;

use std::ptr;
use std::time::{Duration, Instant};

use self::naga::Module;
use self::naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga_case::WriterOptions;
use naga_parity_support::{catch_panic, causes};

use super::{glsl, import, naga};
use crate::{BackEnd, Emission, EmitRequest, Refusal, Scope, Unit};
use task::Task;

pub fn emit(request: &EmitRequest<'_>) -> Vec<Emission> {
    emit_units(request)
        .unwrap_or_else(|refusal| vec![Err(refusal); request.units.len() * request.back_ends.len()])
}

fn emit_units(request: &EmitRequest<'_>) -> Result<Vec<Emission>, Refusal> {
    let options = &request.case.options;
    let warm_up = request.case.warm_up.as_ref().map(|module| import(module, None)).transpose()?;
    let links = request.units.iter().any(|unit| unit.scope.linked_stage(request.case).is_some());
    let whole = links.then(|| import(&request.case.module, None)).transpose()?;
    let mut emissions = Vec::with_capacity(request.units.len() * request.back_ends.len());
    // A module with one entry point and no overrides serves all its units.
    for alike in request.units.chunk_by(|a, b| ptr::eq(&*a.module, &*b.module)) {
        let (module, info) = import(&alike[0].module, Some(&alike[0].info))?;
        for unit in alike {
            let warm_up = warm_up.as_ref().filter(|_| unit.scope == Scope::Reused);
            let task = Task {
                warm_up: warm_up.map(|(module, info)| (&**module, &**info)),
                linked: whole.as_ref().map(|it| &*it.0).zip(unit.scope.linked_stage(request.case)),
                ..Task::new(&module, &info, unit, options)
            };
            emissions.extend(request.back_ends.iter().map(|&back_end| write(&task, back_end)));
        }
    }
    Ok(emissions)
}

/// How long each back end alone takes to write a unit, or `None` if it fails.
pub fn times(unit: &Unit<'_>, options: &WriterOptions) -> Vec<Option<Duration>> {
    let Ok((module, info)) = import(&unit.module, Some(&unit.info)) else { return Vec::new() };
    let task = Task::new(&module, &info, unit, options);
    let time = |&back_end| {
        let start = Instant::now();
        write(&task, back_end).ok().map(|_| start.elapsed())
    };
    BackEnd::ALL.iter().map(time).collect()
}

pub fn validate(module: &Module) -> Result<ModuleInfo, Refusal> {
    catch_panic(|| Validator::new(ValidationFlags::all(), Capabilities::all()).validate(module))
        .map_err(Refusal::Panic)?
        .map_err(|error| Refusal::Error(causes(error.as_inner())))
}

pub fn write(task: &Task<'_>, back_end: BackEnd) -> Emission {
    let written = catch_panic(|| match back_end {
        BackEnd::Spv => spv::write(task),
        BackEnd::Hlsl => hlsl::write(task),
        BackEnd::Msl => msl::write(task),
        BackEnd::Glsl => glsl::write(task),
    });
    written.map_err(Refusal::Panic)?.map_err(Refusal::Error)
}
