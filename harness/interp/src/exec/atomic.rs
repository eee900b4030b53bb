//! Atomic read-modify-write operations.

use naga::{AtomicFunction, BinaryOperator, Expression, Handle, Scalar};

use super::{Frame, Machine};
use crate::error::Result;
use crate::invocation::Duty;
use crate::memory::order::{self, Kinds};
use crate::memory::{Access, Pointer, Reach};
use crate::ops::{Number, integer, operator};
use crate::value::{Cell, Int, Lane};

pub fn kinds(fun: AtomicFunction) -> Kinds {
    match fun {
        AtomicFunction::Add | AtomicFunction::Subtract => order::ADD,
        AtomicFunction::And => order::AND,
        AtomicFunction::InclusiveOr => order::OR,
        AtomicFunction::ExclusiveOr => order::XOR,
        AtomicFunction::Min => order::MIN,
        AtomicFunction::Max => order::MAX,
        AtomicFunction::Exchange { compare: None } => order::SET,
        AtomicFunction::Exchange { compare: Some(_) } => order::COMPARE_EXCHANGE,
    }
}

/// The value that `fun` leaves, if any comparison succeeds.
pub fn apply(fun: AtomicFunction, scalar: Scalar, old: Cell, operand: Cell) -> Cell {
    let binary = |op| operator::binary(op, Number::of(scalar), old, operand);
    match fun {
        AtomicFunction::Add => binary(BinaryOperator::Add),
        AtomicFunction::Subtract => binary(BinaryOperator::Subtract),
        AtomicFunction::And => binary(BinaryOperator::And),
        AtomicFunction::InclusiveOr => binary(BinaryOperator::InclusiveOr),
        AtomicFunction::ExclusiveOr => binary(BinaryOperator::ExclusiveOr),
        AtomicFunction::Min => integer::min(Int::of(scalar), old, operand),
        AtomicFunction::Max => integer::max(Int::of(scalar), old, operand),
        AtomicFunction::Exchange { .. } => operand,
    }
}

impl<'a> Machine<'a> {
    pub(super) fn atomic(
        &mut self,
        frame: &mut Frame<'a>,
        [target, value]: [Handle<Expression>; 2],
        fun: AtomicFunction,
        result: Option<Handle<Expression>>,
        lanes: &[Lane],
    ) -> Result<()> {
        let scalar = self.type_of(frame, value).scalar().unwrap_or(Scalar::U32);
        let compare = if let AtomicFunction::Exchange { compare } = fun { compare } else { None };
        let equal = |frame: &Frame, lane, old| {
            let test = |it| {
                operator::binary(
                    BinaryOperator::Equal,
                    Number::of(scalar),
                    old,
                    frame.scalar(it, lane),
                )
            };
            compare.map_or(true.into(), test)
        };
        self.meter.burn(8 + 4 * lanes.len())?;
        if let Some(result) = result {
            frame.define(result, |frame, out| {
                // Announcing every lane's change first shows contention without a second run.
                for &lane in lanes.iter().filter(|_| lanes.len() > 1) {
                    self.announce(frame.pointer(target, lane)?, lane, kinds(fun));
                }
                for &lane in out.prepare(true, lanes, &mut self.meter)? {
                    let (pointer, out) = (frame.pointer(target, lane)?, out.lane_mut(lane.index));
                    let zero = |out: &mut [Cell]| out.fill(Cell::zero(scalar));
                    let access = Access::new(lane, order::ATOMIC_READ);
                    self.memory.load(pointer, access, &mut out[..1], zero, &mut self.meter)?;
                    if compare.is_some() {
                        // A weak exchange may fail for no reason, but none of naga's targets does.
                        out[1] = match pointer.reach {
                            Reach::Inside => equal(frame, lane, out[0]),
                            Reach::Skipped => false.into(),
                            Reach::MaybeSkipped | Reach::Wild => Cell::Any,
                        };
                    }
                }
                Ok(())
            })?;
        }
        for &lane in lanes {
            let operand = frame.scalar(value, lane);
            let new = |_, old| {
                operator::select(equal(frame, lane, old), apply(fun, scalar, old, operand), old)
            };
            let (pointer, access) = (frame.pointer(target, lane)?, Access::new(lane, kinds(fun)));
            self.memory.update(pointer, access, 1, new, &mut self.meter)?;
        }
        Ok(())
    }

    fn announce(&mut self, pointer: Pointer, lane: Lane, kinds: Kinds) {
        if self.memory.duty(lane.index as u32) == Duty::Helper {
            return;
        }
        let tracker = self.memory.regions[pointer.region as usize].tracker.as_mut();
        // An announced exchange would count as an earlier one, whose value may be the last.
        if let Some(tracker) = tracker.filter(|_| pointer.is_exact() && kinds != order::SET) {
            tracker.touch(
                &mut self.memory.clock,
                pointer.offset as usize,
                lane.index as u32,
                kinds,
            );
        }
    }
}
