//! What the drivers of the back ends share.

use self::naga::back::TaskDispatchLimits;
use self::naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use self::naga::valid::ModuleInfo;
use self::naga::{Module, ShaderStage};
use naga_case::WriterOptions;
use naga_parity_protocol::Layout;

use super::naga;
use crate::{Scope, Unit};

/// One unit, in the types of this naga.
pub struct Task<'a> {
    pub module: &'a Module,
    pub info: &'a ModuleInfo,
    /// What the writer writes first.
    pub warm_up: Option<(&'a Module, &'a ModuleInfo)>,
    /// The fragment stage that follows a vertex stage: its module, and its index there.
    pub linked: Option<(&'a Module, usize)>,
    /// The entry point that the back end is told to write, as wgpu tells it.
    pub only: Option<(ShaderStage, String)>,
    pub layout: Option<&'a Layout>,
    pub options: &'a WriterOptions,
    /// The same in the types of naga 31.
    pub unit: &'a Unit<'a>,
}

impl<'a> Task<'a> {
    /// `module` and `info` are the unit's, in the types of this naga.
    pub fn new(
        module: &'a Module,
        info: &'a ModuleInfo,
        unit: &'a Unit<'a>,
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
            unit,
        }
    }

    pub fn bounds_checks(&self) -> BoundsCheckPolicies {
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

    pub fn task_dispatch_limits(&self) -> Option<TaskDispatchLimits> {
        self.options.task_dispatch_limits.map(|(per_axis, total)| TaskDispatchLimits {
            max_mesh_workgroups_per_dim: per_axis,
            max_mesh_workgroups_total: total,
        })
    }

    /// Gives the text that `write` adds for the module, after any warm-up.
    ///
    /// A text writer owns its output, so the warm-up's length comes from writing it alone.
    pub fn text_after_warm_up<R>(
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

pub fn entry_point_names<E: ToString>(
    names: Vec<Result<String, E>>,
) -> Vec<Result<String, String>> {
    names.into_iter().map(|name| name.map_err(|error| error.to_string())).collect()
}

/// The result for the last module that a writer wrote.
pub fn last<R, E: ToString>(mut results: Vec<Result<R, E>>) -> Result<R, String> {
    results.pop().expect("a writer is given a module").map_err(|error| error.to_string())
}
