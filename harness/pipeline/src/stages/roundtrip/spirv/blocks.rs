//! The blocks of a SPIR-V function, and the branches between them.

use rspirv::dr::{Block, Function, Instruction, Operand};
use spirv::{Op, Word};

pub fn label(block: &Block) -> Word {
    block.label_id().expect("a block starts with a label")
}

pub fn position(function: &Function, wanted: Word) -> usize {
    function.blocks.iter().position(|block| label(block) == wanted).expect("the code is valid")
}

pub fn new_block(id: Word, instructions: Vec<Instruction>) -> Block {
    Block { label: Some(Instruction::new(Op::Label, None, Some(id), Vec::new())), instructions }
}

pub fn terminator(block: &Block) -> &Instruction {
    block.instructions.last().expect("a block ends with a terminator")
}

/// The `OpSelectionMerge` or `OpLoopMerge` of a construct's first block.
pub fn merge(block: &Block) -> Option<&Instruction> {
    let before_last = block.instructions.iter().nth_back(1)?;
    matches!(before_last.class.opcode, Op::SelectionMerge | Op::LoopMerge).then_some(before_last)
}

pub fn successors(block: &Block) -> Vec<Word> {
    let Instruction { class, operands, .. } = terminator(block);
    let targets = match class.opcode {
        Op::Branch => &operands[..],
        Op::BranchConditional | Op::Switch => &operands[1..],
        _ => &[],
    };
    targets.iter().filter_map(Operand::id_ref_any).collect()
}

pub fn add_before_branch(block: &mut Block, new: Vec<Instruction>) {
    let at = block.instructions.len() - 1 - usize::from(merge(block).is_some());
    block.instructions.splice(at..at, new);
}
