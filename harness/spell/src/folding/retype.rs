//! An operation again in another scalar type, since cases seldom hold the narrow and the wide ones.

use naga::{BinaryOperator, Expression, MathFunction, Scalar, ScalarKind, TypeInner};

use super::module::Operation;
use crate::dice::Dice;

const SCALARS: [Scalar; 10] = [
    Scalar::BOOL,
    Scalar::I16,
    Scalar::U16,
    Scalar::I32,
    Scalar::U32,
    Scalar::I64,
    Scalar::U64,
    Scalar::F16,
    Scalar::F32,
    Scalar::F64,
];

/// The result need not be valid.
pub fn retyped(operation: &Operation, dice: &mut Dice) -> Option<Operation> {
    let (mut expression, mut types) = (operation.expression.clone(), operation.types.clone());
    let mut result = operation.result.clone();
    let old = types[0].scalar()?;
    // Shift counts, offsets and indices keep their type.
    let operands = match &mut expression {
        Expression::As { target, .. } => {
            *target = dice.pick(&SCALARS);
            *scalar_of(&mut result)? = *target;
            *scalar_of(&mut types[0])? = dice.pick(&SCALARS);
            return Some(Operation { expression, types, result });
        }
        Expression::Binary {
            op: BinaryOperator::ShiftLeft | BinaryOperator::ShiftRight, ..
        }
        | Expression::Math { fun: MathFunction::ExtractBits, .. } => 1,
        Expression::Math { fun: MathFunction::InsertBits, .. } => 2,
        Expression::Binary { .. } | Expression::Unary { .. } | Expression::Math { .. } => {
            types.len()
        }
        _ => return None,
    };
    let new = Scalar { width: dice.pick(&[2, 8]), ..old };
    let all = types[..operands].iter_mut().chain([&mut result]);
    all.filter_map(scalar_of).filter(|it| **it == old).for_each(|it| *it = new);
    (old.kind != ScalarKind::Bool).then_some(Operation { expression, types, result })
}

fn scalar_of(ty: &mut TypeInner) -> Option<&mut Scalar> {
    match ty {
        TypeInner::Scalar(scalar)
        | TypeInner::Vector { scalar, .. }
        | TypeInner::Matrix { scalar, .. } => Some(scalar),
        _ => None,
    }
}
