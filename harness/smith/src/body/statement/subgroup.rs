//! Subgroup operations.
//!
//! In a strict function they get a value that every invocation has alike, and only those that then
//! give it back are used, so that neither the subgroup's size nor its members matter.

use naga::{
    BallotFindBitOrder, BinaryOperator, CollectiveOperation, Direction, Expression, GatherMode,
    Scalar, ScalarKind, ShaderStage, Statement, SubgroupOperation,
};

use super::rule::{Rule, rule};
use crate::body::{Body, Expr, Value};
use crate::module::ty::Num;
use crate::{Feature, Fence};

pub(super) const RULES: &[Rule] = &[
    rule(20, collective).with(Feature::Subgroups).when(allowed),
    rule(14, gather).with(Feature::Subgroups).when(allowed),
    rule(6, ballot).with(Feature::Subgroups).when(allowed),
];

fn allowed(body: &Body) -> bool {
    body.converged() || !body.strict && body.stage == Some(ShaderStage::Fragment)
}

fn operand_type(body: &mut Body) -> Num {
    let num = body.smith.numeric_type(&mut body.dice);
    let wide = num.is_integer() && num.bits() == 64;
    if wide && body.smith.fenced_if_executed(Fence::MslWideSubgroup) {
        num.of(Scalar::U32)
    } else {
        num
    }
}

fn operand(body: &mut Body, num: Num) -> Value {
    body.synchronizes |= body.stage != Some(ShaderStage::Fragment);
    if !body.strict {
        return body.runtime(num);
    }
    if !num.is_bool() {
        return body.input(num);
    }
    let [left, right] = [(); 2].map(|()| body.input(Num::U32).expr);
    Value::new(body.binary(BinaryOperator::Less, left, right), num)
}

fn result(body: &mut Body, num: Num) -> Expr {
    let ty = body.smith.handle(num);
    body.unemitted(Expression::SubgroupOperationResult { ty })
}

fn reduce(
    body: &mut Body,
    op: SubgroupOperation,
    collective_op: CollectiveOperation,
    operand: Value,
) -> Value {
    let result = result(body, operand.num());
    body.push(Statement::SubgroupCollectiveOperation {
        op,
        collective_op,
        argument: operand.expr,
        result,
    });
    Value { expr: result, ..operand }
}

fn collective(body: &mut Body) -> Option<()> {
    use CollectiveOperation::{ExclusiveScan, InclusiveScan, Reduce};
    use SubgroupOperation::*;
    let mut num = operand_type(body);
    let op = body.dice.pick(&[All, Any, Add, Add, Mul, Min, Max, And, Or, Xor]);
    match op {
        All | Any => num = Num::BOOL,
        Mul | Xor if body.strict => return None,
        And | Or | Xor if num.is_float() || num.bits() < 32 => num = num.of(Scalar::U32),

        And | Or | Xor if body.smith.fenced(Fence::SignedSubgroupBits) => {
            num.scalar.kind = ScalarKind::Uint;
        }
        Add if body.strict && num.is_float() => return None,
        Add | Mul | Min | Max | And | Or | Xor => {}
    }
    let operand = operand(body, num);
    let value = match op {
        // The two scans differ by the invocation's own operand.
        Add if body.strict => {
            let [with, without] =
                [InclusiveScan, ExclusiveScan].map(|scan| reduce(body, op, scan, operand).expr);
            Value::new(body.binary(BinaryOperator::Subtract, with, without), num)
        }
        Add | Mul => {
            let scan = body.dice.pick(&[Reduce, InclusiveScan, ExclusiveScan]);
            reduce(body, op, scan, operand)
        }
        _ => reduce(body, op, Reduce, operand),
    };
    body.keep(value);
    Some(())
}

fn gather(body: &mut Body) -> Option<()> {
    let num = operand_type(body);
    let operand = operand(body, num);
    // At a distance of zero an invocation reads itself.
    let kind = body.dice.below(if body.strict { 4 } else { 8 });
    let lane = if body.strict { 0 } else { body.dice.below(4) };
    let mut index = || body.number(lane, Num::U32);
    let mode = match kind {
        0 => GatherMode::BroadcastFirst,
        1 => GatherMode::ShuffleXor(index()),
        2 => GatherMode::ShuffleDown(index()),
        3 => GatherMode::ShuffleUp(index()),
        4 => GatherMode::Broadcast(index()),
        5 => GatherMode::QuadBroadcast(index()),
        6 => GatherMode::Shuffle(body.below(4, Num::U32)),
        _ => {
            GatherMode::QuadSwap(body.dice.pick(&[Direction::X, Direction::Y, Direction::Diagonal]))
        }
    };
    let result = result(body, num);
    body.push(Statement::SubgroupGather { mode, argument: operand.expr, result });
    body.keep(Value { expr: result, ..operand });
    Some(())
}

fn ballot(body: &mut Body) -> Option<()> {
    let condition = operand(body, Num::BOOL).expr;
    let predicate = body.dice.percent(70).then_some(condition);
    let (mask, masks) = (body.unemitted(Expression::SubgroupBallotResult), Num::U32.by(4));
    body.push(Statement::SubgroupBallot { result: mask, predicate });
    let value = if body.strict {
        let set = body.with_number(mask, BinaryOperator::NotEqual, 0, masks);
        Value::new(
            body.append(Expression::Relational {
                fun: naga::RelationalFunction::Any,
                argument: set,
            }),
            Num::BOOL,
        )
    } else if body.dice.flip() {
        let order = body.dice.pick(&[BallotFindBitOrder::Lsb, BallotFindBitOrder::Msb]);
        let result = result(body, Num::U32);
        body.push(Statement::SubgroupBallotFindBit { order, argument: mask, result });
        Value::new(result, Num::U32)
    } else {
        Value::new(mask, masks)
    };
    body.keep(value);
    Some(())
}
