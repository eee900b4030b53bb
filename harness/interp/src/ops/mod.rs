//! The operations on values, one file for each family. None of them knows of memory or lanes.

pub mod bits;
pub mod convert;
pub mod float;
pub mod geometry;
pub mod integer;
pub mod math;
pub mod operator;
pub mod pack;
pub mod transcendental;

use naga::{Scalar, ScalarKind};

use crate::value::{Cell, Format, Int};

/// How to compute with a scalar type.
#[derive(Clone, Copy, Debug)]
pub enum Number {
    Int(Int),
    Float(Format),
}

impl Number {
    pub fn of(scalar: Scalar) -> Self {
        match scalar.kind {
            ScalarKind::Float | ScalarKind::AbstractFloat => Self::Float(Format::of(scalar)),
            ScalarKind::Sint | ScalarKind::Uint | ScalarKind::Bool | ScalarKind::AbstractInt => {
                Self::Int(Int::of(scalar))
            }
        }
    }
}

/// Component `index` of a vector, or a scalar that stands for each component.
#[inline]
pub fn component(value: &[Cell], index: usize) -> Cell {
    value[index.min(value.len() - 1)]
}

/// Fills `out` with `f` of each index.
#[inline]
pub fn fill<T: Into<Cell>>(out: &mut [Cell], mut f: impl FnMut(usize) -> T) {
    out.iter_mut().enumerate().for_each(|(index, cell)| *cell = f(index).into());
}

/// Whether `a < b` for all values of two intervals, or for none.
pub fn less<T: PartialOrd>(a: (T, T), b: (T, T)) -> Option<bool> {
    if a.1 < b.0 { Some(true) } else { (a.0 >= b.1).then_some(false) }
}
