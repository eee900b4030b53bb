//! Unary, binary and relational operators, and `select`.

use naga::{BinaryOperator as Op, RelationalFunction, UnaryOperator};

use super::{Number, float, integer, less};
use crate::value::Cell;

pub fn unary(op: UnaryOperator, number: Number, x: Cell) -> Cell {
    match (op, number) {
        (UnaryOperator::Negate, Number::Float(format)) => (-x.real(format)).into(),
        (UnaryOperator::Negate, Number::Int(int)) => integer::subtract(int, Cell::Int(0), x),
        (UnaryOperator::LogicalNot | UnaryOperator::BitwiseNot, Number::Int(int)) => x
            .bit_range()
            .map_or(Cell::Any, |(low, high)| Cell::between(high ^ int.mask, low ^ int.mask)),
        (UnaryOperator::LogicalNot | UnaryOperator::BitwiseNot, Number::Float(_)) => Cell::Any,
    }
}

/// One component of a binary operation, with division guarded as WGSL asks.
#[inline]
pub fn binary(op: Op, number: Number, a: Cell, b: Cell) -> Cell {
    match number {
        Number::Int(int) => match op {
            Op::Add => integer::add(int, a, b),
            Op::Subtract => integer::subtract(int, a, b),
            Op::Multiply => integer::multiply(int, a, b),
            Op::Divide => integer::divide(int, a, b),
            Op::Modulo => integer::remainder(int, a, b),
            Op::And | Op::LogicalAnd => integer::and(int, a, b),
            Op::InclusiveOr | Op::LogicalOr => integer::or(int, a, b),
            Op::ExclusiveOr => integer::xor(a, b),
            Op::ShiftLeft => integer::shift_left(int, a, b),
            Op::ShiftRight => integer::shift_right(int, a, b),
            Op::Equal
            | Op::NotEqual
            | Op::Less
            | Op::LessEqual
            | Op::Greater
            | Op::GreaterEqual => compare(op, int.range(a), int.range(b)).into(),
        },
        Number::Float(format) => {
            let (a, b) = (a.real(format), b.real(format));
            match op {
                Op::Add => (a + b).into(),
                Op::Subtract => (a - b).into(),
                Op::Multiply => (a * b).into(),
                Op::Divide => (a / b).into(),
                Op::Modulo => float::remainder(a, b).into(),
                _ => a.operand().zip(b.operand()).and_then(|(a, b)| compare(op, a, b)).into(),
            }
        }
    }
}

fn compare<T: PartialOrd + Copy>(op: Op, a: (T, T), b: (T, T)) -> Option<bool> {
    let differ = || match (less(a, b), less(b, a)) {
        (Some(true), _) | (_, Some(true)) => Some(true),
        (Some(false), Some(false)) => Some(false),
        _ => None,
    };
    match op {
        Op::Less => less(a, b),
        Op::Greater => less(b, a),
        Op::LessEqual => less(b, a).map(|it| !it),
        Op::GreaterEqual => less(a, b).map(|it| !it),
        Op::NotEqual => differ(),
        Op::Equal => differ().map(|it| !it),
        _ => None,
    }
}

pub fn select(condition: Cell, accept: Cell, reject: Cell) -> Cell {
    match condition.truth() {
        Some(true) => accept,
        Some(false) => reject,
        None => accept.join(reject),
    }
}

pub fn relational(fun: RelationalFunction, number: Number, x: &[Cell], out: &mut [Cell]) {
    let fold =
        |op, start: bool| x.iter().fold(start.into(), |all, &it| binary(op, number, all, it));
    match fun {
        RelationalFunction::All => out[0] = fold(Op::And, true),
        RelationalFunction::Any => out[0] = fold(Op::InclusiveOr, false),
        // Only finite floats are specified.
        RelationalFunction::IsNan | RelationalFunction::IsInf => super::fill(out, |index| {
            matches!(x[index], Cell::Float(real) if real.bounds().is_some()).then_some(false)
        }),
    }
}
