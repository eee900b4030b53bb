//! Detours round the two shapes of `OpSwitch` that the front end misreads.

use std::collections::{BTreeMap, BTreeSet};

use rspirv::dr::{Block, Function, Instruction, Operand};
use spirv::{Op, SelectionControl, StorageClass, Word};

use super::blocks::{add_before_branch, label, merge, new_block, position, successors, terminator};
use super::code::{Code, ids, statement};

/// The front end puts the default case last, and alone. Where it shares a body or takes part in a
/// fall-through, this makes it an ordinary case, for a number that no other case has.
pub fn number_default_cases(code: &mut Code) -> bool {
    code.edit_functions(|code, function| {
        let mut changed = false;
        for index in (0..function.blocks.len()).rev() {
            if let Some(place) = place_of_default(function, &function.blocks[index]) {
                let never = code.new_id();
                number_default(code, &mut function.blocks[index], place, never);
                let body = vec![statement(Op::Unreachable, Vec::new())];
                function.blocks.insert(index + 1, new_block(never, body));
                changed = true;
            }
        }
        changed
    })
}

/// Where among the numbered cases the default belongs, if that matters.
fn place_of_default(function: &Function, header: &Block) -> Option<usize> {
    let end = merge(header)?.operands[0].unwrap_id_ref();
    let targets = (terminator(header).class.opcode == Op::Switch).then(|| successors(header))?;
    let (&default, cases) = targets.split_first().filter(|&(&default, _)| default != end)?;
    // The header dominates its cases, so only a fall-through leads to one without passing it.
    let falls_to = |from: Word| {
        let mut seen = BTreeSet::from([label(header), end, from]);
        let mut open = vec![from];
        while let Some(at) = open.pop() {
            let next = successors(&function.blocks[position(function, at)]);
            for next in next.into_iter().filter(|&next| seen.insert(next)) {
                if targets.contains(&next) {
                    return Some(next);
                }
                open.push(next);
            }
        }
        None
    };
    let first = |target| cases.iter().position(|&case| case == target);
    let after = |&case: &Word| case != end && falls_to(case) == Some(default);
    first(default)
        .or_else(|| first(falls_to(default)?))
        .or_else(|| Some(cases.iter().rposition(after)? + 1))
}

fn number_default(code: &mut Code, header: &mut Block, place: usize, never: Word) {
    let mut operands = terminator(header).operands.clone();
    let numbers: Vec<_> = operands[2..].iter().step_by(2).cloned().collect();
    let unused = (0..).map(Operand::LiteralBit32).find(|number| !numbers.contains(number));
    let unused = unused.expect("a switch has fewer cases than there are numbers");

    let selector = operands[0].unwrap_id_ref();
    let (ty, bool) = (code.type_of(selector), code.declare(Op::TypeBool, None, Vec::new()));
    let mut new = Vec::new();
    let mut chosen = code.declare(Op::Constant, Some(ty), vec![unused.clone()]);
    for number in numbers {
        let number = code.declare(Op::Constant, Some(ty), vec![number]);
        let equal = code.compute(&mut new, Op::IEqual, bool, ids([selector, number]));
        chosen = code.compute(&mut new, Op::Select, ty, ids([equal, number, chosen]));
    }
    add_before_branch(header, new);

    let (at, default) = (2 + 2 * place, operands[1].clone());
    operands.splice(at..at, [unused, default]);
    operands.splice(..2, ids([chosen, never]));
    header.instructions.pop();
    header.instructions.push(statement(Op::Switch, operands));
}

/// The innermost loop around a block, and the switches between the two.
#[derive(Clone)]
struct Nest {
    loop_header: Word,
    loop_merge: Word,
    switch_merges: Vec<Word>,
}

