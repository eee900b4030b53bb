//! SPIR-V. rspirv makes the changes, so that the crate's own reading of operands is under test.

use std::sync::LazyLock;

use naga_parity_diff::Output::Spirv;
use naga_parity_diff::{
    Comparison, check_definitions, compare, helper_kinds, to_text, unified_diff,
};
use proptest::prelude::*;
use proptest::sample::Index;
use rspirv::binary::Assemble;
use rspirv::dr::{Instruction, Module, Operand};
use spirv::{Capability, Decoration, Op};

use crate::{COMPUTE, parse, seeded, summary, write_spirv};

static SAMPLE: LazyLock<Module> =
    LazyLock::new(|| rspirv::dr::load_words(write_spirv(&parse(COMPUTE))).unwrap());

fn changed(change: impl FnOnce(&mut Module)) -> Vec<u32> {
    let mut module = SAMPLE.clone();
    change(&mut module);
    module.assemble()
}

#[track_caller]
fn summary_of(change: impl FnOnce(&mut Module)) -> String {
    let (baseline, candidate) = (SAMPLE.assemble(), changed(change));
    assert_ne!(unified_diff(Spirv(&baseline), Spirv(&candidate)), "");
    summary(Spirv(&baseline), Spirv(&candidate))
}

fn first(module: &mut Module, op: Op) -> &mut Instruction {
    module.all_inst_iter_mut().find(|instruction| instruction.class.opcode == op).unwrap()
}

fn is_helper(module: &Module, function: &rspirv::dr::Function) -> bool {
    module.debug_names.iter().any(|name| match &name.operands[..] {
        [Operand::IdRef(id), Operand::LiteralString(name)] if Some(*id) == function.def_id() => {
            !["halve", "spread", "main"].contains(&name.as_str())
        }
        _ => false,
    })
}

/// Does all that is allowed: helpers go last and backwards, declarations move, every id changes.
fn rearrange(module: &mut Module, shift: u32) {
    let (helpers, own): (Vec<_>, Vec<_>) =
        module.functions.iter().cloned().partition(|function| is_helper(module, function));
    module.functions = own.into_iter().chain(helpers.into_iter().rev()).collect();
    module.types_global_values.sort_by_key(|i| i.class.opcode == Op::Variable);
    module.capabilities.reverse();
    module.annotations.reverse();
    module.debug_names.reverse();

    let bound = module.header.as_ref().unwrap().bound;
    module.header.as_mut().unwrap().bound += shift;
    for instruction in module.all_inst_iter_mut() {
        let operands = instruction.operands.iter_mut().filter_map(Operand::id_ref_any_mut);
        for id in operands.chain(&mut instruction.result_id).chain(&mut instruction.result_type) {
            *id = bound - *id + shift;
        }
    }
}

#[test]
fn ids_and_the_order_of_helpers_and_declarations_do_not_count() {
    let (baseline, candidate) = (SAMPLE.assemble(), changed(|module| rearrange(module, 7)));
    assert_eq!(compare(Spirv(&baseline), Spirv(&candidate)), Comparison::Same);
    assert_eq!(check_definitions(Spirv(&candidate)), Ok(()));
    assert_eq!(helper_kinds(Spirv(&candidate)).len(), 3);
}

#[test]
fn the_diff_shows_only_the_changed_instruction() {
    let candidate = changed(|module| {
        first(module, Op::SDiv).class = rspirv::grammar::INSTRUCTION_TABLE.get(Op::SRem);
        rearrange(module, 7);
    });
    let baseline = SAMPLE.assemble();
    assert_eq!(summary(Spirv(&baseline), Spirv(&candidate)), "OpSDiv became OpSRem");
    let diff = unified_diff(Spirv(&baseline), Spirv(&candidate));
    let added: Vec<_> = diff.lines().skip(2).filter(|line| line.starts_with('+')).collect();
    let expected =
        ["+  %SRem.1 = OpSRem %i32 %FunctionParameter.1 %Select.1", "+  OpReturnValue %SRem.1"];
    assert_eq!(added, expected, "{diff}");
}

