//! Makes the operands of instructions come out of loops, which generated code almost never does. The
//! IR cannot use a loop's value after the loop, so the front end must spill it, whatever uses it.

use rspirv::dr::{Block, Function, Instruction, Operand};
use spirv::{LoopControl, Op, Word};

use super::blocks::{label, merge, new_block};
use super::code::{Code, ids, statement};

/// Copies the plain operands of one instruction of each block in a loop that runs once.
pub fn pass_operands_through_loops(code: &mut Code) {
    code.edit_functions(|code, function| {
        for index in (0..function.blocks.len()).rev() {
            let block = &mut function.blocks[index];
            let old = label(block);
            if let Some(new) = split_at_user(code, block) {
                rename_predecessor(function, old, label(&new[2]));
                function.blocks.splice(index + 1..index + 1, new);
            }
        }
        true
    });
}

/// Returns the blocks that follow: the loop, its continue target, and the instruction with the rest.
fn split_at_user(code: &mut Code, block: &mut Block) -> Option<[Block; 3]> {
    if merge(block).is_some_and(|merge| merge.class.opcode == Op::LoopMerge) {
        return None;
    }
    // The front end makes these into statements or image operations, each in a way of its own.
    let is_special = |it: &Instruction| {
        let name = it.class.opname;
        name == "FunctionCall"
            || ["Atomic", "Image", "GroupNonUniform"].iter().any(|kind| name.starts_with(kind))
    };
    let users = |at: &usize| {
        block.instructions[*at].operands[callee(&block.instructions[*at])..]
            .iter()
            .any(|it| is_plain_value(code, it))
    };
    let mut places = (0..block.instructions.len()).filter(users);
    let special = places.clone().find(|&at| is_special(&block.instructions[at]));
    let user =
        special.or_else(|| places.rfind(|&at| block.instructions[at].class.opcode == Op::Store))?;
    // A sampled image must be made in the block that uses it.
    if block.instructions[..user].iter().any(|it| it.class.opcode == Op::SampledImage) {
        return None;
    }
    let mut rest = block.instructions.split_off(user);
    let mut body = Vec::new();
    let first = callee(&rest[0]);
    for argument in &mut rest[0].operands[first..] {
        if is_plain_value(code, argument) {
            let ty = code.type_of(argument.unwrap_id_ref());
            let copy = code.compute(&mut body, Op::CopyObject, ty, vec![argument.clone()]);
            *argument = Operand::IdRef(copy);
        }
    }
    let [header, again, end] = [(); 3].map(|()| code.new_id());
    let branch = |to| statement(Op::Branch, ids([to]));
    let mut targets = ids([end, again]);
    targets.push(Operand::LoopControl(LoopControl::NONE));
    body.extend([statement(Op::LoopMerge, targets), branch(end)]);
    block.instructions.push(branch(header));
    Some([new_block(header, body), new_block(again, vec![branch(header)]), new_block(end, rest)])
}

/// How many of its first operands name a function.
fn callee(instruction: &Instruction) -> usize {
    usize::from(instruction.class.opcode == Op::FunctionCall)
}

/// Whether `operand` is computed in a function, and can be held in a variable.
fn is_plain_value(code: &Code, operand: &Operand) -> bool {
    let &Operand::IdRef(id) = operand else { return false };
    let kind = code.known_type_of(id).and_then(|ty| code.declaration(ty)).map(|it| it.class.opcode);
    let opaque = [Op::TypePointer, Op::TypeImage, Op::TypeSampler, Op::TypeSampledImage];
    code.declaration(id).is_none() && kind.is_some_and(|kind| !opaque.contains(&kind))
}

fn rename_predecessor(function: &mut Function, old: Word, new: Word) {
    let instructions = function.blocks.iter_mut().flat_map(|block| &mut block.instructions);
    let operands =
        instructions.filter(|it| it.class.opcode == Op::Phi).flat_map(|it| &mut it.operands);
    for operand in operands.filter(|operand| **operand == Operand::IdRef(old)) {
        *operand = Operand::IdRef(new);
    }
}
