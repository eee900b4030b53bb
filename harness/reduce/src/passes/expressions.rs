//! Replaces an expression by a plain value, by one of its operands, or by a simpler one.

use naga::{Expression, Literal, TypeInner};

use super::edits::Edits;
use crate::base::Base;
use crate::draft::Draft;
use crate::ir::{Expr, Owner, values, visit};

/// How many operands are tried in an expression's place.
const OPERANDS: usize = 4;

enum Replacement {
    Zero,
    /// A scalar, or a vector full of it.
    Filled(Literal),
    Operand(Expr),
    Other(Expression),
}

pub(super) fn replace(base: &Base) -> Edits<'_> {
    let edits = base.expressions().flat_map(|(owner, handle, _)| {
        replacements(base, owner, handle).into_iter().map(move |new| (owner, handle, new))
    });
    Edits::each(edits, |draft, &(owner, handle, ref replacement)| {
        match *replacement {
            Replacement::Zero => draft.set_to_zero(owner, handle),
            Replacement::Filled(literal) => fill(draft, owner, handle, literal),
            Replacement::Operand(operand) => draft.replace(owner, handle, operand),
            Replacement::Other(ref other) => draft.set(owner, handle, other.clone()),
        }
        Some(())
    })
}

fn replacements(base: &Base, owner: Owner, handle: Expr) -> Vec<Replacement> {
    let (expression, ty) = (base.expression(owner, handle), base.type_of(owner, handle));
    let mut all = Vec::new();
    if base.is_value(owner, handle) {
        all.push(Replacement::Zero);
    }
    // A constant operand would do no better than the plain values.
    let mut operands = base.with_descendants(owner, visit::operands(expression));
    operands.retain(|&e| {
        !matches!(base.expression(owner, e), Expression::Literal(_) | Expression::ZeroValue(_))
    });
    let same_type = operands.iter().filter(|&&operand| base.have_same_type(owner, handle, operand));
    all.extend(same_type.take(OPERANDS).copied().map(Replacement::Operand));
    if let Some((_, scalar)) = ty.vector_size_and_scalar() {
        // One keeps a divisor from being zero; the other has a sign and, as a float, a fraction.
        all.extend(
            [1.0, -7.5].iter().filter_map(|&n| values::literal(n, scalar)).map(Replacement::Filled),
        );
    }
    let adapted =
        operands.iter().filter_map(|&operand| adapt(base.type_of(owner, operand), operand, ty));
    all.extend(adapted.take(2).map(Replacement::Other));
    let literals = visit::operands(expression).into_iter().filter(|&operand| {
        matches!(base.expression(owner, operand), Expression::Literal(_))
            && base.have_same_type(owner, handle, operand)
    });
    all.extend(literals.map(Replacement::Operand));
    all.extend(simpler(expression).into_iter().map(Replacement::Other));
    all
}

fn fill(draft: &mut Draft, owner: Owner, handle: Expr, literal: Literal) {
    let mut expression = Expression::Literal(literal);
    if let TypeInner::Vector { size, .. } = *draft.base.type_of(owner, handle) {
        expression = Expression::Splat { size, value: draft.append(owner, expression) };
    }
    draft.set(owner, handle, expression);
}

/// One plain operation that makes a value of type `to` from `operand`.
fn adapt(from: &TypeInner, operand: Expr, to: &TypeInner) -> Option<Expression> {
    match (from.vector_size_and_scalar()?, to.vector_size_and_scalar()?) {
        ((None, from), (Some(size), to)) if from == to => {
            Some(Expression::Splat { size, value: operand })
        }
        ((Some(_), from), (None, to)) if from == to => {
            Some(Expression::AccessIndex { base: operand, index: 0 })
        }
        ((from_size, from), (size, target)) if from_size == size && from != target => {
            Some(Expression::As { expr: operand, target })
        }
        _ => None,
    }
}

/// The same operation with a fixed index, or without what is optional.
fn simpler(expression: &Expression) -> Vec<Expression> {
    let mut changed = expression.clone();
    match &mut changed {
        &mut Expression::Access { base, .. } => {
            return (0..4).map(|index| Expression::AccessIndex { base, index }).collect();
        }
        Expression::AccessIndex { index: index @ 1.., .. } => *index = 0,
        Expression::ImageSample { offset: offset @ Some(_), .. } => *offset = None,
        Expression::ImageSample { level, .. } => *level = naga::SampleLevel::Zero,
        Expression::ImageQuery { query: naga::ImageQuery::Size { level }, .. } => *level = None,
        _ => return Vec::new(),
    }
    vec![changed]
}
