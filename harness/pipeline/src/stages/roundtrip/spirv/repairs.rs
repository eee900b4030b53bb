//! Detours that mend the module after the front end has made it.
//!
//! Where the front end has no way to make an expression, the SPIR-V gets a marker that it does
//! read, and the marker is then replaced.

use naga::{Block, Expression, Function, ImageQuery, Literal, Module, PredeclaredType};
use naga::{Handle, Scalar, Statement, Type, TypeInner};
use rspirv::dr::{Instruction, Operand};
use spirv::Op;

use super::code::{Code, Integers, ids, statement};

/// Splits a query of an arrayed image's size. The marker for its layers is a query whose level of
/// detail is the image itself.
pub fn mark_layer_counts(code: &mut Code) -> bool {
    const ARRAYED: usize = 3;
    code.replace(|code, old| {
        let op @ (Op::ImageQuerySize | Op::ImageQuerySizeLod) = old.class.opcode else {
            return None;
        };
        let image = old.operands[0].unwrap_id_ref();
        if code.declaration(code.type_of(image))?.operands[ARRAYED] != Operand::LiteralBit32(1) {
            return None;
        }
        let all = code.integers(old.result_type?)?;
        let [size, layers] =
            [all.count - 1, 1].map(|count| code.declare_integers(Integers { count, ..all }));
        let mut new = Vec::new();
        let size = code.compute(&mut new, op, size, old.operands.clone());
        let layers = code.compute(&mut new, Op::ImageQuerySizeLod, layers, ids([image, image]));
        let parts = ids([size, layers]);
        new.push(Instruction::new(Op::CompositeConstruct, old.result_type, old.result_id, parts));
        Some(new)
    })
}

pub fn restore_layer_counts(module: &mut Module) {
    let functions = module.functions.iter_mut();
    for (_, expression) in functions.flat_map(|(_, function)| function.expressions.iter_mut()) {
        if let Expression::ImageQuery { image, query } = expression
            && *query == (ImageQuery::Size { level: Some(*image) })
        {
            *query = ImageQuery::NumLayers;
        }
    }
}

/// The marker for a 16-bit integer is a zero whose name is its bits. Nothing else has a name.
pub fn mark_constants(code: &mut Code) -> bool {
    let mut marked = false;
    for index in 0..code.module.types_global_values.len() {
        let Instruction { class, result_type, result_id, ref operands } =
            code.module.types_global_values[index];
        if let (Op::Constant, Some(id), &[Operand::LiteralBit32(bits)]) =
            (class.opcode, result_id, &operands[..])
            && result_type.and_then(|ty| code.integers(ty)).is_some_and(|ty| ty.bits == 16)
        {
            let name = vec![Operand::IdRef(id), (bits as u16).to_string().into()];
            code.module.debug_names.push(statement(Op::Name, name));
            code.module.types_global_values[index] =
                Instruction::new(Op::ConstantNull, result_type, result_id, Vec::new());
            marked = true;
        }
    }
    marked
}

pub fn restore_constants(module: &mut Module) {
    for (_, constant) in module.constants.iter_mut() {
        if let Some(bits) = constant.name.take().and_then(|name| name.parse::<u16>().ok()) {
            let signed = module.types[constant.ty].inner == TypeInner::Scalar(Scalar::I16);
            let literal =
                if signed { Literal::I16(bits.cast_signed()) } else { Literal::U16(bits) };
            module.global_expressions[constant.init] = Expression::Literal(literal);
        }
    }
}

/// Registers the types that `modf` and `frexp` return in the `original` module.
pub fn add_result_types(module: &mut Module, original: &Module) -> bool {
    let mut added = false;
    for ty in original.special_types.predeclared_types.keys() {
        if matches!(ty, PredeclaredType::ModfResult { .. } | PredeclaredType::FrexpResult { .. }) {
            module.generate_predeclared_type(ty.clone());
            added = true;
        }
    }
    added
}

/// Removes the stores that zero a whole workgroup variable with atomics in it. The IR has no such
/// store, and zeroes workgroup memory without one.
pub fn drop_zeroing_of_atomics(module: &mut Module) -> bool {
    let mut dropped = false;
    let Module { functions, global_variables, types, .. } = module;
    for (_, Function { body, expressions, .. }) in functions.iter_mut() {
        drop_stores(body, &mut |pointer| {
            let Expression::GlobalVariable(global) = expressions[pointer] else { return false };
            let ty = global_variables[global].ty;
            let whole = !matches!(types[ty].inner, TypeInner::Atomic(_)) && holds_atomic(types, ty);
            dropped |= whole;
            whole
        });
    }
    dropped
}

fn holds_atomic(types: &naga::UniqueArena<Type>, ty: Handle<Type>) -> bool {
    match types[ty].inner {
        TypeInner::Atomic(_) => true,
        TypeInner::Array { base, .. } => holds_atomic(types, base),
        TypeInner::Struct { ref members, .. } => {
            members.iter().any(|member| holds_atomic(types, member.ty))
        }
        _ => false,
    }
}

/// The zeroing is in an `If`, which spirv-opt may have wrapped in a `Switch`.
fn drop_stores(block: &mut Block, unwanted: &mut impl FnMut(Handle<Expression>) -> bool) {
    for statement in block.iter_mut() {
        match statement {
            Statement::Store { pointer, .. } if unwanted(*pointer) => {
                *statement = Statement::Block(Block::new());
            }
            Statement::If { accept, .. } => drop_stores(accept, unwanted),
            Statement::Switch { cases, .. } => {
                cases.iter_mut().for_each(|case| drop_stores(&mut case.body, unwanted));
            }
            _ => {}
        }
    }
}
