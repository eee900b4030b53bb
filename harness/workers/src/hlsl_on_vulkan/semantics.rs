//! Gives intrinsics their DXIL meaning where DXC's SPIR-V output gives them another. naga relies on
//! the former, and would otherwise get the blame.

use spirv::{Capability, GlslStd450Op, Op};

use crate::spirv_binary::{self, HEADER};

/// Goes ahead of the source. In DXIL the fraction of `frexp` is never negative, and `clamp` is
/// defined when its limits are crossed.
pub const PRELUDE: &str = "\
    #define frexp(x, exponent) frexp(abs(x), exponent)\n\
    #define clamp(x, low, high) min(max(x, low), high)\n\
    #line 1\n";

const VARIABLE_OFFSETS: u32 = Capability::ImageGatherExtended as u32;

/// Whether DXC took a texel offset for a variable.
pub fn has_variable_offsets(module: &[u32]) -> bool {
    spirv_binary::instructions(module)
        .any(|it| matches!(it.parts(), (Op::Capability, [VARIABLE_OFFSETS])))
}

/// Makes `abs` leave an unsigned integer alone, as it does in DXIL, and drops the capability that
/// DXC still declares after it has folded the offsets.
pub fn mend(module: &[u32]) -> Vec<u32> {
    const SIGNED_ABS: u32 = GlslStd450Op::SAbs as u32;
    let mut unsigned = Vec::new();
    let mut mended: Vec<u32> = module.iter().take(HEADER).copied().collect();
    for instruction in spirv_binary::instructions(module) {
        match instruction.parts() {
            (Op::Capability, [VARIABLE_OFFSETS]) => continue,
            (Op::TypeInt, &[id, _, 0]) => unsigned.push(id),
            (Op::TypeVector, &[id, component, _]) if unsigned.contains(&component) => {
                unsigned.push(id);
            }
            // Without debug information, DXC imports no other set of instructions than GLSL's.
            (Op::ExtInst, &[ty, id, _, SIGNED_ABS, value]) if unsigned.contains(&ty) => {
                spirv_binary::push(&mut mended, Op::CopyObject, &[ty, id, value]);
                continue;
            }
            _ => {}
        }
        mended.extend(instruction.0);
    }
    mended
}
