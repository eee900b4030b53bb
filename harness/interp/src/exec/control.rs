//! Statements. Each takes the lanes that reach it, and leaves those that go on to the next.

use std::mem::{replace, take};

use naga::{Barrier, Block, Expression, Handle, Statement, SwitchCase, SwitchValue};

use super::{Frame, Machine};
use crate::Hazard;
use crate::error::{Error, Result};
use crate::invocation::Duty;
use crate::limits::MAX_NESTING;
use crate::value::{Lane, Lanes, merge};

impl<'a> Machine<'a> {
    pub(super) fn block(
        &mut self,
        frame: &mut Frame<'a>,
        block: &Block,
        lanes: &mut Lanes,
    ) -> Result<()> {
        if self.nesting == MAX_NESTING {
            return Err(Error::Unsupported("blocks and calls nested more than 256 deep"));
        }
        self.nesting += 1;
        for statement in block.iter() {
            if lanes.is_empty() {
                break;
            }
            self.meter.burn(4 + lanes.len())?;
            self.program.note(|trace| trace.enter(statement));
            match *statement {
                Statement::Block(ref block) => self.block(frame, block, lanes)?,
                Statement::If { condition, ref accept, ref reject } => {
                    let mut others = branch(frame, condition, lanes);
                    self.block(frame, accept, lanes)?;
                    self.block(frame, reject, &mut others)?;
                    merge(lanes, &mut others);
                }
                Statement::Switch { selector, ref cases } => {
                    self.switch(frame, selector, cases, lanes)?
                }
                Statement::Loop { ref body, ref continuing, break_if } => {
                    self.repeat(frame, body, continuing, break_if, lanes)?;
                }
                Statement::Call { function, ref arguments, result } => {
                    self.call(frame, function, arguments, result, lanes)?;
                }
                _ => self.simple(frame, statement, lanes)?,
            }
            self.program.note(|trace| trace.leave(statement, &self.notes, self.memory.went_wild));
        }
        self.nesting -= 1;
        Ok(())
    }

    /// Runs a statement that runs no block. It is apart from `block` to keep recursion light.
    #[inline(never)]
    fn simple(
        &mut self,
        frame: &mut Frame<'a>,
        statement: &Statement,
        lanes: &mut Lanes,
    ) -> Result<()> {
        use Statement as S;
        match *statement {
            S::Emit(ref range) => {
                for handle in range.clone() {
                    if !frame.fixed[handle.index()] {
                        self.emit(frame, handle, lanes)?;
                    }
                }
            }
            S::Store { pointer, value } => self.store(frame, pointer, value, lanes)?,
            S::Break => merge(&mut frame.broken, lanes),
            S::Continue => merge(&mut frame.continued, lanes),
            S::Return { value } => self.return_from(frame, value, lanes)?,
            S::ControlBarrier(spaces) => self.barrier(spaces, lanes),
            S::WorkGroupUniformLoad { pointer, result } => {
                self.barrier(Barrier::WORK_GROUP, lanes);
                frame.define(result, |frame, out| self.load(frame, pointer, lanes, out))?;
                self.barrier(Barrier::WORK_GROUP, lanes);
            }
            S::Atomic { pointer, fun, value, result } => {
                self.atomic(frame, [pointer, value], fun, result, lanes)?;
            }
            S::ImageStore { image, coordinate, array_index, value } => {
                self.write_image(frame, [image, coordinate, value], array_index, None, lanes)?;
            }
            S::ImageAtomic { image, coordinate, array_index, fun, value } => {
                self.write_image(frame, [image, coordinate, value], array_index, Some(fun), lanes)?;
            }
            S::SubgroupBallot { result, .. }
            | S::SubgroupGather { result, .. }
            | S::SubgroupCollectiveOperation { result, .. }
            | S::SubgroupBallotFindBit { result, .. } => {
                frame.define(result, |frame, out| self.subgroup(frame, statement, lanes, out))?;
            }
            // A memory barrier alone orders no two invocations, and printing changes no resource.
            S::MemoryBarrier(_) | S::DebugPrintf { .. } => {}
            S::Block(_) | S::If { .. } | S::Switch { .. } | S::Loop { .. } | S::Call { .. } => {}
            S::Kill => {
                self.has_discarded = true;
                lanes.clear();
            }
            S::RayQuery { .. } | S::RayPipelineFunction(_) | S::HitObject { .. } => {
                return Err(Error::Unsupported("ray tracing"));
            }
            S::CooperativeStore { .. } => return Err(Error::Unsupported("cooperative matrices")),
        }
        Ok(())
    }

