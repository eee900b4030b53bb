//! Atomics in buffers and workgroup memory.

use naga::{AtomicFunction, Expression, PredeclaredType, Statement};

use super::rule::{Rule, rule};
use crate::Feature;
use crate::body::grid::Grid;
use crate::body::place::Reach;
use crate::body::{Body, Expr, Value};
use crate::module::declared::Sharing;
use crate::module::globals::COMMUTING;
use crate::module::ty::{Num, Ty, TypeSet};

pub(super) const RULES: &[Rule] = &[rule(25, atomic).when(|body| {
    body.variables
        .iter()
        .any(|variable| body.smith.facts(variable.ty).holds.meets(TypeSet::ATOMICS))
})];

fn atomic(body: &mut Body) -> Option<()> {
    let variable = body.find_variable(TypeSet::ATOMICS, |_| true)?;
    let place = body.place(&variable);
    let place = body.descend(place, TypeSet::ATOMICS, Reach::Defined);
    let (pointer, Ty::Atomic(scalar)) = (place.expr, place.ty) else { return None };
    let num = Num::new(scalar, 1);
    // All that Metal can do with 64 bits.
    let limited = num.bits() == 64 && !body.has(Feature::Unportable);
    let only = match variable.sharing {
        Sharing::Counters(fun) => Some(fun),
        _ => limited.then(|| body.dice.pick(&[AtomicFunction::Min, AtomicFunction::Max])),
    };
    if let Some(fun) = only {
        let fun = if fun == AtomicFunction::Add && body.dice.flip() {
            AtomicFunction::Subtract
        } else {
            fun
        };
        let value = body.value(num).expr;
        let result = (body.dice.flip() && !limited).then(|| result_of(body, num));
        body.push(Statement::Atomic { pointer, fun, value, result });
        return Some(());
    }
    match body.dice.below(10) {
        0 => {
            let value = body.read(place);
            body.keep(value);
        }
        1 => {
            let value = body.storable(num.into()).expr;
            body.store(pointer, value);
        }
        2 | 3 if num.is_integer() => compare_exchange(body, pointer, num),
        _ => update(body, pointer, num),
    }
    Some(())
}

fn result_of(body: &mut Body, num: Num) -> Expr {
    let ty = body.smith.handle(num);
    body.unemitted(Expression::AtomicResult { ty, comparison: false })
}

fn update(body: &mut Body, pointer: Expr, num: Num) {
    let exchange = AtomicFunction::Exchange { compare: None };
    let fun = match num.is_float() || body.dice.percent(35) {
        true => body.dice.pick(&[AtomicFunction::Add, AtomicFunction::Subtract, exchange]),
        false => body.dice.pick(&COMMUTING),
    };
    let value = body.storable(num.into()).expr;
    let result = (body.dice.percent(75) || fun == exchange).then(|| result_of(body, num));
    body.push(Statement::Atomic { pointer, fun, value, result });
    if let Some(old) = result {
        body.keep(body.atomic_value(old, num));
    }
}

fn compare_exchange(body: &mut Body, pointer: Expr, num: Num) {
    let compare = if body.dice.flip() { body.load(pointer) } else { body.value(num).expr };
    let value = body.value(num).expr;
    let ty = body
        .smith
        .module
        .generate_predeclared_type(PredeclaredType::AtomicCompareExchangeWeakResult(num.scalar));
    let result = body.unemitted(Expression::AtomicResult { ty, comparison: true });
    let fun = AtomicFunction::Exchange { compare: Some(compare) };
    body.push(Statement::Atomic { pointer, fun, value, result: Some(result) });
    for (index, ty) in [(0, num), (1, Num::BOOL)] {
        let member = Value::new(body.part(result, index), ty);
        body.keep(member);
    }
}

impl Body<'_, '_> {
    /// What an atomic held. A float there is a sum of many stored ones.
    pub(in crate::body) fn atomic_value(&self, expr: Expr, num: Num) -> Value {
        Value::new(expr, num).on(Grid::factor(num).summed(1 << 12))
    }
}
