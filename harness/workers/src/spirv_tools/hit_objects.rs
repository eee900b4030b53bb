//! The bundled validator cannot parse hit objects. They are held to SPIR-V's grammar here, and taken
//! out so that it can judge the rest of the module.

use rspirv::binary::Assemble;
use rspirv::dr::{self, Instruction, Operand};
use spirv::{Capability, Op, StorageClass};

pub const EXTENSION: &str = "SPV_EXT_shader_invocation_reorder";

/// The module with an undefined value for whatever a hit object gives, or why it does not parse.
pub fn without(module: &[u32]) -> Result<Vec<u32>, String> {
    let mut module = dr::load_words(module).map_err(|error| error.to_string())?;
    let capability = [Operand::Capability(Capability::ShaderInvocationReorderEXT)];
    let declared = module.capabilities.len();
    module.capabilities.retain(|it| it.operands != capability);
    if module.capabilities.len() == declared {
        return Err("hit objects require the capability ShaderInvocationReorderEXT".into());
    }
    module.extensions.retain(|it| it.operands != [Operand::from(EXTENSION)]);
    for instruction in module.all_inst_iter_mut() {
        for operand in &mut instruction.operands {
            if *operand == Operand::StorageClass(StorageClass::HitObjectAttributeEXT) {
                *operand = Operand::StorageClass(StorageClass::Private);
            }
        }
        let Instruction { class, result_type, result_id, .. } = *instruction;
        let stand_in = match (result_type, result_id) {
            _ if !["HitObject", "ReorderThread"].iter().any(|it| class.opname.contains(it)) => {
                continue;
            }
            (Some(_), _) => Op::Undef,
            (None, Some(_)) => Op::TypeStruct,
            (None, None) => Op::Nop,
        };
        *instruction = Instruction::new(stand_in, result_type, result_id, Vec::new());
    }
    Ok(module.assemble())
}
