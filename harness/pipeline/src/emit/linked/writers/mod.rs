//! Drives the back ends of whichever crate the parent module calls `naga`.

pub mod hlsl;
pub mod msl;
pub mod spv;

use std::ptr;
use std::time::{Duration, Instant};

use self::naga::back::TaskDispatchLimits;
use self::naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use self::naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use self::naga::{Module, ShaderStage};
use naga_parity_protocol::Layout;
use naga_smith::WriterOptions;

use super::{import, naga};
use crate::emit::{Emission, Job, Refusal, Scope, Unit};
use crate::validate::causes;
use crate::{Target, panics};

/// One unit, in the types of this naga.
pub struct Task<'a> {
    module: &'a Module,
    info: &'a ModuleInfo,
    /// What the writer writes first.
    warm_up: Option<(&'a Module, &'a ModuleInfo)>,
    /// The module whose first fragment stage follows a vertex stage.
    linked: Option<&'a Module>,
    /// The entry point that the back end is told to write, as wgpu tells it.
    only: Option<(ShaderStage, String)>,
    layout: Option<&'a Layout>,
    options: &'a WriterOptions,
}

pub fn emit(job: &Job<'_>) -> Vec<Emission> {
    emit_units(job)
        .unwrap_or_else(|refusal| vec![Err(refusal); job.units.len() * job.targets.len()])
}

fn emit_units(job: &Job<'_>) -> Result<Vec<Emission>, Refusal> {
    let options = &job.case.options;
    let warm_up = job.case.warm_up.as_ref().map(|module| import(module, None)).transpose()?;
    let linked =
        options.hlsl.link_fragment_stage.then(|| import(&job.case.module, None)).transpose()?;
    let mut emissions = Vec::with_capacity(job.units.len() * job.targets.len());
    // A module with one entry point and no overrides serves all its units.
    for alike in job.units.chunk_by(|a, b| ptr::eq(&*a.module, &*b.module)) {
        let (module, info) = import(&alike[0].module, Some(&alike[0].info))?;
        for unit in alike {
            let warm_up = warm_up.as_ref().filter(|_| unit.scope == Scope::Reused);
            let task = Task {
                warm_up: warm_up.map(|(module, info)| (&**module, &**info)),
                linked: linked.as_ref().map(|(module, _)| &**module),
                ..Task::new(&module, &info, unit, options)
            };
            emissions.extend(job.targets.iter().map(|&target| task.write(target)));
        }
    }
    Ok(emissions)
}

/// How long each back end alone takes to write a unit, or `None` if it fails.
pub fn times(unit: &Unit<'_>, options: &WriterOptions) -> [Option<Duration>; 3] {
    let Ok((module, info)) = import(&unit.module, Some(&unit.info)) else { return [None; 3] };
    let task = Task::new(&module, &info, unit, options);
    Target::EMITTED.map(|target| {
        let start = Instant::now();
        task.write(target).ok().map(|_| start.elapsed())
    })
}

pub fn validate(module: &Module) -> Result<ModuleInfo, Refusal> {
    panics::catch(|| Validator::new(ValidationFlags::all(), Capabilities::all()).validate(module))
        .map_err(Refusal::Panic)?
        .map_err(|error| Refusal::Error(causes(error.as_inner())))
}

impl<'a> Task<'a> {
    /// `module` and `info` are the unit's, in the types of this naga.
    pub fn new(
        module: &'a Module,
        info: &'a ModuleInfo,
        unit: &'a Unit<'_>,
        options: &'a WriterOptions,
    ) -> Self {
        let only = matches!(unit.scope, Scope::EntryPoint(_)).then(|| &module.entry_points[0]);
        let only = only.map(|entry_point| (entry_point.stage, entry_point.name.clone()));
        Self {
            module,
            info,
            warm_up: None,
            linked: None,
            only,
            layout: unit.layout.as_ref(),
            options,
        }
    }

    fn write(&self, target: Target) -> Emission {
        let written = panics::catch(|| match target {
            Target::Spv => spv::write(self),
            Target::Hlsl => hlsl::write(self),
            Target::Msl => msl::write(self),
            other => Err(format!("{other} is not a back end")),
        });
        written.map_err(Refusal::Panic)?.map_err(Refusal::Error)
    }

    fn bounds_checks(&self) -> BoundsCheckPolicies {
        use ::naga::proc::BoundsCheckPolicy as Theirs;
        let policy = |policy| match policy {
            Theirs::Restrict => BoundsCheckPolicy::Restrict,
            Theirs::ReadZeroSkipWrite => BoundsCheckPolicy::ReadZeroSkipWrite,
            Theirs::Unchecked => BoundsCheckPolicy::Unchecked,
        };
        let policies = self.options.bounds_checks;
        BoundsCheckPolicies {
            index: policy(policies.index),
            buffer: policy(policies.buffer),
            image_load: policy(policies.image_load),
            binding_array: policy(policies.binding_array),
        }
    }

    fn task_dispatch_limits(&self) -> Option<TaskDispatchLimits> {
        self.options.task_dispatch_limits.map(|(per_axis, total)| TaskDispatchLimits {
            max_mesh_workgroups_per_dim: per_axis,
            max_mesh_workgroups_total: total,
        })
    }

    /// Gives the text that `write` adds for the module, after any warm-up.
    ///
    /// A text writer owns its output, so the warm-up's length comes from writing it alone.
    fn text_after_warm_up<R>(
        &self,
        write: impl Fn(&mut String, &[(&Module, &ModuleInfo)]) -> Result<R, String>,
    ) -> Result<(String, R), String> {
        let mut text = String::new();
        let main = (self.module, self.info);
        let Some(warm_up) = self.warm_up else {
            return write(&mut text, &[main]).map(|result| (text, result));
        };
        // A writer must also be fit for use after an error.
        let _ = write(&mut text, &[warm_up]);
        let start = std::mem::take(&mut text).len();
        let result = write(&mut text, &[warm_up, main])?;
        Ok((text.split_off(start), result))
    }
}

fn entry_point_names<E: ToString>(names: Vec<Result<String, E>>) -> Vec<Result<String, String>> {
    names.into_iter().map(|name| name.map_err(|error| error.to_string())).collect()
}

/// The result for the last module that a writer wrote.
fn last<R, E: ToString>(mut results: Vec<Result<R, E>>) -> Result<R, String> {
    results.pop().expect("a writer is given a module").map_err(|error| error.to_string())
}
