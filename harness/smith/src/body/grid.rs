//! Keeps floats exact.
//!
//! Sums and products of small multiples of a power of two need no rounding, so every device gives
//! the same bits. Each float value carries the grid that it lies on, and is snapped back to a
//! coarser one before it outgrows its type. Memory, arguments and results hold one fixed grid.

use crate::module::ty::{Num, Ty};

/// Multiples of `2^-fraction`, no further than `2^magnitude` from zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Grid {
    pub magnitude: i32,
    pub fraction: i32,
}

impl Grid {
    /// Literals and inputs.
    pub const TAME: Self = Self::new(3, 1);
    /// -1, 0 and 1.
    pub const UNIT: Self = Self::new(0, 0);
    /// Exact, but any finite float.
    pub const ANY: Self = Self::new(1100, 1100);
    /// Rounded as the device sees fit. Such a value is only ever observed.
    pub const INEXACT: Self = Self::new(10_000, 10_000);

    pub const fn new(magnitude: i32, fraction: i32) -> Self {
        Self { magnitude, fraction }
    }

    pub fn stored(ty: Ty) -> Self {
        match ty {
            Ty::Num(num) => Self::factor(num),
            Ty::Matrix(matrix) => Self::factor(matrix.column),
            Ty::Atomic(_) | Ty::Compound(_) => Self::TAME,
        }
    }

    /// A sum of four products of such values is exact.
    pub fn factor(num: Num) -> Self {
        if num.bits() == 16 { Self::TAME } else { Self::new(7, 3) }
    }

    /// A sum of two such values is exact.
    pub fn term(num: Num) -> Self {
        if num.bits() == 16 { Self::new(7, 2) } else { Self::new(16, 6) }
    }

    pub fn join(self, other: Self) -> Self {
        Self::new(self.magnitude.max(other.magnitude), self.fraction.max(other.fraction))
    }

    pub fn times(self, other: Self) -> Self {
        Self::new(self.magnitude + other.magnitude, self.fraction + other.fraction)
    }

    /// The grid of a sum of `terms` values.
    pub fn summed(self, terms: u32) -> Self {
        Self::new(self.magnitude + terms.next_power_of_two().ilog2() as i32, self.fraction)
    }
}
