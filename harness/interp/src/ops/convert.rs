//! Conversions of values, and reinterpretation of bits.

use naga::{BinaryOperator, Scalar};

use super::{Number, operator};
use crate::value::{Cell, Format, Int, Real, power_of_two};

pub fn convert(from: Scalar, to: Scalar, x: Cell) -> Cell {
    if from == to {
        return x;
    }
    if to == Scalar::BOOL {
        return operator::binary(BinaryOperator::NotEqual, Number::of(from), x, Cell::zero(from));
    }
    match (Number::of(from), Number::of(to)) {
        (Number::Int(from), Number::Int(to)) => {
            let (low, high) = from.range(x);
            to.between(low, high)
        }
        (Number::Int(from), Number::Float(to)) => to_float(from.range(x), to).into(),
        (Number::Float(from), Number::Int(to)) => to_integer(x.real(from), to),
        (Number::Float(from), Number::Float(to)) => resize(x.real(from), to).into(),
    }
}

/// Whether `x` may be a float outside the range of the integer that it is converted to.
pub fn may_saturate(from: Scalar, to: Scalar, x: Cell) -> bool {
    let (Number::Float(from), Number::Int(int)) = (Number::of(from), Number::of(to)) else {
        return false;
    };
    let limit = power_of_two(int.bits as i32 - i32::from(int.signed));
    let fits = |(low, high): (f64, f64)| low >= int.min() as f64 && high < limit;
    to != Scalar::BOOL && !x.real(from).operand().is_some_and(fits)
}

fn to_float((low, high): (i128, i128), to: Format) -> Real {
    if (low, high) == (0, 0) {
        return Real::from_bits(to, 0);
    }
    let (near_low, near_high) = (low as f64, high as f64);
    let low = if near_low as i128 > low { near_low.next_down() } else { near_low };
    let high = if (near_high as i128) < high { near_high.next_up() } else { near_high };
    Real::between(to, low, high)
}

/// Truncates, and clamps to the values of `to` that the float's format has too.
fn to_integer(x: Real, to: Int) -> Cell {
    let Some((low, high)) = x.operand() else { return Cell::Any };
    let limit = power_of_two(to.bits as i32 - i32::from(to.signed));
    let clamp = |end: f64| {
        let end = if end >= limit { x.format.round_down(limit.next_down()) } else { end };
        (end as i128).max(to.min())
    };
    to.between(clamp(low), clamp(high))
}

pub fn resize(x: Real, to: Format) -> Real {
    match x.operand() {
        _ if x.is_positive_zero() => Real::from_bits(to, 0),
        Some((low, high)) => Real::between(to, low, high),
        None => Real::any(to),
    }
}

/// The bits of a float. They are in order while the sign is the same, and a zero has either.
pub fn float_bits(x: Real) -> Cell {
    match x.operand() {
        _ if x.is_positive_zero() => Cell::Int(0),
        Some((low, high)) if low > 0.0 => {
            Cell::between(x.format.encode(low), x.format.encode(high))
        }
        Some((low, high)) if high < 0.0 => {
            Cell::between(x.format.encode(high), x.format.encode(low))
        }
        _ => Cell::Any,
    }
}

/// The float with these bits. A subnormal may be flushed on the way.
pub fn bits_float(format: Format, bits: Cell) -> Real {
    match bits.bits() {
        Some(bits) => resize(Real::from_bits(format, bits), format),
        None => Real::any(format),
    }
}

/// Joins integers of `bits` bits each, the first lowest.
pub fn concatenate(bits: u32, parts: impl DoubleEndedIterator<Item = Cell>) -> Cell {
    let (low, high) = parts.rfold((0u64, 0u64), |(low, high), part| {
        let part = part.bit_range().unwrap_or((0, Int::new(bits, false).mask));
        (low.unbounded_shl(bits) | part.0, high.unbounded_shl(bits) | part.1)
    });
    Cell::between(low, high)
}

/// Part `index` of an integer that is cut into parts of `bits` bits.
pub fn slice(whole: Cell, bits: u32, index: usize) -> Cell {
    let shifted = |end: u64| i128::from(end >> (bits * index as u32));
    let part = |(low, high)| Int::new(bits, false).between(shifted(low), shifted(high));
    whole.bit_range().map_or(Cell::Any, part)
}

pub fn bitcast(from: Scalar, to: Scalar, x: &[Cell], out: &mut [Cell]) {
    let bits_of = |&cell: &Cell| match Number::of(from) {
        Number::Float(format) => float_bits(cell.real(format)),
        Number::Int(_) => cell,
    };
    let (from_bits, to_bits) = (u32::from(from.width) * 8, u32::from(to.width) * 8);
    super::fill(out, |index| {
        let bits = if from == to {
            return x[index];
        } else if from_bits < to_bits {
            let parts = (to_bits / from_bits) as usize;
            concatenate(from_bits, x[index * parts..][..parts].iter().map(bits_of))
        } else {
            let parts = (from_bits / to_bits) as usize;
            slice(bits_of(&x[index / parts]), to_bits, index % parts)
        };
        match Number::of(to) {
            Number::Float(format) => bits_float(format, bits).into(),
            Number::Int(_) => bits,
        }
    });
}

pub fn quantize_to_f16(x: Real) -> Real {
    resize(resize(x, Format::Half), x.format)
}
