//! A row of the tables of expressions.

use crate::body::{Body, Value};
use crate::module::ty::Num;

/// One way to build a scalar or a vector. It may still decline, with `None`.
pub(super) struct Rule {
    pub weight: u32,
    pub applies: fn(Num) -> bool,
    pub build: fn(&mut Body, Num) -> Option<Value>,
}

pub(super) const fn rule(
    weight: u32,
    applies: fn(Num) -> bool,
    build: fn(&mut Body, Num) -> Option<Value>,
) -> Rule {
    Rule { weight, applies, build }
}

pub(super) const fn any(_: Num) -> bool {
    true
}
