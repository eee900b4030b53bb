//! Subgroup and quad operations. The active invocations are those that reach one in lock step.

use naga::{
    BallotFindBitOrder, BinaryOperator, CollectiveOperation, Expression, GatherMode, Handle,
    Scalar, ShaderStage, Statement, SubgroupOperation as Op,
};

use super::{Frame, Machine};
use crate::error::{Error, Result};
use crate::ops::{Number, float, integer, operator};
use crate::value::{Cell, Lane, Real, Value};

/// The active lanes of one subgroup, each with its `subgroup_invocation_id`.
type Active<'a> = &'a [(usize, Lane)];

impl<'a> Machine<'a> {
    pub(super) fn subgroup(
        &mut self,
        frame: &Frame<'a>,
        statement: &Statement,
        lanes: &[Lane],
        out: &mut Value,
    ) -> Result<()> {
        if self.program.entry_point.stage != ShaderStage::Compute {
            return Err(Error::Unsupported("subgroup operations in a draw"));
        }
        out.prepare(true, lanes, &mut self.meter)?;
        self.meter.burn(4 * lanes.len())?;
        let mut present = vec![None; self.program.width];
        lanes.iter().for_each(|&lane| present[lane.index] = Some(lane));
        let mut active = Vec::new();
        for members in self.subgroups.members() {
            active.clear();
            active.extend(
                members.iter().enumerate().filter_map(|(id, &it)| Some((id, present[it]?))),
            );
            match *statement {
                _ if active.iter().any(|(_, lane)| !lane.is_sure()) => {
                    active.iter().for_each(|(_, lane)| out.lane_mut(lane.index).fill(Cell::Any));
                }
                Statement::SubgroupBallot { predicate, .. } => {
                    ballot(frame, predicate, &active, out)
                }
                Statement::SubgroupGather { mode, argument, .. } => {
                    gather(frame, mode, frame.value(argument), &active, out);
                }
                Statement::SubgroupCollectiveOperation { op, collective_op, argument, .. } => {
                    let number =
                        Number::of(self.type_of(frame, argument).scalar().unwrap_or(Scalar::BOOL));
                    collective(op, collective_op, number, frame.value(argument), &active, out);
                }
                Statement::SubgroupBallotFindBit { order, argument, .. } => {
                    for (_, lane) in &active {
                        let words = frame.value(argument).lane(lane.index);
                        out.lane_mut(lane.index)[0] =
                            self.find_bit(order, words).unwrap_or(Cell::Any);
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Only bits below the subgroup size count, and one of them must be set.
    fn find_bit(&self, order: BallotFindBitOrder, words: &[Cell]) -> Option<Cell> {
        let ballot =
            words.iter().try_rfold(0, |all, word| Some(all << 32 | u128::from(word.bits()?)))?;
        let ballot: u128 = ballot & u128::MAX >> (128 - self.subgroups.size());
        let highest = ballot.checked_ilog2()?;
        Some(Cell::Int(match order {
            BallotFindBitOrder::Lsb => ballot.trailing_zeros().into(),
            BallotFindBitOrder::Msb => highest.into(),
        }))
    }
}

fn ballot(frame: &Frame, predicate: Option<Handle<Expression>>, active: Active, out: &mut Value) {
    let mut words = [Some(0); 4];
    for &(id, lane) in active {
        let vote = predicate.map_or(Some(1), |it| frame.scalar(it, lane).bits());
        words[id / 32] = words[id / 32].zip(vote).map(|(word, vote)| word | vote << (id % 32));
    }
    let words = words.map(|word| word.map_or(Cell::Any, Cell::Int));
    active.iter().for_each(|(_, lane)| out.lane_mut(lane.index).copy_from_slice(&words));
}

fn gather(frame: &Frame, mode: GatherMode, value: &Value, active: Active, out: &mut Value) {
    // Every mode but `Shuffle` needs its operand to be the same in all invocations.
    let agreed = |handle| {
        let operands = active.iter().map(|&(_, lane)| frame.scalar(handle, lane));
        operands.reduce(Cell::join)?.bits()
    };
    let operand = match mode {
        GatherMode::Broadcast(handle)
        | GatherMode::ShuffleDown(handle)
        | GatherMode::ShuffleUp(handle)
        | GatherMode::ShuffleXor(handle)
        | GatherMode::QuadBroadcast(handle) => agreed(handle),
        GatherMode::QuadSwap(direction) => Some(direction as u64 + 1),
        GatherMode::BroadcastFirst | GatherMode::Shuffle(_) => None,
    };
    for &(id, lane) in active {
        let id = id as u64;
        let source = match mode {
            GatherMode::BroadcastFirst => Some(active[0].0 as u64),
            GatherMode::Broadcast(_) => operand,
            GatherMode::Shuffle(handle) => frame.scalar(handle, lane).bits(),
            GatherMode::ShuffleDown(_) => operand.map(|delta| id + delta),
            GatherMode::ShuffleUp(_) => operand.and_then(|delta| id.checked_sub(delta)),
            GatherMode::ShuffleXor(_) | GatherMode::QuadSwap(_) => operand.map(|mask| id ^ mask),
            GatherMode::QuadBroadcast(_) => operand.filter(|&at| at < 4).map(|at| id & !3 | at),
        };
        match source.and_then(|id| active.binary_search_by_key(&id, |it| it.0 as u64).ok()) {
            Some(at) => out.lane_mut(lane.index).copy_from_slice(value.lane(active[at].1.index)),
            None => out.lane_mut(lane.index).fill(Cell::Any),
        }
    }
}

fn collective(
    op: Op,
    kind: CollectiveOperation,
    number: Number,
    value: &Value,
    active: Active,
    out: &mut Value,
) {
    for index in 0..value.len() {
        let mut so_far = None;
        for (_, lane) in active {
            let (before, own) = (so_far, value.lane(lane.index)[index]);
            let total = before.map_or(own, |before| combine(op, number, before, own));
            so_far = Some(total);
            out.lane_mut(lane.index)[index] = match kind {
                CollectiveOperation::ExclusiveScan => {
                    before.unwrap_or_else(|| identity(op, number))
                }
                CollectiveOperation::InclusiveScan | CollectiveOperation::Reduce => total,
            };
        }
        if let (CollectiveOperation::Reduce, Some(total)) = (kind, so_far) {
            active.iter().for_each(|(_, lane)| out.lane_mut(lane.index)[index] = total);
        }
    }
}

fn combine(op: Op, number: Number, a: Cell, b: Cell) -> Cell {
    let binary = |op| operator::binary(op, number, a, b);
    match (op, number) {
        (Op::Add, _) => binary(BinaryOperator::Add),
        (Op::Mul, _) => binary(BinaryOperator::Multiply),
        (Op::All | Op::And, _) => binary(BinaryOperator::And),
        (Op::Any | Op::Or, _) => binary(BinaryOperator::InclusiveOr),
        (Op::Xor, _) => binary(BinaryOperator::ExclusiveOr),
        (Op::Min, Number::Int(int)) => integer::min(int, a, b),
        (Op::Max, Number::Int(int)) => integer::max(int, a, b),
        (Op::Min, Number::Float(format)) => float::min(a.real(format), b.real(format)).into(),
        (Op::Max, Number::Float(format)) => float::max(a.real(format), b.real(format)).into(),
    }
}

/// What the first invocation of an exclusive scan gets. The validator allows only these two scans.
fn identity(op: Op, number: Number) -> Cell {
    let value: u8 = match op {
        Op::Add => 0,
        Op::Mul => 1,
        Op::All | Op::Any | Op::Min | Op::Max | Op::And | Op::Or | Op::Xor => return Cell::Any,
    };
    match number {
        Number::Int(_) => Cell::Int(value.into()),
        Number::Float(format) => Real::between(format, value.into(), value.into()).into(),
    }
}
