//! Whether GLSL's own rules put the parts of a buffer where the module has them.
//!
//! naga writes neither offsets nor padding, so elsewhere its GLSL reads the wrong bytes.

use naga::{AddressSpace, ArraySize, Handle, Module, Type, TypeInner, VectorSize};
use naga_parity_emitters::Unit;

/// Whether that holds for all the buffers and immediates that the unit's entry point uses.
pub fn agrees(unit: &Unit<'_>) -> bool {
    let uses = unit.info.get_entry_point(0);
    let mut used = unit.module.global_variables.iter().filter(|(it, _)| !uses[*it].is_empty());
    used.all(|(_, global)| match global.space {
        AddressSpace::Uniform => place(&unit.module, global.ty, STD140).is_some(),
        AddressSpace::Storage { .. } | AddressSpace::Immediate => {
            place(&unit.module, global.ty, STD430).is_some()
        }
        _ => true,
    })
}

/// The least alignment of a column, an element or a struct.
const STD140: u32 = 16;
const STD430: u32 = 1;

/// The alignment and size of a type in GLSL, unless some part of it lies elsewhere than in the IR.
fn place(module: &Module, ty: Handle<Type>, least: u32) -> Option<(u32, u32)> {
    let aligned =
        |size: VectorSize, width: u8| u32::from(width) * if size == VectorSize::Bi { 2 } else { 4 };
    match module.types[ty].inner {
        TypeInner::Scalar(it) | TypeInner::Atomic(it) => Some((it.width.into(), it.width.into())),
        TypeInner::Vector { size, scalar } => {
            Some((aligned(size, scalar.width), size as u32 * u32::from(scalar.width)))
        }
        TypeInner::Matrix { columns, rows, scalar } => {
            let column = aligned(rows, scalar.width);
            (column >= least).then_some((column, column * columns as u32))
        }
        TypeInner::Array { base, size, stride } => {
            let (align, bytes) = place(module, base, least)?;
            let count = if let ArraySize::Constant(count) = size { count.get() } else { 1 };
            let align = align.max(least);
            (bytes.next_multiple_of(align) == stride).then(|| (align, stride.saturating_mul(count)))
        }
        TypeInner::Struct { ref members, .. } => {
            let (align, end) = members.iter().try_fold((least, 0u32), |(most, end), member| {
                let (align, bytes) = place(module, member.ty, least)?;
                (end.checked_next_multiple_of(align)? == member.offset)
                    .then(|| (most.max(align), member.offset.saturating_add(bytes)))
            })?;
            Some((align, end.checked_next_multiple_of(align)?))
        }
        _ => None,
    }
}
