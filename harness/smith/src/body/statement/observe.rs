//! Makes values reach the buffer of results, each in a member of its own.

use naga::{BinaryOperator, Scalar, ScalarKind};

use super::rule::{Rule, rule};
use crate::Feature;
use crate::body::grid::Grid;
use crate::body::place::{Place, Reach};
use crate::body::{Body, Named, Value};
use crate::module::globals::READ_WRITE;
use crate::module::ty::{Num, Ty, TypeSet};
use crate::module::types::Home;

pub(super) const RULES: &[Rule] = &[
    rule(12, |body| {
        body.observe_something();
        Some(())
    }),
    rule(12, |body| body.calculation().map(|value| body.keep(value))),
    rule(10, |body| body.overloads()),
    rule(10, |body| body.member_by_member()),
    rule(8, |body| read(body, Reach::Defined)),
    rule(2, |body| read(body, Reach::Checked)).with(Feature::OutOfBounds),
];

/// Reads any part of any variable.
fn read(body: &mut Body, reach: Reach) -> Option<()> {
    let goal = body.smith.value_types;
    let variable = body.find_variable(goal, |_| true)?;
    let place = body.place(&variable);
    let place = body.descend(place, goal, reach);
    let value = body.read(place);
    // An element that the writer chose must steer nothing.
    if reach == Reach::Checked {
        body.observe(value)
    } else {
        body.keep(value)
    }
    Some(())
}

impl Body<'_, '_> {
    pub(in crate::body) fn observe_something(&mut self) {
        let ty = match self.dice.percent(80) {
            true => self.smith.numeric_type(&mut self.dice).into(),
            false => self.smith.data_type(&mut self.dice, Home::Storage, 1),
        };
        let value = self.runtime(ty);
        self.observe(value);
    }

    /// Makes `value` available to later expressions, as `let` does, unless it is inexact.
    pub(in crate::body) fn keep(&mut self, value: Value) {
        if self.strict && value.num().is_float() && value.grid == Grid::INEXACT {
            return self.observe(value);
        }
        self.maybe_name(value.expr);
        let used = self.dice.percent(30) && self.has(Feature::DeadCode);
        self.values.push(Named {
            value: value.on(if self.strict { value.grid } else { Grid::TAME }),
            used,
        });
    }

    pub(super) fn maybe_name(&mut self, expr: crate::body::Expr) {
        if self.dice.flip() && !self.function.expressions[expr].needs_pre_emit() {
            let name = self.name("t", self.function.named_expressions.len());
            self.function.named_expressions.extend(name.map(|name| (expr, name)));
        }
    }

    /// Observes the values from the `first` on that nothing has used.
    pub(in crate::body) fn observe_unused(&mut self, first: usize) {
        for index in first..self.values.len() {
            if !std::mem::replace(&mut self.values[index].used, true) {
                self.forked(|body| body.observe(body.values[index].value));
            }
        }
    }

    pub(in crate::body) fn observe_place(&mut self, mut place: Place) {
        if !self.smith.facts(place.ty).shareable {
            place = self.descend(place, TypeSet::NUMS.with(TypeSet::MATRICES), Reach::InBounds);
        }
        let value = self.read(place);
        self.observe(value);
    }

    pub(in crate::body) fn observe(&mut self, mut value: Value) {
        if matches!(value.ty, Ty::Compound(_)) && !self.smith.facts(value.ty).shareable {
            value = self.extract(value, TypeSet::NUMS.with(TypeSet::MATRICES));
        }
        if value.num().is_bool() {
            let num = value.num().of(Scalar::U32);
            value = Value::new(self.convert(value.expr, num), num);
        }
        // A store converts silently. A bit cast shows an expression that the target gave another type.
        if let Some(num) = integer(value.ty).filter(|_| self.dice.percent(25)) {
            let kind = if num.is_signed() { ScalarKind::Uint } else { ScalarKind::Sint };
            let num = num.of(Scalar { kind, ..num.scalar });
            value = Value::new(self.bitcast(value.expr, num), num);
        }
        let (results, member) = self.smith.new_result(value.ty);
        let mut pointer = self.global(results);
        if self.smith.launch.indices.is_some() {
            let index = self.own_index(READ_WRITE);
            pointer = self.element(pointer, index);
        }
        pointer = self.part(pointer, member);
        if let Some(num) = integer(value.ty).filter(|_| self.strict && self.flow.repeats > 1) {
            // Every lap of a loop leaves its mark.
            let old = self.load(pointer);
            let scaled = self.with_number(old, BinaryOperator::Multiply, 31, num.by(1));
            value.expr = self.binary(BinaryOperator::Add, scaled, value.expr);
        }
        self.store(pointer, value.expr);
    }
}

fn integer(ty: Ty) -> Option<Num> {
    match ty {
        Ty::Num(num) if num.is_integer() => Some(num),
        _ => None,
    }
}
