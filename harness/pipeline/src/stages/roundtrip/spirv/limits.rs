//! The written list of what naga's SPIR-V front end does not offer.

use naga::front::spv::{SUPPORTED_CAPABILITIES, SUPPORTED_EXTENSIONS};
use rspirv::dr::Operand;
use spirv::{Capability, GlslStd450Op, Op};

use super::code::Code;

/// What the writer may use on a trip. Without `Int8`, for which the IR has no type, it packs bytes
/// with shifts.
pub fn capabilities() -> impl Iterator<Item = Capability> {
    SUPPORTED_CAPABILITIES.iter().copied().filter(|&listed| listed != Capability::Int8)
}

/// The first thing in `code` that the front end does not read.
pub fn find(code: &Code) -> Option<String> {
    code.module.all_inst_iter().find_map(|it| match (it.class.opcode, it.operands.first()) {
        (Op::Capability, Some(Operand::Capability(used))) => {
            (!SUPPORTED_CAPABILITIES.contains(used)).then(|| format!("{used:?}"))
        }
        (Op::Extension, Some(Operand::LiteralString(used))) => {
            (!SUPPORTED_EXTENSIONS.contains(&used.as_str())).then(|| used.clone())
        }
        (Op::TypePointer, Some(Operand::StorageClass(spirv::StorageClass::Image))) => {
            Some("atomics on images".into())
        }
        (Op::SpecConstantOp, _) => Some("operations on specialisation constants".into()),
        (Op::ExtInst, _) => {
            let is = |function: GlslStd450Op| {
                it.operands.get(1) == Some(&Operand::LiteralExtInstInteger(function as u32))
            };
            (is(GlslStd450Op::Modf) || is(GlslStd450Op::Frexp))
                .then(|| "`Modf` and `Frexp` with a pointer".into())
        }
        _ => None,
    })
}
