//! SPIR-V, compared as words. Only reports disassemble it.

mod binary;
mod canonical;
mod grammar;
pub(crate) mod listing;
mod names;

use std::collections::BTreeSet;

use spirv::Op;

use crate::{BadDefinition, Comparison, HelperKind};
pub(crate) use binary::Binary;
use binary::HEADER_WORDS;
use canonical::{Canonical, unmatched};
use grammar::Grammar;

pub(crate) fn compare(baseline: &Binary, candidate: &Binary) -> Comparison {
    let (old, new) = (Canonical::new(baseline), Canonical::new(candidate));
    if old.words != new.words {
        return Comparison::different(first_change(&old.words, &new.words));
    }
    let (old, new) = (old.unused(baseline), new.unused(candidate));
    let only = |side: &str, binary: &Binary, index: usize| {
        Comparison::different(format!(
            "only the {side} has an unused Op{:?}",
            binary.instructions[index].op()
        ))
    };
    let dropped = unmatched(&old, &new).min().map(|index| only("baseline", baseline, index));
    let added = || unmatched(&new, &old).min().map(|index| only("candidate", candidate, index));
    dropped.or_else(added).unwrap_or(Comparison::Same)
}

/// Names no id, since ids vary from case to case.
fn first_change(old: &[u32], new: &[u32]) -> String {
    if old[..HEADER_WORDS] != new[..HEADER_WORDS] {
        return "the header differs".into();
    }
    let mut at = HEADER_WORDS;
    while let Some(&first) = old.get(at) {
        let end = at + (first as usize >> 16);
        if old.get(at..end) != new.get(at..end) {
            break;
        }
        at = end;
    }
    let op = |words: &[u32]| Some(Grammar::of(*words.get(at)?)?.op);
    match (op(old), op(new)) {
        (Some(old), Some(new)) if old == new => format!("an operand of Op{old:?} differs"),
        (Some(old), Some(new)) => format!("Op{old:?} became Op{new:?}"),
        (Some(old), None) => format!("Op{old:?} is gone"),
        (None, new) => format!("Op{:?} is new", new.unwrap_or(Op::Nop)),
    }
}

/// The index of the instruction that defines what `call` calls.
fn callee(binary: &Binary, call: &binary::Instruction) -> Option<usize> {
    binary.definition(*call.words.get(3)?)
}

/// Every called id is a function, and declarations follow what they use: the canonical form
/// forgets their order. An undefined id anywhere else changes the canonical form.
pub(crate) fn check_definitions(binary: &Binary) -> Result<(), BadDefinition> {
    for (index, instruction) in binary.instructions.iter().enumerate() {
        if instruction.is_declaration() {
            let mut is_early = false;
            instruction.for_each_id(|_, id| {
                is_early |= binary.definition(id).is_none_or(|definition| definition > index);
            });
            if is_early {
                return Err(BadDefinition::undefined(format!(
                    "Op{:?} uses an id before it is defined",
                    instruction.op()
                )));
            }
        } else if instruction.op() == Op::FunctionCall
            && callee(binary, instruction).and_then(|at| binary.function_at(at)).is_none()
        {
            return Err(BadDefinition::undefined(
                "OpFunctionCall calls a function that is never defined",
            ));
        }
    }
    Ok(())
}

pub(crate) fn helper_kinds(binary: &Binary) -> BTreeSet<HelperKind> {
    let mut pending: Vec<_> = binary.functions.iter().filter(|f| !f.is_helper).collect();
    let mut seen = BTreeSet::new();
    let mut kinds = BTreeSet::new();
    while let Some(caller) = pending.pop() {
        for call in binary.body(caller).iter().filter(|i| i.op() == Op::FunctionCall) {
            let function = callee(binary, call).and_then(|at| binary.function_at(at));
            if let Some(helper) =
                function.filter(|f| f.is_helper && seen.insert(f.instructions.start))
            {
                kinds.extend(binary.helper_kind(helper));
                pending.push(helper);
            }
        }
    }
    kinds
}
