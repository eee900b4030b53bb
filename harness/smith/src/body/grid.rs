//! Keeps floats exact.
//!
//! Sums and products of small multiples of a power of two need no rounding, so every device gives
//! the same bits. Each float value carries the grid that it lies on, and is snapped back to a
//! coarser one before it outgrows its type. Memory, arguments and results hold one fixed grid.

use naga::MathFunction;

use super::{Body, Value};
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

impl Body<'_, '_> {
    /// Snaps the floats of `value` to `limit`, if it has any and the function is strict.
    pub(super) fn fit(&mut self, value: Value, limit: Grid) -> Value {
        use MathFunction::{Ceil, Clamp, Floor, Round, Trunc};
        let Value { mut expr, ty, mut grid } = value;
        let num = value.num();
        if !self.strict || !num.is_float() || grid.join(limit) == limit {
            return value;
        }
        if let Ty::Matrix(matrix) = ty {
            let mut columns = Vec::new();
            for index in 0..matrix.columns {
                let column = Value::new(self.part(expr, index), num).on(grid);
                columns.push(self.fit(column, limit).expr);
            }
            return Value::new(self.compose(ty, columns), ty).on(limit);
        }
        if grid.magnitude > limit.magnitude {
            let bound = f64::from(1 << limit.magnitude);
            let (low, high) = (self.float(-bound, num), self.float(bound, num));
            (expr, grid.magnitude) = (self.math(Clamp, &[expr, low, high]), limit.magnitude);
        }
        if grid.fraction > limit.fraction {
            let fun = self.dice.pick(&[Floor, Ceil, Round, Trunc]);
            (expr, grid.fraction) = (self.math(fun, &[expr]), 0);
        }
        Value { expr, ty, grid }
    }

    /// A value that memory may hold.
    pub fn storable(&mut self, ty: Ty) -> Value {
        let value = self.value(ty);
        self.fit(value, Grid::stored(ty))
    }

    pub(super) fn runtime_within(&mut self, ty: impl Into<Ty>, limit: Grid) -> Value {
        let value = self.runtime(ty);
        self.fit(value, limit)
    }
}
