//! A module and a dispatch, made ready to run any number of times.

mod constants;
mod globals;

pub use globals::Bound;

use std::cell::RefCell;

use naga::valid::{FunctionInfo, ModuleInfo};
use naga::{EntryPoint, Module, ShaderStage};

use crate::error::{Error, Result};
use crate::invocation::QUAD;
use crate::limits::Meter;
use crate::memory::Region;
use crate::value::Sizes;
use crate::{Dispatch, Options, Trace};
use constants::Constants;

/// More invocations than any device has in a workgroup.
const MAX_WIDTH: u64 = 1 << 14;

#[derive(Debug)]
pub struct Program<'a> {
    pub module: &'a Module,
    pub module_info: &'a ModuleInfo,
    pub entry_point: &'a EntryPoint,
    pub info: &'a FunctionInfo,
    pub options: &'a Options,
    pub sizes: Sizes<'a>,
    pub constants: Constants,
    pub workgroups: [u32; 3],
    pub workgroup_size: [u32; 3],
    /// The number of invocations in a workgroup.
    pub width: usize,
    /// For each global: how it starts, and the resource behind it.
    pub regions: Vec<Region>,
    pub bound: Vec<Bound<'a>>,
    pub trace: Option<&'a RefCell<Trace>>,
}

impl<'a> Program<'a> {
    pub fn new(
        module: &'a Module,
        module_info: &'a ModuleInfo,
        (stage, name): (ShaderStage, &str),
        dispatch: &Dispatch<'a>,
        options: &'a Options,
        meter: &mut Meter,
    ) -> Result<Self> {
        let wanted = |it: &EntryPoint| it.name == name && it.stage == stage;
        let Some(index) = module.entry_points.iter().position(wanted) else {
            let stage = format!("{stage:?}").to_lowercase();
            return Err(Error::Malformed(format!(
                "the module has no {stage} entry point `{name}`"
            )));
        };
        let entry_point = &module.entry_points[index];
        let constants = Constants::new(module, module_info, &dispatch.overrides, options, meter)?;
        let sizes = Sizes::new(module, |handle| {
            let length = constants.overridden(module, handle).ok().and_then(|it| it.bits());
            length.filter(|&length| length <= i32::MAX as u64).unwrap_or(0) as usize
        })?;
        let workgroup_size = match stage {
            ShaderStage::Compute => workgroup_size(entry_point, &constants)?,
            _ => [QUAD as u32, 1, 1],
        };
        let mut program = Self {
            module,
            module_info,
            entry_point,
            info: module_info.get_entry_point(index),
            options,
            sizes,
            constants,
            workgroups: dispatch.workgroups,
            workgroup_size,
            width: workgroup_size.iter().product::<u32>() as usize,
            regions: Vec::new(),
            bound: Vec::new(),
            trace: None,
        };
        for (handle, _) in module.global_variables.iter() {
            let (region, bound) = program.global(handle, dispatch, meter)?;
            program.regions.push(region);
            program.bound.push(bound);
        }
        Ok(program)
    }

    /// Adds to the trace, if one is kept.
    #[inline]
    pub fn note(&self, add: impl FnOnce(&mut Trace)) {
        if let Some(trace) = self.trace {
            add(&mut trace.borrow_mut());
        }
    }
}

fn workgroup_size(entry_point: &EntryPoint, constants: &Constants) -> Result<[u32; 3]> {
    let overrides = entry_point.workgroup_size_overrides.unwrap_or_default();
    let size: [u64; 3] = std::array::from_fn(|axis| match overrides[axis] {
        Some(handle) => constants.values[handle.index()].lane(0)[0].bits().unwrap_or(0),
        None => entry_point.workgroup_size[axis].into(),
    });
    match size.into_iter().fold(1, u64::saturating_mul) {
        0 => Err(Error::Malformed("an override leaves the workgroup without a size".to_owned())),
        1..=MAX_WIDTH => Ok(size.map(|side| side as u32)),
        _ => Err(Error::Unsupported("workgroups of more than 16,384 invocations")),
    }
}
