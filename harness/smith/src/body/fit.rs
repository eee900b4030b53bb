//! Snaps floats to a grid.

use naga::MathFunction;

use super::grid::Grid;
use super::{Body, Value};
use crate::module::ty::Ty;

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
