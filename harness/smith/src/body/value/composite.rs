//! Constructors, and the arithmetic of matrices.

use naga::{BinaryOperator, MathFunction};

use super::rule::{Rule, rule};
use crate::Feature;
use crate::body::grid::Grid;
use crate::body::{Body, Value};
use crate::module::ty::{Matrix, Num, Ty};

pub(super) const RULES: &[Rule] = &[
    rule(6, Num::is_vector, vector),
    rule(3, Num::is_vector, splat),
    rule(8, |num| num.is_vector() && num.is_float(), transformed),
];

fn splat(body: &mut Body, num: Num) -> Option<Value> {
    let lane = body.runtime(num.by(1));
    Some(Value::new(body.splat(lane.expr, num), num).on(lane.grid))
}

/// A vector from scalars and shorter vectors.
fn vector(body: &mut Body, num: Num) -> Option<Value> {
    let (mut types, mut left) = (Vec::new(), num.lanes);
    while left > 0 {
        let lanes = body.dice.range(1..=left.min(num.lanes - 1));
        types.push(num.by(lanes).into());
        left -= lanes;
    }
    Some(body.assemble(num.into(), &types))
}

/// A matrix times a vector, or the reverse.
fn transformed(body: &mut Body, num: Num) -> Option<Value> {
    let inner = body.dice.range(2..=4);
    let types = if !body.has(Feature::Matrices) {
        return None;
    } else if body.dice.flip() {
        [Matrix { column: num, columns: inner }.into(), num.by(inner).into()]
    } else {
        [num.by(inner).into(), Matrix { column: num.by(inner), columns: num.lanes }.into()]
    };
    Some(body.multiply(num.into(), types, inner))
}

impl Body<'_, '_> {
    /// A matrix, array or struct from its components.
    pub(super) fn construct(&mut self, ty: Ty) -> Value {
        let types = self.smith.components(ty);
        self.assemble(ty, &types)
    }

    fn assemble(&mut self, ty: Ty, types: &[Ty]) -> Value {
        let runtime = self.dice.below(types.len() as u32) as usize;
        let (mut parts, mut grid) = (Vec::<Value>::new(), Grid::UNIT);
        for (index, &part) in types.iter().enumerate() {
            let earlier = parts.iter().rev().find(|value| value.ty == part).copied();
            let mut value = match earlier {
                _ if index == runtime => self.runtime(part),
                // Repeats and constants keep large values cheap.
                Some(earlier) if self.dice.percent(35) || self.spent() => earlier,
                _ if self.spent() => self.constant(part),
                _ => self.shallow(|body| body.value(part)),
            };
            if let Ty::Compound(_) = ty {
                value = self.fit(value, Grid::stored(part));
            }
            grid = grid.join(value.grid);
            parts.push(value);
        }
        let components = parts.iter().map(|part| part.expr).collect();
        Value::new(self.compose(ty, components), ty).on(grid)
    }

    /// A product, each of whose elements sums `terms` products.
    fn multiply(&mut self, ty: Ty, types: [Ty; 2], terms: u32) -> Value {
        let [left, right] = self.operands_within(types, Grid::stored(ty));
        let expr = self.binary(BinaryOperator::Multiply, left.expr, right.expr);
        Value::new(expr, ty).on(left.grid.times(right.grid).summed(terms))
    }

    pub(super) fn matrix_operation(&mut self, matrix: Matrix) -> Option<Value> {
        let (Matrix { column, columns }, ty) = (matrix, Ty::from(matrix));
        Some(match self.dice.below(10) {
            0 | 1 => self.construct(ty),
            2 => {
                let op = self.dice.pick(&[BinaryOperator::Add, BinaryOperator::Subtract]);
                let [left, right] = self.operands_within([ty; 2], Grid::term(column));
                Value::new(self.binary(op, left.expr, right.expr), ty)
                    .on(left.grid.join(right.grid).summed(2))
            }
            3 => {
                let mut types = [ty, column.by(1).into()];
                self.dice.shuffle(&mut types);
                self.multiply(ty, types, 1)
            }
            4 => {
                let inner = self.dice.range(2..=4);
                let types = [
                    Matrix { column, columns: inner },
                    Matrix { column: column.by(inner), columns },
                ];
                self.multiply(ty, types.map(Into::into), inner)
            }
            5 => {
                let source =
                    self.runtime(Matrix { column: column.by(columns), columns: column.lanes });
                Value::new(self.math(MathFunction::Transpose, &[source.expr]), ty).on(source.grid)
            }
            6 => {
                let from = column.of(self.smith.float_scalar(&mut self.dice)?);
                let source =
                    self.runtime_within(Matrix { column: from, columns }, Grid::term(column));
                Value::new(self.convert(source.expr, column), ty).on(source.grid)
            }
            _ if self.has(Feature::Unportable) && !self.strict => self.glsl_matrix(matrix),
            _ => return None,
        })
    }

    /// The two functions that only GLSL and SPIR-V have.
    fn glsl_matrix(&mut self, matrix: Matrix) -> Value {
        let expr = if matrix.columns == matrix.column.lanes && self.dice.percent(70) {
            let source = self.runtime(matrix).expr;
            self.math(MathFunction::Inverse, &[source])
        } else {
            let [left, right] =
                self.operands([matrix.column.by(matrix.columns).into(), matrix.column.into()]);
            self.math(MathFunction::Outer, &[left.expr, right.expr])
        };
        Value::new(expr, matrix)
    }
}
