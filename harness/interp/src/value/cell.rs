//! One scalar, as far as it is specified.

use naga::{Literal, Scalar, ScalarKind};

use super::{Format, Real};
use crate::memory::Pointer;

/// The values that one scalar may have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    /// The bits of an integer or boolean, zero-extended.
    Int(u64),
    /// Any bits from the first to the second, which is greater.
    Range(u64, u64),
    Float(Real),
    /// Also the variable of a texture or sampler.
    Pointer(Pointer),
    /// Any value of the type. Infinities and NaNs become this as soon as they appear.
    Any,
    /// Workgroup memory that nothing has written. Loading it gives `Any`.
    Uninitialized,
}

impl Cell {
    pub fn zero(scalar: Scalar) -> Self {
        Self::from_bits(scalar, 0)
    }

    pub fn from_bits(scalar: Scalar, bits: u64) -> Self {
        match scalar.kind {
            ScalarKind::Float | ScalarKind::AbstractFloat => {
                Real::from_bits(Format::of(scalar), bits).into()
            }
            ScalarKind::Sint | ScalarKind::Uint | ScalarKind::Bool | ScalarKind::AbstractInt => {
                Self::Int(bits)
            }
        }
    }

    pub fn between(low: u64, high: u64) -> Self {
        if low == high { Self::Int(low) } else { Self::Range(low, high) }
    }

    /// The value of a boolean, if it is specified.
    pub fn truth(self) -> Option<bool> {
        self.bits().map(|bits| bits != 0)
    }

    /// The bits of an integer, if they are specified.
    pub fn bits(self) -> Option<u64> {
        if let Self::Int(bits) = self { Some(bits) } else { None }
    }

    /// The least and greatest bits of an integer.
    pub fn bit_range(self) -> Option<(u64, u64)> {
        match self {
            Self::Int(bits) => Some((bits, bits)),
            Self::Range(low, high) => Some((low, high)),
            _ => None,
        }
    }

    #[inline]
    pub fn real(self, format: Format) -> Real {
        if let Self::Float(real) = self { real } else { Real::any(format) }
    }

    /// A cell that allows whatever `self` or `other` does.
    pub fn join(self, other: Self) -> Self {
        match (self, other) {
            _ if self == other => self,
            (Self::Float(a), Self::Float(b)) => a.join(b).into(),
            _ => match (self.bit_range(), other.bit_range()) {
                (Some((a, b)), Some((c, d))) => Self::between(a.min(c), b.max(d)),
                _ => Self::Any,
            },
        }
    }

    /// Like `join`, but a cell changes only a few times before it is `Any`, so that loops settle.
    pub fn widen(self, other: Self) -> Self {
        let joined = self.join(other);
        let was_open = match self {
            Self::Range(..) => true,
            Self::Float(real) => real.is_interval(),
            _ => false,
        };
        if joined != self && was_open { Self::Any } else { joined }
    }
}

impl From<Real> for Cell {
    #[inline]
    fn from(real: Real) -> Self {
        if real.is_any() { Self::Any } else { Self::Float(real) }
    }
}

impl From<bool> for Cell {
    fn from(truth: bool) -> Self {
        Self::Int(truth.into())
    }
}

impl From<Option<bool>> for Cell {
    fn from(truth: Option<bool>) -> Self {
        truth.map_or(Self::Any, Self::from)
    }
}

impl From<Literal> for Cell {
    fn from(literal: Literal) -> Self {
        match literal {
            Literal::F16(value) => Self::from_bits(Scalar::F16, value.to_bits().into()),
            Literal::F32(value) => Self::from_bits(Scalar::F32, value.to_bits().into()),
            Literal::F64(value) | Literal::AbstractFloat(value) => {
                Self::from_bits(Scalar::F64, value.to_bits())
            }
            Literal::U16(value) => Self::Int(value.into()),
            Literal::I16(value) => Self::Int(value.cast_unsigned().into()),
            Literal::U32(value) => Self::Int(value.into()),
            Literal::I32(value) => Self::Int(value.cast_unsigned().into()),
            Literal::U64(value) => Self::Int(value),
            Literal::I64(value) | Literal::AbstractInt(value) => Self::Int(value.cast_unsigned()),
            Literal::Bool(value) => value.into(),
        }
    }
}