    fn barrier(&mut self, spaces: Barrier, lanes: &[Lane]) {
        if spaces == Barrier::SUB_GROUP {
            // It orders only a subgroup, and which invocations share one is not specified.
        } else if lanes.len() == self.program.width && lanes.iter().all(|lane| lane.is_sure()) {
            self.memory.clock.barrier(spaces);
        } else if self.program.width > 1 {
            self.notes.hazards.insert(Hazard::DivergentBarrier);
        }
    }

    fn switch(
        &mut self,
        frame: &mut Frame<'a>,
        selector: Handle<Expression>,
        cases: &[SwitchCase],
        lanes: &mut Lanes,
    ) -> Result<()> {
        self.meter.burn(cases.len() * lanes.len())?;
        let mut arrivals = vec![Lanes::new(); cases.len()];
        for mut lane in take(lanes) {
            let (low, high) = frame.scalar(selector, lane).bit_range().unwrap_or((0, u64::MAX));
            let picked = |case: &SwitchCase| match case.value {
                SwitchValue::I32(value) => (low..=high).contains(&value.cast_unsigned().into()),
                SwitchValue::U32(value) => (low..=high).contains(&value.into()),
                SwitchValue::Default => false,
            };
            let covered = cases.iter().filter(|case| picked(case)).count() as u64 > high - low;
            let taken =
                |case: &SwitchCase| picked(case) || case.value == SwitchValue::Default && !covered;
            let mut targets =
                cases.iter().zip(&mut arrivals).filter(|(case, _)| taken(case)).peekable();
            while let Some((_, arrivals)) = targets.next() {
                let (here, rest) =
                    if targets.peek().is_some() { lane.split() } else { (lane, lane) };
                arrivals.push(here);
                lane = rest;
            }
        }
        let outer = take(&mut frame.broken);
        for (case, arrivals) in cases.iter().zip(&mut arrivals) {
            merge(lanes, arrivals);
            self.block(frame, &case.body, lanes)?;
            if !case.fall_through {
                merge(&mut frame.broken, lanes);
            }
        }
        merge(lanes, &mut replace(&mut frame.broken, outer));
        Ok(())
    }

    fn repeat(
        &mut self,
        frame: &mut Frame<'a>,
        body: &Block,
        continuing: &Block,
        break_if: Option<Handle<Expression>>,
        lanes: &mut Lanes,
    ) -> Result<()> {
        let outer = (take(&mut frame.broken), take(&mut frame.continued));
        while !lanes.is_empty() {
            self.meter.burn(8 + lanes.len())?;
            self.program.note(|trace| trace.iterate());
            let (count, doubted) = (lanes.len(), !lanes.iter().any(|lane| lane.is_sure()));
            let earlier_change = replace(&mut self.memory.shallowest_change, usize::MAX);
            self.block(frame, body, lanes)?;
            merge(lanes, &mut frame.continued);
            self.block(frame, continuing, lanes)?;
            if let Some(condition) = break_if {
                let staying = branch(frame, condition, lanes);
                merge(&mut frame.broken, &mut replace(lanes, staying));
            }
            // Lanes that may have left already only ever widen memory. Once an iteration widens
            // nothing that outlives it, further ones would find no new state either.
            let settled =
                doubted && lanes.len() == count && self.memory.shallowest_change > self.depth;
            self.memory.shallowest_change = self.memory.shallowest_change.min(earlier_change);
            if settled {
                // A helper knows less here than on a device, where it reads some value.
                if lanes.iter().any(|lane| self.memory.duty(lane.index as u32) != Duty::Helper) {
                    self.notes.hazards.insert(Hazard::UncertainLoop);
                }
                // What is left of each lane leaves by `break`, unless it may also return.
                lanes.retain(|lane| frame.returned.iter().all(|gone| gone.index != lane.index));
                merge(&mut frame.broken, lanes);
            }
        }
        *lanes = replace(&mut frame.broken, outer.0);
        frame.continued = outer.1;
        Ok(())
    }
}

/// Keeps the lanes for which `condition` may hold, and returns those for which it may not.
fn branch(frame: &Frame, condition: Handle<Expression>, lanes: &mut Lanes) -> Lanes {
    let value = frame.value(condition);
    match value.lane(0)[0].truth().filter(|_| !value.varies()) {
        Some(true) => return Lanes::new(),
        Some(false) => return take(lanes),
        None => {}
    }
    let mut others = Lanes::new();
    lanes.retain_mut(|lane| {
        let truth = value.lane(lane.index)[0].truth();
        match truth {
            Some(true) => {}
            Some(false) => others.push(*lane),
            None => {
                let (kept, other) = lane.split();
                *lane = kept;
                others.push(other);
            }
        }
        truth != Some(false)
    });
    others
}
