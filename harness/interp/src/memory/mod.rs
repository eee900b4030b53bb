//! Variables, and reading and writing them.

pub mod order;
mod pointer;
mod shape;

pub use pointer::{Choice, Pointer, Reach, Spread, Spreads};
pub use shape::{Encoding, Leaf, Shape};

use crate::error::Result;
use crate::invocation::Duty;
use crate::limits::Meter;
use crate::value::{Cell, Lane, Value};
use order::{Clock, Kinds, Tracker};

/// One variable.
#[derive(Clone, Debug, Default)]
pub struct Region {
    pub value: Value,
    /// How many lanes have a copy of their own: 0 for a buffer, texture or workgroup variable.
    pub owners: usize,
    /// How many calls deep it was declared: 0 for a global.
    pub depth: usize,
    /// Present if invocations share it and may write it.
    pub tracker: Option<Tracker>,
    pub read_uninitialized: bool,
    /// Whether an unchecked write out of bounds may have hit any of it.
    pub ruined: bool,
}

/// An access by one lane.
#[derive(Clone, Copy, Debug)]
pub struct Access {
    pub lane: Lane,
    /// The lane's index, or `order::SEVERAL` if it reads for all active lanes.
    pub who: u32,
    pub kinds: Kinds,
}

impl Access {
    pub fn new(lane: Lane, kinds: Kinds) -> Self {
        Self { lane, who: lane.index as u32, kinds }
    }
}

/// Every variable: the globals in order of handle, then locals.
#[derive(Debug, Default)]
pub struct Memory {
    pub regions: Vec<Region>,
    pub spreads: Spreads,
    pub clock: Clock,
    /// The least depth of any region that has changed since this was reset.
    pub shallowest_change: usize,
    /// Whether an unchecked access may have been out of bounds.
    pub went_wild: bool,
    /// Of each lane of a quad. It is empty for a workgroup.
    pub duties: Vec<Duty>,
}

impl Memory {
    /// `who` is that of an [`Access`].
    pub fn duty(&self, who: u32) -> Duty {
        self.duties.get(who as usize).copied().unwrap_or_default()
    }

    pub fn region(&self, pointer: Pointer) -> &Region {
        &self.regions[pointer.region as usize]
    }

    /// Reads what `pointer` points at. `zero` gives the zero value, for a read that is skipped.
    #[inline]
    pub fn load(
        &mut self,
        pointer: Pointer,
        access: Access,
        out: &mut [Cell],
        zero: impl Fn(&mut [Cell]),
        meter: &mut Meter,
    ) -> Result<()> {
        if pointer.is_exact() {
            self.read(pointer.region, pointer.offset as usize, access, out, |_, cell| cell);
            return Ok(());
        }
        let candidates = self.spreads.candidates(pointer);
        meter.burn(candidates.len() * out.len())?;
        match pointer.reach {
            Reach::Inside => self.read(pointer.region, candidates[0], access, out, |_, cell| cell),
            Reach::MaybeSkipped | Reach::Skipped => zero(out),
            Reach::Wild => {
                self.went_wild = true;
                out.fill(Cell::Any);
            }
        }
        for offset in candidates {
            self.read(pointer.region, offset, access, out, Cell::join);
        }
        Ok(())
    }

    #[inline]
    fn read(
        &mut self,
        region: u32,
        offset: usize,
        access: Access,
        out: &mut [Cell],
        combine: impl Fn(Cell, Cell) -> Cell,
    ) {
        let duty = self.duty(access.who);
        let region = &mut self.regions[region as usize];
        if duty == Duty::Helper && region.tracker.is_some() {
            // It may or may not see its own writes, which are dropped.
            return out.fill(Cell::Any);
        }
        let cells = &region.value.lane(access.lane.index)[offset..][..out.len()];
        for (index, (out, &cell)) in out.iter_mut().zip(cells).enumerate() {
            let mut open = region.ruined;
            if let Some(tracker) = &mut region.tracker {
                let uninitialized = matches!(cell, Cell::Uninitialized);
                region.read_uninitialized |= uninitialized;
                let order =
                    tracker.touch(&mut self.clock, offset + index, access.who, access.kinds);
                open |= uninitialized || order.doubtful;
            }
            *out = if open { Cell::Any } else { combine(*out, cell) };
        }
    }

    /// Sets each of the `len` cells at `pointer` to `new` of its index and its old value. A region
    /// with owners must have diverged, unless this write stands for all of them.
    #[inline]
    pub fn update(
        &mut self,
        pointer: Pointer,
        access: Access,
        len: usize,
        new: impl Fn(usize, Cell) -> Cell,
        meter: &mut Meter,
    ) -> Result<()> {
        let is_shared = self.region(pointer).tracker.is_some();
        let duty = if is_shared { self.duty(access.who) } else { Duty::Live };
        if duty == Duty::Helper {
            return Ok(());
        }
        if pointer.is_exact() {
            let (start, certain) =
                (pointer.offset as usize, access.lane.is_sure() && duty == Duty::Live);
            self.write(pointer.region, start..start + len, access, certain, &new);
            return Ok(());
        }
        if pointer.reach == Reach::Wild {
            self.went_wild = true;
            self.regions[pointer.region as usize].ruined = true;
        }
        for start in self.spreads.candidates(pointer) {
            meter.burn(len)?;
            self.write(pointer.region, start..start + len, access, false, &new);
        }
        Ok(())
    }

    /// A write that is not `certain` may or may not happen, so it keeps the old value too.
    #[inline]
    fn write(
        &mut self,
        region: u32,
        range: std::ops::Range<usize>,
        access: Access,
        certain: bool,
        new: &impl Fn(usize, Cell) -> Cell,
    ) {
        let region = &mut self.regions[region as usize];
        let cells = region.value.lane_mut(access.lane.index);
        let mut changed = certain;
        for (index, at) in range.enumerate() {
            let (mut old, mut last) = (cells[at], certain);
            if let Some(tracker) = &mut region.tracker {
                let order = tracker.touch(&mut self.clock, at, access.who, access.kinds);
                if order.scrambled {
                    changed |= old != Cell::Any;
                    cells[tracker.unit(at)].fill(Cell::Any);
                    continue;
                }
                last &= !order.rivals_set;
                if matches!(old, Cell::Uninitialized) {
                    region.read_uninitialized |= access.kinds & (order::WRITE | order::SET) == 0;
                    old = Cell::Any;
                }
            }
            cells[at] = if last { new(index, old) } else { old.widen(new(index, old)) };
            changed = changed || cells[at] != old;
        }
        if changed {
            self.shallowest_change = self.shallowest_change.min(region.depth);
        }
    }
}
