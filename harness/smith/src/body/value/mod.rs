//! Expressions, built from the type that is wanted down to loads and constants.
//!
//! Every operation has an operand that is known only at run time, so that no compiler folds it
//! away, and no constant evaluator rejects it for overflowing.

mod access;
mod builtin;
mod builtins;
mod composite;
mod convert;
mod operator;
mod rule;
mod series;

use super::grid::Grid;
use super::{Body, Value};
use crate::module::ty::{Num, Ty};
use rule::Rule;

const FAMILIES: [&[Rule]; 5] =
    [operator::RULES, builtin::RULES, convert::RULES, composite::RULES, access::RULES];

impl Body<'_, '_> {
    /// Any value of type `ty`.
    pub(super) fn value(&mut self, ty: impl Into<Ty>) -> Value {
        let ty = ty.into();
        if self.dice.percent(22) { self.constant(ty) } else { self.runtime(ty) }
    }

    pub(super) fn constant(&mut self, ty: Ty) -> Value {
        let constant = self.smith.constant(&mut self.dice, ty, true);
        Value::new(constant.lower(&mut |expression| self.append(expression)), ty).on(Grid::TAME)
    }

    /// A value of type `ty` that is not a constant expression.
    pub(super) fn runtime(&mut self, ty: impl Into<Ty>) -> Value {
        let (ty, depth) = (ty.into(), self.depth);
        if let Some(operand) = self.operand.take_if(|operand| operand.ty == ty) {
            return operand;
        }
        self.forked(|body| {
            body.depth = depth.saturating_sub(1);
            let operation = match ty {
                _ if depth == 0 || body.spent() => None,
                Ty::Num(num) => body.operation(num),
                Ty::Matrix(matrix) => body.matrix_operation(matrix),
                Ty::Compound(_) => body.dice.percent(35).then(|| body.construct(ty)),
                Ty::Atomic(_) => None,
            };
            let value = operation.unwrap_or_else(|| body.leaf(ty));
            body.depth = depth;
            value
        })
    }

    fn operation(&mut self, num: Num) -> Option<Value> {
        (self.rule_for(num, &FAMILIES)?.build)(self, num)
    }

    fn rule_for(&mut self, num: Num, families: &[&'static [Rule]]) -> Option<&'static Rule> {
        let rules = families.iter().copied().flatten().filter(|rule| (rule.applies)(num));
        self.dice.weighted(rules.map(|rule| (rule.weight, rule)))
    }

    /// Builds an operand that matters less, such as an index, with at most one operation.
    pub(super) fn shallow<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        let depth = self.depth;
        self.depth = u32::from(self.dice.percent(25) && depth > 1);
        let built = build(self);
        self.depth = depth;
        built
    }

    /// Operands of these types, at least one of them known only at run time.
    fn operands<const N: usize>(&mut self, types: [Ty; N]) -> [Value; N] {
        let mut runtime = self.dice.below(N as u32).wrapping_add(1);
        types.map(|ty| {
            runtime = runtime.wrapping_sub(1);
            if runtime == 0 { self.runtime(ty) } else { self.value(ty) }
        })
    }

    fn operands_within<const N: usize>(&mut self, types: [Ty; N], limit: Grid) -> [Value; N] {
        self.operands(types).map(|value| self.fit(value, limit))
    }
}
