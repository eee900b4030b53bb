//! Unary and binary operators, `select`, and the relational functions.

use naga::BinaryOperator::{self, *};
use naga::{Expression, RelationalFunction, Scalar, UnaryOperator};

use super::rule::{Rule, any, rule};
use crate::body::grid::Grid;
use crate::body::{Body, Expr, Value};
use crate::inputs::scalar;
use crate::module::ty::Num;
use crate::{Feature, Fence};

pub(super) const RULES: &[Rule] = &[
    rule(10, Num::is_numeric, sum),
    rule(6, Num::is_numeric, product),
    rule(9, Num::is_integer, quotient),
    rule(3, Num::is_float, |body, num| (!body.strict).then(|| body.float_quotient(num))),
    rule(6, Num::is_integer, |body, num| same(body, num, &[And, ExclusiveOr, InclusiveOr])),
    rule(5, Num::is_integer, shift),
    rule(
        4,
        |num| num.is_signed() || num.is_float(),
        |body, num| unary(body, num, UnaryOperator::Negate),
    ),
    rule(2, Num::is_integer, |body, num| unary(body, num, UnaryOperator::BitwiseNot)),
    rule(4, Num::is_bool, |body, num| unary(body, num, UnaryOperator::LogicalNot)),
    rule(30, Num::is_bool, |body, num| Some(body.comparison(num))),
    rule(5, Num::is_bool, |body, num| same(body, num, &[And, InclusiveOr, Equal, NotEqual])),
    rule(5, |num| num == Num::BOOL, |body, num| same(body, num, &[LogicalAnd, LogicalOr])),
    rule(5, |num| num == Num::BOOL, reduction),
    rule(3, Num::is_bool, classification),
    rule(4, any, select),
];

fn same(body: &mut Body, num: Num, ops: &[BinaryOperator]) -> Option<Value> {
    let op = body.dice.pick(ops);
    let [left, right] = body.operands([num.into(); 2]);
    Some(Value::new(body.binary(op, left.expr, right.expr), num))
}

fn unary(body: &mut Body, num: Num, op: UnaryOperator) -> Option<Value> {
    let operand = body.runtime(num);
    Some(Value { expr: body.unary(op, operand.expr), ..operand })
}

fn sum(body: &mut Body, num: Num) -> Option<Value> {
    let op = body.dice.pick(&[Add, Subtract]);
    let [left, right] = body.operands_within([num.into(); 2], Grid::term(num));
    Some(
        Value::new(body.binary(op, left.expr, right.expr), num)
            .on(left.grid.join(right.grid).summed(2)),
    )
}

fn product(body: &mut Body, num: Num) -> Option<Value> {
    let short = num.is_integer() && num.bits() == 16 && !num.is_vector();
    if short && body.smith.fenced_if_executed(Fence::MslU16Product) {
        return None;
    }
    let types = body.dice.pick(&[[num, num], [num, num], [num, num.by(1)], [num.by(1), num]]);
    let [left, right] = body.operands_within(types.map(Into::into), Grid::factor(num));
    Some(
        Value::new(body.binary(Multiply, left.expr, right.expr), num)
            .on(left.grid.times(right.grid)),
    )
}

/// Any integers, in a form where the validator sees no literal that it would reject.
fn unchecked_operand(body: &mut Body, num: Num) -> Expr {
    let expr = body.runtime(num).expr;
    match body.function.expressions[expr] {
        Expression::Compose { .. } => body.lanes_of(expr, num, num),
        _ => expr,
    }
}

fn quotient(body: &mut Body, num: Num) -> Option<Value> {
    let op = body.dice.pick(&[Divide, Modulo]);
    let unguarded = body.strict && !body.smith.options.int_div_checks;
    let (left, right) = if body.dice.percent(20) {
        // A constant divisor must not be zero, or -1 where nothing guards it.
        let drawn = scalar::integer(&mut body.dice, num.scalar.width);
        let divisor = if unguarded || drawn == 0 { drawn % 64 + 1 } else { drawn };
        (body.runtime(num), body.number(divisor as i64, num))
    } else {
        let (left, mut right) = (body.value(num), unchecked_operand(body, num));
        if unguarded {
            // Neither 0 nor -1 has the second bit set and the first clear.
            right = body.with_number(right, And, -2, num);
            right = body.with_number(right, InclusiveOr, 2, num);
        }
        (left, right)
    };
    Some(Value::new(body.binary(op, left.expr, right), num))
}

fn shift(body: &mut Body, num: Num) -> Option<Value> {
    let (op, amounts) = (body.dice.pick(&[ShiftLeft, ShiftRight]), num.of(Scalar::U32));
    let (left, right) = match body.dice.below(3) {
        0 => {
            let amount = body.dice.below(num.bits());
            (body.runtime(num), body.number(amount, amounts))
        }
        1 => (body.value(num), body.below(num.bits(), amounts)),
        _ => (body.value(num), unchecked_operand(body, amounts)),
    };
    Some(Value::new(body.binary(op, left.expr, right), num))
}

fn reduction(body: &mut Body, num: Num) -> Option<Value> {
    let fun = body.dice.pick(&[RelationalFunction::All, RelationalFunction::Any]);
    let lanes = body.dice.range(2..=4);
    let argument = body.runtime(num.by(lanes)).expr;
    Some(Value::new(body.append(Expression::Relational { fun, argument }), num))
}

fn classification(body: &mut Body, num: Num) -> Option<Value> {
    let float =
        body.smith.float_scalar(&mut body.dice).filter(|_| body.has(Feature::BeyondWgsl))?;
    let fun = body.dice.pick(&[RelationalFunction::IsNan, RelationalFunction::IsInf]);
    let argument = body.runtime(num.of(float)).expr;
    Some(Value::new(body.append(Expression::Relational { fun, argument }), num))
}

fn select(body: &mut Body, num: Num) -> Option<Value> {
    let lanes = body.dice.pick(&[1, num.lanes]);
    let [condition, accept, reject] =
        body.operands([Num::BOOL.by(lanes).into(), num.into(), num.into()]);
    let select =
        Expression::Select { condition: condition.expr, accept: accept.expr, reject: reject.expr };
    Some(Value::new(body.append(select), num).on(accept.grid.join(reject.grid)))
}

impl Body<'_, '_> {
    pub(super) fn comparison(&mut self, num: Num) -> Value {
        let op = self.dice.pick(&[
            Equal,
            NotEqual,
            Less,
            Less,
            LessEqual,
            Greater,
            Greater,
            GreaterEqual,
        ]);
        let operand = num.of(self.dice.pick(&self.smith.scalars));
        let [left, right] = self.operands([operand.into(); 2]);
        Value::new(self.binary(op, left.expr, right.expr), num)
    }

    pub(super) fn float_quotient(&mut self, num: Num) -> Value {
        let op = self.dice.pick(&[Divide, Modulo]);
        let left = self.runtime_within(num, Grid::factor(num)).expr;
        let right = self.away_from_zero(num).expr;
        Value::new(self.binary(op, left, right), num).on(Grid::INEXACT)
    }
}
