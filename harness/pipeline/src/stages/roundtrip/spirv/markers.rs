//! Detours for expressions that the front end has no way to make. The SPIR-V gets a marker that it
//! does read, and the marker is then replaced in the module.

use naga::{Expression, ImageQuery, Literal, MathFunction, Module, Scalar, TypeInner};
use rspirv::dr::{Instruction, Operand};
use spirv::{GlslStd450Op, Op};

use super::code::{Code, Integers, ids, statement};

/// Entry points are left out: the front end makes them only wrap a function.
fn expressions(module: &mut Module) -> impl Iterator<Item = &mut Expression> {
    let functions = module.functions.iter_mut();
    functions.flat_map(|(_, function)| function.expressions.iter_mut().map(|(_, it)| it))
}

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
    for expression in expressions(module) {
        if let Expression::ImageQuery { image, query } = expression
            && *query == (ImageQuery::Size { level: Some(*image) })
        {
            *query = ImageQuery::NumLayers;
        }
    }
}

/// The marker for `OpQuantizeToF16` is an `Ldexp` whose exponent is the float itself.
pub fn mark_quantization(code: &mut Code) -> bool {
    code.replace(|code, old| {
        let ty = old.result_type.filter(|_| old.class.opcode == Op::QuantizeToF16)?;
        let set = code.glsl_instructions();
        let mut new = Vec::new();
        // Each use of a value from another block could become an expression of its own.
        let value = code.compute(&mut new, Op::CopyObject, ty, old.operands.clone());
        let mut operands = ids([set, value, value]);
        operands.insert(1, Operand::LiteralExtInstInteger(GlslStd450Op::Ldexp as u32));
        new.push(Instruction::new(Op::ExtInst, Some(ty), old.result_id, operands));
        Some(new)
    })
}

pub fn restore_quantization(module: &mut Module) {
    for expression in expressions(module) {
        if let Expression::Math { fun: fun @ MathFunction::Ldexp, arg, arg1, .. } = expression
            && *arg1 == Some(*arg)
        {
            (*fun, *arg1) = (MathFunction::QuantizeToF16, None);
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