/// The blocks that leave a loop from inside a switch.
fn loop_exits(function: &Function) -> Vec<(Word, Nest)> {
    let mut exits = Vec::new();
    let mut open: Vec<(Word, Option<Nest>)> = vec![(label(&function.blocks[0]), None)];
    let mut seen = BTreeSet::new();
    while let Some((at, mut nest)) = open.pop() {
        let block = &function.blocks[position(function, at)];
        let mut next = successors(block);
        if let Some(Instruction { class, operands, .. }) = merge(block) {
            let end = operands[0].unwrap_id_ref();
            open.extend(seen.insert(end).then(|| (end, nest.clone())));
            if class.opcode == Op::LoopMerge {
                nest = Some(Nest { loop_header: at, loop_merge: end, switch_merges: Vec::new() });
                next.push(operands[1].unwrap_id_ref());
            } else if let (Op::Switch, Some(nest)) = (terminator(block).class.opcode, &mut nest) {
                nest.switch_merges.push(end);
            }
        }
        let leaves =
            |nest: &Nest| !nest.switch_merges.is_empty() && next.contains(&nest.loop_merge);
        exits.extend(nest.clone().filter(leaves).map(|nest| (at, nest)));
        open.extend(
            next.into_iter().filter(|&next| seen.insert(next)).map(|it| (it, nest.clone())),
        );
    }
    exits
}

/// The front end takes a branch from a case to the loop's end as leaving only the switch. Here that
/// branch first sets a flag, and the end of each switch on the way leaves the loop if it is set.
pub fn relay_loop_exits(code: &mut Code) -> bool {
    code.edit_functions(|code, function| {
        let exits = loop_exits(function);
        if exits.is_empty() {
            return false;
        }
        let bool = code.declare(Op::TypeBool, None, Vec::new());
        let class = Operand::StorageClass(StorageClass::Function);
        let pointer =
            code.declare(Op::TypePointer, None, vec![class.clone(), Operand::IdRef(bool)]);
        let [yes, no] = [Op::ConstantTrue, Op::ConstantFalse]
            .map(|op| code.declare(op, Some(bool), Vec::new()));

        let (mut variables, mut flags, mut relays) = (Vec::new(), BTreeMap::new(), BTreeMap::new());
        for (exit, Nest { loop_header, loop_merge, switch_merges }) in exits {
            let flag = *flags.entry(loop_header).or_insert_with(|| {
                let flag = code.compute(&mut variables, Op::Variable, pointer, vec![class.clone()]);
                let header = position(function, loop_header);
                let reset = statement(Op::Store, ids([flag, no]));
                add_before_branch(&mut function.blocks[header], vec![reset]);
                flag
            });
            let exit = position(function, exit);
            let mut new = Vec::new();
            let leaves = match terminator(&function.blocks[exit]).operands[..] {
                [Operand::IdRef(condition), Operand::IdRef(accept), Operand::IdRef(reject)] => {
                    let arms = [accept, reject].map(|arm| if arm == loop_merge { yes } else { no });
                    code.compute(&mut new, Op::Select, bool, ids([condition, arms[0], arms[1]]))
                }
                _ => yes,
            };
            new.push(statement(Op::Store, ids([flag, leaves])));
            add_before_branch(&mut function.blocks[exit], new);
            relays.extend(switch_merges.into_iter().map(|end| (end, (flag, loop_merge))));
        }
        function.blocks[0].instructions.splice(..0, variables);
        for (end, (flag, loop_merge)) in relays {
            let mut body = Vec::new();
            let set = code.compute(&mut body, Op::Load, bool, ids([flag]));
            let control = Operand::SelectionControl(SelectionControl::NONE);
            body.push(statement(Op::SelectionMerge, vec![Operand::IdRef(end), control]));
            body.push(statement(Op::BranchConditional, ids([set, loop_merge, end])));
            put_before(function, end, new_block(code.new_id(), body));
        }
        true
    })
}

/// Sends every branch to `old` through `new`. Phis keep their predecessors, which a validator would
/// refuse, but the front end only stores each value in the block that is named.
fn put_before(function: &mut Function, old: Word, new: Block) {
    let instructions = function.blocks.iter_mut().flat_map(|block| &mut block.instructions);
    let operands =
        instructions.filter(|it| it.class.opcode != Op::Phi).flat_map(|it| &mut it.operands);
    for operand in operands.filter(|operand| **operand == Operand::IdRef(old)) {
        *operand = Operand::IdRef(label(&new));
    }
    function.blocks.insert(position(function, old), new);
}
