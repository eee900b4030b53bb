//! Detours round operations that the front end misreads: the same values, by other instructions.

use rspirv::dr::{Instruction, Operand};
use spirv::{GlslStd450Op as Glsl, Op};

use super::code::{Code, Integers, ids};

/// Casts the operands of `UMin`, `FindUMsb` and their like to the sign that the instruction names.
pub fn cast_operands(code: &mut Code) -> bool {
    code.replace(|code, old| {
        let [set, Operand::LiteralExtInstInteger(number), arguments @ ..] = &old.operands[..]
        else {
            return None;
        };
        let signed = match Glsl::from_u32(*number)? {
            Glsl::UMin | Glsl::UMax | Glsl::UClamp | Glsl::FindUMsb => false,
            Glsl::SMin | Glsl::SMax | Glsl::SClamp | Glsl::FindSMsb => true,
            _ => return None,
        };
        let result = code.integers(old.result_type?)?;
        let wanted = code.declare_integers(Integers { signed, ..result });
        let is_wanted = |argument: &Operand| code.type_of(argument.unwrap_id_ref()) == wanted;
        if result.signed == signed && arguments.iter().all(is_wanted) {
            return None;
        }
        let mut new = Vec::new();
        let mut operands = vec![set.clone(), Operand::LiteralExtInstInteger(*number)];
        for argument in arguments {
            let cast = code.compute(&mut new, Op::Bitcast, wanted, vec![argument.clone()]);
            operands.push(Operand::IdRef(cast));
        }
        let value = code.compute(&mut new, Op::ExtInst, wanted, operands);
        new.push(Instruction::new(Op::Bitcast, old.result_type, old.result_id, ids([value])));
        Some(new)
    })
}

/// Writes `OpLogicalAnd` and `OpLogicalOr` of vectors as `OpSelect`.
pub fn select_for_logic(code: &mut Code) -> bool {
    code.replace(|code, old| {
        let operands = match (old.class.opcode, &old.operands[..]) {
            (Op::LogicalAnd, &[Operand::IdRef(a), Operand::IdRef(b)]) => [a, b, a],
            (Op::LogicalOr, &[Operand::IdRef(a), Operand::IdRef(b)]) => [a, a, b],
            _ => return None,
        };
        (code.declaration(old.result_type?)?.class.opcode == Op::TypeVector).then(|| {
            vec![Instruction::new(Op::Select, old.result_type, old.result_id, ids(operands))]
        })
    })
}
