//! The values of constants, and the digits of numbers.

use naga::{Arena, Expression, Handle, Literal, Module};

use crate::dice::Dice;

/// A literal's value, which is rounded only for large 64-bit integers.
pub fn value(literal: Literal) -> f64 {
    match literal {
        Literal::F64(value) | Literal::AbstractFloat(value) => value,
        Literal::F32(value) => value.into(),
        Literal::F16(value) => value.into(),
        _ => integer(literal).unwrap_or_default() as f64,
    }
}

/// A literal's value, unless it is a float.
pub fn integer(literal: Literal) -> Option<i128> {
    Some(match literal {
        Literal::U16(value) => value.into(),
        Literal::I16(value) => value.into(),
        Literal::U32(value) => value.into(),
        Literal::I32(value) => value.into(),
        Literal::U64(value) => value.into(),
        Literal::I64(value) | Literal::AbstractInt(value) => value.into(),
        Literal::Bool(value) => value.into(),
        Literal::F64(_) | Literal::F32(_) | Literal::F16(_) | Literal::AbstractFloat(_) => {
            return None;
        }
    })
}

/// The least and the greatest scalar in a value that is made of literals.
pub fn bounds(
    module: &Module,
    arena: &Arena<Expression>,
    handle: Handle<Expression>,
) -> Option<(f64, f64)> {
    match arena[handle] {
        Expression::Literal(literal) => Some((value(literal), value(literal))),
        Expression::ZeroValue(_) => Some((0.0, 0.0)),
        Expression::Constant(it) => {
            bounds(module, &module.global_expressions, module.constants[it].init)
        }
        Expression::Splat { value, .. } => bounds(module, arena, value),
        Expression::Compose { ref components, .. } => {
            components.iter().try_fold((f64::MAX, f64::MIN), |(low, high), &part| {
                bounds(module, arena, part).map(|part| (low.min(part.0), high.max(part.1)))
            })
        }
        _ => None,
    }
}

pub fn odd_integer(magnitude: u128, dice: &mut Dice) -> String {
    match dice.below(3) {
        0 => format!("0x{magnitude:x}"),
        1 => format!("0X{magnitude:X}"),
        _ => format!("0x00{magnitude:X}"),
    }
}

/// Another way to write the float whose shortest digits are `plain`. Only a float that will have a
/// suffix may look like an integer.
pub fn odd_float(plain: &str, has_suffix: bool, dice: &mut Dice) -> String {
    let (digits, exponent) = plain.split_once('e').unwrap_or((plain, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let exponent: i32 = exponent.parse().expect("Rust wrote it");
    match dice.below(6) {
        0 => format!("{whole}{fraction}e{}", exponent - fraction.len() as i32),
        1 => format!(".{whole}{fraction}E{:+}", exponent + whole.len() as i32),
        _ if exponent != 0 => format!("{whole}.{fraction}e{exponent:+03}"),
        2 => format!("0{whole}.{fraction}0"),
        3 | 4 if fraction == "0" && has_suffix => whole.into(),
        _ if fraction == "0" => format!("{whole}."),
        _ => format!("{}.{fraction}", whole.trim_start_matches('0')),
    }
}

/// A float that is not negative, in hexadecimal. A suffix needs an exponent before it.
pub fn hexadecimal(magnitude: f64, has_suffix: bool, dice: &mut Dice) -> String {
    let bits = magnitude.to_bits();
    let (whole, exponent) = match bits >> 52 {
        0 => (0, if bits == 0 { 0 } else { -1022 }),
        biased => (1, biased as i32 - 1023),
    };
    let fraction = format!("{:013x}", bits & ((1 << 52) - 1));
    let fraction = fraction.trim_end_matches('0');
    match dice.below(4) {
        0 => format!("0x{whole}{fraction}p{}", exponent - 4 * fraction.len() as i32),
        1 => format!("0X.{whole}{}P{:+}", fraction.to_uppercase(), exponent + 4),
        _ if exponent == 0 && !has_suffix => format!("0x{whole}.{fraction}"),
        _ => format!("0x{whole}.{fraction}p{exponent}"),
    }
}
