//! Inputs for a module, made from its own bindings.

pub(crate) mod scalar;
pub(crate) mod texture;

use std::collections::BTreeMap;

use naga::proc::{Alignment, IndexableLength};
use naga::valid::ModuleInfo;
use naga::{AddressSpace, Handle, Module, ShaderStage, Type, TypeInner};

use crate::dice::Dice;
use crate::{Dispatch, Resource};

/// The largest buffer that is filled.
const MAX_BUFFER_BYTES: u32 = 1 << 24;

/// Inputs for one workgroup of the compute entry point at `entry_point` in a valid `module` that
/// has no overrides left. The same `bytes` give the same inputs.
///
/// Integers favour boundary values, and floats are small multiples of 1/2. Gives `None` for another
/// stage, for a buffer over 16 MiB, and for a resource that [`Resource`] cannot describe.
pub fn seeded_inputs(
    module: &Module,
    info: &ModuleInfo,
    entry_point: usize,
    bytes: &[u8],
) -> Option<Dispatch> {
    module.entry_points.get(entry_point).filter(|e| e.stage == ShaderStage::Compute)?;
    seeded_resources(module, info, &[entry_point], bytes)
}

/// The same for entry points of any stage that run together. The dispatch names the last of them.
pub fn seeded_resources(
    module: &Module,
    info: &ModuleInfo,
    stages: &[usize],
    bytes: &[u8],
) -> Option<Dispatch> {
    let entry = module.entry_points.get(*stages.last()?)?;
    let is_used = |global: Handle<naga::GlobalVariable>| {
        stages.iter().any(|&it| !info.get_entry_point(it)[global].is_empty())
    };
    let invocations = entry.workgroup_size.iter().fold(1u32, |all, &side| all.saturating_mul(side));
    let mut dice = Dice::new(0, bytes.iter().copied());
    let mut dispatch =
        Dispatch { entry_point: entry.name.clone(), workgroups: [1; 3], ..Dispatch::default() };
    for (_, global) in module.global_variables.iter().filter(|(h, _)| is_used(*h)) {
        let mut contents = || resource(&mut dice, module, global.ty, invocations.clamp(16, 1024));
        if let Some(binding) = global.binding {
            dispatch.resources.insert(binding, contents()?);
        } else if global.space == AddressSpace::Immediate {
            if let Resource::Buffer(bytes) = contents()? {
                dispatch.immediates = bytes;
            }
        }
    }
    Some(dispatch)
}

/// A value for each override that has no default, keyed as in [`Case`](crate::Case).
///
/// Each is 2, which every scalar type holds, and which can divide, shift, and size an array or a
/// workgroup.
pub fn seeded_overrides(module: &Module) -> BTreeMap<String, f64> {
    let unset = module.overrides.iter().filter(|(_, o)| o.init.is_none());
    let keys = unset.filter_map(|(_, o)| o.id.map(|id| id.to_string()).or_else(|| o.name.clone()));
    keys.map(|key| (key, 2.0)).collect()
}

fn resource(dice: &mut Dice, module: &Module, ty: Handle<Type>, length: u32) -> Option<Resource> {
    match module.types[ty].inner {
        TypeInner::Image { dim, arrayed, class } => {
            let mut texture = texture::shape(dice, dim, arrayed, class)?;
            texture::fill(dice, &mut texture, dim);
            Some(Resource::Texture(texture))
        }
        TypeInner::Sampler { comparison } => {
            Some(Resource::Sampler(texture::sampler(dice, comparison)))
        }
        TypeInner::BindingArray { .. } | TypeInner::AccelerationStructure { .. } => None,
        _ => buffer(dice, module, ty, length).map(Resource::Buffer),
    }
}

/// A buffer that holds a `ty`, whose runtime array, if it has one, has `length` elements or more.
pub(crate) fn buffer(
    dice: &mut Dice,
    module: &Module,
    ty: Handle<Type>,
    length: u32,
) -> Option<Vec<u8>> {
    let size = size(module, ty, length).filter(|&size| size <= MAX_BUFFER_BYTES)?;
    // Padding that is read by mistake shows, and is a normal float of any width.
    let mut bytes = vec![0x4d; size.next_multiple_of(4) as usize];
    fill(dice, module, ty, &mut bytes);
    Some(bytes)
}

fn size(module: &Module, ty: Handle<Type>, length: u32) -> Option<u32> {
    match &module.types[ty].inner {
        TypeInner::Array { size: naga::ArraySize::Dynamic, stride, .. } => {
            stride.checked_mul(length)
        }
        TypeInner::Struct { members, span } => {
            let last = members.last()?;
            Some(last.offset.checked_add(size(module, last.ty, length)?)?.max(*span))
        }
        inner => inner.try_size(module.to_ctx()),
    }
}

fn fill(dice: &mut Dice, module: &Module, ty: Handle<Type>, bytes: &mut [u8]) {
    let mut lanes = |scalar: naga::Scalar, count: usize, bytes: &mut [u8]| {
        for lane in bytes.chunks_exact_mut(scalar.width.into()).take(count) {
            scalar::encode(scalar::literal(dice, scalar), lane);
        }
    };
    match module.types[ty].inner {
        TypeInner::Scalar(scalar) | TypeInner::Atomic(scalar) => lanes(scalar, 1, bytes),
        TypeInner::Vector { size, scalar } => lanes(scalar, size as usize, bytes),
        TypeInner::Matrix { columns, rows, scalar } => {
            let stride = Alignment::from(rows) * u32::from(scalar.width);
            for column in bytes.chunks_mut(stride as usize).take(columns as usize) {
                lanes(scalar, rows as usize, column);
            }
        }
        TypeInner::Array { base, size, stride } => {
            let count = match size.resolve(module.to_ctx()) {
                Ok(IndexableLength::Known(count)) => count as usize,
                _ => usize::MAX,
            };
            for element in bytes.chunks_exact_mut(stride.max(1) as usize).take(count) {
                fill(dice, module, base, element);
            }
        }
        TypeInner::Struct { ref members, .. } => {
            for member in members {
                let rest = bytes.get_mut(member.offset as usize..).unwrap_or_default();
                fill(dice, module, member.ty, rest);
            }
        }
        _ => {}
    }
}
