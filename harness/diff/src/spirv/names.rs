//! Names for ids that survive a change elsewhere in the module, so that a diff stays small.
//!
//! A type or constant is named by what it is (`%vec4_f32`, `%u32_7`). Anything else is named by
//! its opcode and a count, which for the ids of a function starts anew (`%IAdd.2`).

use rustc_hash::FxHashMap;
use spirv::{Op, StorageClass};

use super::binary::{Binary, Instruction};
use super::canonical::Canonical;
use super::grammar::Section;

/// Longer names hide the instruction that they stand in.
const MAX_STEM: usize = 40;

pub(super) type Names = FxHashMap<u32, String>;

pub(super) fn stable_names(binary: &Binary, form: &Canonical) -> Names {
    let mut stems = Names::default();
    let before_functions = binary.instructions.iter().filter(|i| i.section < Section::Function);
    let mut globals = Vec::new();
    for (id, instruction) in before_functions.filter_map(|i| Some((i.result()?, i))) {
        stems.insert(id, stem(binary, instruction, &stems));
        globals.push(id);
    }
    for function in &binary.functions {
        let header = &binary.body(function)[0];
        let returned = stems.get(&header.words[1]).map_or("", String::as_str);
        let stem = match binary.helper_kind(function) {
            Some(kind) => format!("{}_{returned}", kind.name().trim_start_matches("spv:")),
            None if function.is_helper => format!("helper_{returned}"),
            None => "function".to_owned(),
        };
        stems.insert(header.words[2], stem);
        globals.push(header.words[2]);
    }

    globals.sort_by_key(|&id| form.new_id(id).unwrap_or(u32::MAX));
    let mut names = Names::default();
    number(globals.into_iter().filter_map(|id| Some((id, stems.remove(&id)?))), "", &mut names);
    for function in &binary.functions {
        let locals = binary.body(function)[1..].iter();
        number(
            locals.filter_map(|i| Some((i.result()?, format!("{:?}", i.op())))),
            ".1",
            &mut names,
        );
    }
    names
}

/// Tells equal stems apart by a count. `first` is the suffix of the first of each.
fn number(stems: impl Iterator<Item = (u32, String)>, first: &str, names: &mut Names) {
    let mut counts = FxHashMap::<String, u32>::default();
    for (id, stem) in stems {
        let count = counts.entry(stem.clone()).or_default();
        *count += 1;
        names.insert(id, if *count == 1 { stem + first } else { format!("{stem}.{count}") });
    }
}

fn stem(binary: &Binary, instruction: &Instruction, stems: &Names) -> String {
    let of = |id: &u32| stems.get(id).map_or("", String::as_str);
    let class =
        |&class: &u32| StorageClass::from_u32(class).map_or("".into(), |c| format!("{c:?}"));
    let mut stem = match (instruction.op(), &instruction.words[1..]) {
        (Op::TypeInt, [_, width, 0]) => format!("u{width}"),
        (Op::TypeInt, [_, width, _]) => format!("i{width}"),
        (Op::TypeFloat, [_, width, ..]) => format!("f{width}"),
        (Op::TypeVector, [_, scalar, size]) => format!("vec{size}_{}", of(scalar)),
        (Op::TypeMatrix, [_, column, count]) => format!("mat{count}_{}", of(column)),
        (Op::TypePointer, [_, space, base]) => format!("ptr_{}_{}", class(space), of(base)),
        (Op::Variable, [ty, ..]) => of(ty).replacen("ptr", "var", 1),
        (Op::Constant, [ty, ..]) => {
            format!("{}_{}", of(ty), constant_value(binary, instruction).unwrap_or_default())
        }
        (op, _) => {
            let op = format!("{op:?}").to_lowercase();
            let mut stem = op.trim_start_matches("type").trim_start_matches("constant").to_owned();
            instruction.for_each_id(|at, id| {
                if Some(at) != instruction.grammar.result && stem.len() < MAX_STEM {
                    stem.extend(["_", of(&id)]);
                }
            });
            stem
        }
    };
    stem.truncate(MAX_STEM);
    stem
}

/// The value of an `OpConstant`, as its type reads it.
pub(super) fn constant_value(binary: &Binary, constant: &Instruction) -> Option<String> {
    let (Op::Constant, [_, ty, _, value @ ..]) = (constant.op(), constant.words) else {
        return None;
    };
    let ty = &binary.instructions[binary.definition(*ty)?];
    let bits = value.iter().rev().fold(0u64, |bits, &word| bits << 32 | u64::from(word));
    Some(match (ty.op(), &ty.words[1..], value.len()) {
        (Op::TypeInt, [_, _, 1], 1) => (bits as i32).to_string(),
        (Op::TypeInt, [_, _, 1], 2) => (bits as i64).to_string(),
        (Op::TypeInt, ..) => bits.to_string(),
        (Op::TypeFloat, [_, 32], 1) if f32::from_bits(bits as u32).is_finite() => {
            format!("{:?}", f32::from_bits(bits as u32))
        }
        (Op::TypeFloat, [_, 64], 2) if f64::from_bits(bits).is_finite() => {
            format!("{:?}", f64::from_bits(bits))
        }
        _ => format!("{bits:#x}"),
    })
}
