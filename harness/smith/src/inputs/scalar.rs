//! The scalars that fill buffers and literals.

use half::f16;
use naga::{Literal, Scalar, ScalarKind};

use crate::dice::Dice;

/// The bits of an integer `width` bytes wide: small, at a boundary, or anything.
pub(crate) fn integer(dice: &mut Dice, width: u8) -> u64 {
    let bits = u32::from(width) * 8;
    let value = match dice.below(10) {
        0..3 => u64::from(dice.below(9)),
        3..6 => boundary(dice, width),
        6 => u64::from(dice.range(bits - 1..=bits + 1)),
        7 if dice.flip() => u64::from(dice.below(130)).wrapping_neg(),
        7 => (1u64 << dice.below(bits)) - u64::from(dice.below(2)),
        _ => dice.bits(),
    };
    value & (u64::MAX >> (64 - bits))
}

/// An integer at a limit of its type, in the low `width` bytes.
fn boundary(dice: &mut Dice, width: u8) -> u64 {
    let min = 1u64 << (width * 8 - 1);
    dice.pick(&[0, 0, 1, u64::MAX, u64::MAX, min, min, min - 1, min + 1])
}

/// A multiple of 1/2 within 8 of zero: sums and products of a few such are exact even in `f16`.
pub(crate) fn tame_float(dice: &mut Dice) -> f64 {
    if dice.percent(20) {
        dice.pick(&[0.0, 1.0, -1.0])
    } else {
        f64::from(dice.below(33)) / 2.0 - 8.0
    }
}

/// A normal float at, next to or far past the limit of some integer type.
pub(crate) fn edge_float(dice: &mut Dice, width: u8) -> f64 {
    let magnitude = if width == 2 {
        dice.pick(&[0.75, 255.5, 32752.0, 32768.0, 32800.0, 65504.0])
    } else {
        let limit = (1u128 << dice.pick(&[0, 15, 16, 31, 31, 31, 32, 32, 63, 64, 100])) as f64;
        let step = if width == 4 { f64::from(f32::EPSILON) } else { f64::EPSILON };
        limit * dice.pick(&[1.0, 1.0 - step / 2.0, 1.0 + step, 1.5])
    };
    if dice.percent(40) { -magnitude } else { magnitude }
}

/// The float `value` as a literal `width` bytes wide.
pub(crate) fn float_literal(value: f64, width: u8) -> Literal {
    match width {
        2 => Literal::F16(f16::from_f32(value as f32)),
        4 => Literal::F32(value as f32),
        _ => Literal::F64(value),
    }
}

/// The low bits of `value` as a literal of an integer type, or its value as one of another.
pub(crate) fn literal_of(value: u64, scalar: Scalar) -> Literal {
    match scalar {
        Scalar::I16 => Literal::I16(value as i16),
        Scalar::U16 => Literal::U16(value as u16),
        Scalar::I32 => Literal::I32(value as i32),
        Scalar::U32 => Literal::U32(value as u32),
        Scalar::I64 => Literal::I64(value as i64),
        Scalar::U64 => Literal::U64(value),
        Scalar::BOOL => Literal::Bool(value != 0),
        _ => float_literal(value as i64 as f64, scalar.width),
    }
}

/// Any integer or boolean, or a tame float.
pub(crate) fn literal(dice: &mut Dice, scalar: Scalar) -> Literal {
    match scalar.kind {
        ScalarKind::Float => float_literal(tame_float(dice), scalar.width),
        ScalarKind::Bool => Literal::Bool(dice.flip()),
        // Each target spells the limits in a way of its own.
        _ if dice.percent(25) => literal_of(boundary(dice, scalar.width), scalar),
        _ => literal_of(integer(dice, scalar.width), scalar),
    }
}

/// Writes `literal` at the start of `bytes`, as a buffer holds it.
pub(crate) fn encode(literal: Literal, bytes: &mut [u8]) {
    let bits = match literal {
        Literal::F16(value) => value.to_bits().into(),
        Literal::F32(value) => value.to_bits().into(),
        Literal::F64(value) | Literal::AbstractFloat(value) => value.to_bits(),
        Literal::I16(value) => value as u64,
        Literal::U16(value) => value.into(),
        Literal::I32(value) => value as u64,
        Literal::U32(value) => value.into(),
        Literal::I64(value) | Literal::AbstractInt(value) => value as u64,
        Literal::U64(value) => value,
        Literal::Bool(value) => value.into(),
    };
    let width = usize::from(literal.width());
    bytes[..width].copy_from_slice(&bits.to_le_bytes()[..width]);
}
