//! Literals, and how buffers hold them.

use half::f16;
use naga::{Expression, Handle, Literal, Scalar, ScalarKind, Type, TypeInner, UniqueArena};

pub(crate) fn zero(types: &UniqueArena<Type>, ty: Handle<Type>) -> Expression {
    match types[ty].inner {
        TypeInner::Scalar(scalar) => Literal::zero(scalar).map(Expression::Literal),
        _ => None,
    }
    .unwrap_or(Expression::ZeroValue(ty))
}

/// The value, which is rounded for large 64-bit integers.
pub(crate) fn number(literal: Literal) -> f64 {
    match literal {
        Literal::F64(value) | Literal::AbstractFloat(value) => value,
        Literal::F32(value) => value.into(),
        Literal::F16(value) => value.into(),
        Literal::U16(value) => value.into(),
        Literal::I16(value) => value.into(),
        Literal::U32(value) => value.into(),
        Literal::I32(value) => value.into(),
        Literal::U64(value) => value as f64,
        Literal::I64(value) | Literal::AbstractInt(value) => value as f64,
        Literal::Bool(value) => value.into(),
    }
}

/// The nearest literal of this type. `abs` keeps a negative number from collapsing to zero.
pub(crate) fn literal(value: f64, scalar: Scalar) -> Option<Literal> {
    Some(match (scalar.kind, scalar.width) {
        (ScalarKind::Float, 8) => Literal::F64(value),
        (ScalarKind::Float, 4) => {
            Literal::F32(value.clamp(f32::MIN.into(), f32::MAX.into()) as f32)
        }
        (ScalarKind::Float, 2) => Literal::F16(f16::from_f64(value)),
        (ScalarKind::Uint, 8) => Literal::U64(value.abs() as u64),
        (ScalarKind::Uint, 4) => Literal::U32(value.abs() as u32),
        (ScalarKind::Uint, 2) => Literal::U16(value.abs() as u16),
        (ScalarKind::Sint, 8) => Literal::I64(value as i64),
        (ScalarKind::Sint, 4) => Literal::I32(value as i32),
        (ScalarKind::Sint, 2) => Literal::I16(value as i16),
        (ScalarKind::Bool, _) => Literal::Bool(value != 0.0),
        _ => return None,
    })
}

/// The scalar at the start of `bytes`.
pub(crate) fn read(scalar: Scalar, bytes: &[u8]) -> Option<Literal> {
    Some(match (scalar.kind, scalar.width) {
        (ScalarKind::Float, 8) => Literal::F64(f64::from_le_bytes(*bytes.first_chunk()?)),
        (ScalarKind::Float, 4) => Literal::F32(f32::from_le_bytes(*bytes.first_chunk()?)),
        (ScalarKind::Float, 2) => Literal::F16(f16::from_le_bytes(*bytes.first_chunk()?)),
        (ScalarKind::Uint, 8) => Literal::U64(u64::from_le_bytes(*bytes.first_chunk()?)),
        (ScalarKind::Uint, 4) => Literal::U32(u32::from_le_bytes(*bytes.first_chunk()?)),
        (ScalarKind::Uint, 2) => Literal::U16(u16::from_le_bytes(*bytes.first_chunk()?)),
        (ScalarKind::Sint, 8) => Literal::I64(i64::from_le_bytes(*bytes.first_chunk()?)),
        (ScalarKind::Sint, 4) => Literal::I32(i32::from_le_bytes(*bytes.first_chunk()?)),
        (ScalarKind::Sint, 2) => Literal::I16(i16::from_le_bytes(*bytes.first_chunk()?)),
        _ => return None,
    })
}

pub(crate) fn bytes(literal: Literal) -> Vec<u8> {
    match literal {
        Literal::F64(value) | Literal::AbstractFloat(value) => value.to_le_bytes().into(),
        Literal::F32(value) => value.to_le_bytes().into(),
        Literal::F16(value) => value.to_le_bytes().into(),
        Literal::U16(value) => value.to_le_bytes().into(),
        Literal::I16(value) => value.to_le_bytes().into(),
        Literal::U32(value) => value.to_le_bytes().into(),
        Literal::I32(value) => value.to_le_bytes().into(),
        Literal::U64(value) => value.to_le_bytes().into(),
        Literal::I64(value) | Literal::AbstractInt(value) => value.to_le_bytes().into(),
        Literal::Bool(value) => vec![value.into()],
    }
}
