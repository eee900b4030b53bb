//! Functions of float vectors and matrices. A matrix is its columns, one after another.

use super::transcendental::sqrt;
use super::{fill, float};
use crate::value::{Cell, Format, Real};

fn sum(format: Format, terms: impl Iterator<Item = Real>) -> Real {
    terms.reduce(|sum, term| sum + term).unwrap_or(Real::any(format))
}

pub fn dot(format: Format, a: &[Cell], b: &[Cell]) -> Real {
    sum(format, a.iter().zip(b).map(|(a, b)| a.real(format) * b.real(format)))
}

pub fn length(format: Format, x: &[Cell]) -> Real {
    sqrt(dot(format, x, x))
}

pub fn distance(format: Format, a: &[Cell], b: &[Cell]) -> Real {
    let differences = a.iter().zip(b).map(|(a, b)| a.real(format) - b.real(format));
    sqrt(sum(format, differences.map(|it| it * it)))
}

pub fn normalize(format: Format, x: &[Cell], out: &mut [Cell]) {
    let length = length(format, x);
    fill(out, |index| x[index].real(format) / length);
}

pub fn cross(format: Format, a: &[Cell], b: &[Cell], out: &mut [Cell]) {
    let product = |i: usize, j: usize| a[i % 3].real(format) * b[j % 3].real(format);
    fill(out, |index| product(index + 1, index + 2) - product(index + 2, index + 1));
}

pub fn face_forward(format: Format, [x, a, b]: [&[Cell]; 3], out: &mut [Cell]) {
    let facing = dot(format, a, b);
    let keep = float::is_less(facing, facing.constant(0.0));
    fill(out, |index| {
        let negated = -x[index].real(format);
        super::operator::select(keep.into(), (-negated).into(), negated.into())
    });
}

pub fn reflect(format: Format, incident: &[Cell], normal: &[Cell], out: &mut [Cell]) {
    let along = dot(format, incident, normal);
    let twice = along.constant(2.0) * along;
    fill(out, |index| incident[index].real(format) - twice * normal[index].real(format));
}

pub fn refract(format: Format, [incident, normal, ratio]: [&[Cell]; 3], out: &mut [Cell]) {
    let (ratio, along) = (ratio[0].real(format), dot(format, normal, incident));
    let (zero, one) = (ratio.constant(0.0), ratio.constant(1.0));
    let k = one - ratio * ratio * (one - along * along);
    if float::is_less(k, zero) == Some(true) {
        return out.fill(zero.into());
    }
    let scale = ratio * along + sqrt(k);
    fill(out, |index| ratio * incident[index].real(format) - scale * normal[index].real(format));
}

/// The product of `a`, which has `inner` columns, and `b`, which has as many rows. A vector is a
/// row on the left and a column on the right.
pub fn product(format: Format, inner: usize, a: &[Cell], b: &[Cell], out: &mut [Cell]) {
    let rows = a.len() / inner;
    fill(out, |index| {
        let (column, row) = (index / rows, index % rows);
        let term = |k: usize| a[k * rows + row].real(format) * b[column * inner + k].real(format);
        sum(format, (0..inner).map(term))
    });
}

/// GLSL's `outerProduct`. naga types it transposed, so only a square one has a meaning.
pub fn outer(format: Format, column: &[Cell], row: &[Cell], out: &mut [Cell]) {
    if column.len() == row.len() {
        product(format, 1, column, row, out)
    } else {
        out.fill(Cell::Any)
    }
}

pub fn transpose(rows: usize, x: &[Cell], out: &mut [Cell]) {
    let columns = x.len() / rows;
    fill(out, |index| x[index % columns * rows + index / columns]);
}

/// The determinant of what is left of a square matrix without the columns and rows in two masks.
fn minor(format: Format, x: &[Cell], columns: u32, rows: u32) -> Real {
    let size = x.len().isqrt();
    let column = columns.trailing_ones() as usize;
    if column == size {
        return Real::between(format, 1.0, 1.0);
    }
    let terms = (0..size).filter(|row| rows & 1 << row == 0).enumerate().map(|(place, row)| {
        let rest = minor(format, x, columns | 1 << column, rows | 1 << row);
        let term = x[column * size + row].real(format) * rest;
        if place % 2 == 0 { term } else { -term }
    });
    // WGSL bounds no error here. Like its test suite, trust only what needs no rounding.
    Some(sum(format, terms)).filter(|sum| sum.is_exact()).unwrap_or(Real::any(format))
}

pub fn determinant(format: Format, x: &[Cell]) -> Real {
    minor(format, x, 0, 0)
}

pub fn inverse(format: Format, x: &[Cell], out: &mut [Cell]) {
    let (size, determinant) = (x.len().isqrt(), determinant(format, x));
    fill(out, |index| {
        let (column, row) = (index / size, index % size);
        let cofactor = minor(format, x, 1 << row, 1 << column) / determinant;
        if (column + row) % 2 == 0 { cofactor } else { -cofactor }
    });
}
