//! Subgroup operations. In a strict function, `subgroup_oracle` checks what each one gives.

use naga::{
    BallotFindBitOrder, CollectiveOperation, Direction, GatherMode, Scalar, ScalarKind,
    ShaderStage, Statement, SubgroupOperation,
};

use super::rule::{Rule, rule};
use super::subgroup_oracle::{Lanes, ballot_of, result};
use crate::body::{Body, Value};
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
    body.runtime(num)
}

fn collective(body: &mut Body) -> Option<()> {
    use CollectiveOperation::{ExclusiveScan, InclusiveScan, Reduce};
    use SubgroupOperation::*;
    let mut num = operand_type(body);
    let op = body.dice.pick(&[All, Any, Add, Add, Mul, Mul, Min, Max, And, Or, Xor]);
    match op {
        All | Any => num = Num::BOOL,
        And | Or | Xor if num.is_float() || num.bits() < 32 => num = num.of(Scalar::U32),
        And | Or | Xor if body.smith.fenced(Fence::SignedSubgroupBits) => {
            num.scalar.kind = ScalarKind::Uint;
        }
        Mul if num.bits() == 16 && body.smith.fenced_if_executed(Fence::MslU16Product) => {
            num.scalar.width = 4;
        }
        Add | Mul | Min | Max | And | Or | Xor => {}
    }
    let scans = matches!(op, Add | Mul);
    let collective_op =
        body.dice.pick(&[Reduce, InclusiveScan, ExclusiveScan][..if scans { 3 } else { 1 }]);
    if body.strict {
        Lanes::new(body, num, matches!(op, Mul | All))?.collective(body, op, collective_op);
        return Some(());
    }
    let (operand, result) = (operand(body, num), result(body, num));
    body.push(Statement::SubgroupCollectiveOperation {
        op,
        collective_op,
        argument: operand.expr,
        result,
    });
    body.keep(Value { expr: result, ..operand });
    Some(())
}

fn gather(body: &mut Body) -> Option<()> {
    let num = operand_type(body);
    if body.strict {
        Lanes::new(body, num, false)?.gather(body);
        return Some(());
    }
    let operand = operand(body, num);
    let (kind, lane) = (body.dice.below(8), body.dice.below(4));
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
    if body.strict {
        let mostly = body.dice.flip();
        let lanes = Lanes::new(body, Num::BOOL, mostly)?;
        if body.dice.percent(35) {
            lanes.find_bit(body)
        } else {
            lanes.ballot(body)
        }
        return Some(());
    }
    let condition = operand(body, Num::BOOL).expr;
    let predicate = body.dice.percent(70).then_some(condition);
    let mask = ballot_of(body, predicate);
    let value = if body.dice.flip() {
        let order = body.dice.pick(&[BallotFindBitOrder::Lsb, BallotFindBitOrder::Msb]);
        let result = result(body, Num::U32);
        body.push(Statement::SubgroupBallotFindBit { order, argument: mask, result });
        Value::new(result, Num::U32)
    } else {
        Value::new(mask, Num::U32.by(4))
    };
    body.keep(value);
    Some(())
}
