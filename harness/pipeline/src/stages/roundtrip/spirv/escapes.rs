//! Makes the arguments of calls come out of loops, which generated code almost never does. The IR
//! cannot use a loop's value after the loop, so the front end must spill it in the middle of a call.

use rspirv::dr::{Block, Function, Operand};
use spirv::{LoopControl, Op, Word};

use super::blocks::{label, merge, new_block};
use super::code::{Code, ids, statement};

/// Copies the plain arguments of each block's first call in a loop that runs once.
pub fn pass_arguments_through_loops(code: &mut Code) {
    code.edit_functions(|code, function| {
        for index in (0..function.blocks.len()).rev() {
            let block = &mut function.blocks[index];
            let old = label(block);
            if let Some(new) = split_at_call(code, block) {
                rename_predecessor(function, old, label(&new[2]));
                function.blocks.splice(index + 1..index + 1, new);
            }
        }
        true
    });
}

/// Returns the blocks that follow: the loop, its continue target, and the call with the rest.
fn split_at_call(code: &mut Code, block: &mut Block) -> Option<[Block; 3]> {
    if merge(block).is_some_and(|merge| merge.class.opcode == Op::LoopMerge) {
        return None;
    }
    let call = block.instructions.iter().position(|it| it.class.opcode == Op::FunctionCall)?;
    let mut rest = block.instructions.split_off(call);
    let mut body = Vec::new();
    for argument in &mut rest[0].operands[1..] {
        let ty = code.type_of(argument.unwrap_id_ref());
        let kind = code.declaration(ty).map(|it| it.class.opcode);
        if !matches!(kind, Some(Op::TypePointer | Op::TypeImage | Op::TypeSampler)) {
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

fn rename_predecessor(function: &mut Function, old: Word, new: Word) {
    let instructions = function.blocks.iter_mut().flat_map(|block| &mut block.instructions);
    let operands =
        instructions.filter(|it| it.class.opcode == Op::Phi).flat_map(|it| &mut it.operands);
    for operand in operands.filter(|operand| **operand == Operand::IdRef(old)) {
        *operand = Operand::IdRef(new);
    }
}