#[test]
fn capabilities_extensions_decorations_and_the_version_count() {
    let capability = Instruction::new(Op::Capability, None, None, vec![Capability::Int8.into()]);
    summary_of(|module| module.capabilities.push(capability));
    let extension = Instruction::new(Op::Extension, None, None, vec!["SPV_KHR_multiview".into()]);
    summary_of(|module| module.extensions.push(extension));
    summary_of(|module| {
        module.annotations.retain(|i| !i.operands.contains(&Decoration::Binding.into()));
    });
    assert_eq!(summary_of(|m| m.header.as_mut().unwrap().set_version(1, 3)), "the header differs");
}

#[test]
fn an_unused_declaration_counts_unless_a_dropped_helper_used_it() {
    let add_constant = |value: u32| {
        move |module: &mut Module| {
            let ty = first(module, Op::TypeInt).result_id;
            let bound = &mut module.header.as_mut().unwrap().bound;
            let constant = Instruction::new(Op::Constant, ty, Some(*bound), vec![value.into()]);
            *bound += 1;
            module.types_global_values.push(constant);
        }
    };
    assert_eq!(summary_of(add_constant(77)), "only the candidate has an unused OpConstant");
    summary(Spirv(&changed(add_constant(77))), Spirv(&changed(add_constant(78))));
}

#[test]
fn a_call_to_the_wrong_helper_counts() {
    summary_of(|module| {
        let last = module.functions.iter().rfind(|f| is_helper(module, f)).unwrap().def_id();
        first(module, Op::FunctionCall).operands[0] = Operand::IdRef(last.unwrap());
    });
}

#[test]
fn a_dropped_helper_shows_in_both_checks() {
    let drop_first = |module: &mut Module| drop(module.functions.remove(0));
    summary_of(drop_first);
    let fault = check_definitions(Spirv(&changed(drop_first))).unwrap_err().message;
    assert_eq!(fault, "OpFunctionCall calls a function that is never defined");
}

#[test]
fn a_declaration_before_its_type_shows_in_the_raw_words() {
    let words = changed(|module| module.types_global_values.reverse());
    assert!(
        check_definitions(Spirv(&words)).unwrap_err().message.ends_with("before it is defined")
    );
}

#[test]
fn disassembly_spells_out_constants_and_extended_instructions() {
    let text = to_text(Spirv(&SAMPLE.assemble()));
    assert!(
        [" -2147483648\n", " 0.5\n", " SAbs %"].iter().all(|part| text.contains(part)),
        "{text}"
    );
}

proptest! {
    #![proptest_config(seeded(2000))]

    /// Flips one bit of one word after the header: of an opcode, a literal, an id or a mask.
    #[test]
    fn changing_one_word_shows(at: Index, bit in 0..12u32) {
        let baseline = SAMPLE.assemble();
        let mut module = SAMPLE.clone();
        rearrange(&mut module, 0);
        let mut candidate = module.assemble();
        let at = 5 + at.index(candidate.len() - 5);
        candidate[at] ^= 1 << bit;
        // Giving a result that nothing uses an id that nothing has is a change of ids alone.
        let is_renaming = |id: u32| {
            let is_used = |i: &Instruction| i.operands.iter().any(|o| o.id_ref_any() == Some(id)) || i.result_type == Some(id);
            !module.all_inst_iter().any(is_used)
        };
        if compare(Spirv(&baseline), Spirv(&candidate)) == Comparison::Same {
            prop_assert!(is_renaming(candidate[at]) && is_renaming(candidate[at] ^ 1 << bit));
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_words_panic(
        edits in prop::collection::vec((any::<Index>(), prop_oneof![0..400u32, any::<u32>()], any::<bool>()), 0..4),
        end in prop::option::weighted(0.1, any::<Index>()),
    ) {
        let baseline = SAMPLE.assemble();
        let mut words = baseline.clone();
        for (at, value, keeps_length) in edits {
            let word = at.get_mut(&mut words);
            *word = if keeps_length { *word & !0xffff | value & 0xffff } else { value };
        }
        words.truncate(end.map_or(usize::MAX, |end| end.index(baseline.len())));
        let _ = (check_definitions(Spirv(&words)), helper_kinds(Spirv(&words)));
        let is_same = compare(Spirv(&baseline), Spirv(&words)) == Comparison::Same;
        prop_assert_eq!(unified_diff(Spirv(&baseline), Spirv(&words)).is_empty(), is_same);
    }
}
