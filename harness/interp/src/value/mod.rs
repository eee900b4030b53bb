//! Values. One of any type is a flat run of cells, one for each scalar in it.

mod cell;
mod format;
mod int;
mod lanes;
mod real;
mod sizes;

pub use cell::Cell;
pub use format::{Format, exponent, power_of_two};
pub use int::Int;
pub use lanes::{Lane, Lanes, merge};
pub use real::Real;
pub use sizes::Sizes;

use crate::error::Result;
use crate::limits::Meter;

/// A value for each invocation of a workgroup, stored once while they all agree.
#[derive(Clone, Debug, Default)]
pub struct Value {
    cells: Vec<Cell>,
    len: usize,
    /// The cells from one lane to the next: 0 or `len`.
    stride: usize,
}

impl Value {
    pub fn uniform(cells: Vec<Cell>) -> Self {
        Self { len: cells.len(), stride: 0, cells }
    }

    pub fn unspecified(len: usize, meter: &mut Meter) -> Result<Self> {
        meter.reserve::<Cell>(len)?;
        Ok(Self::uniform(vec![Cell::Any; len]))
    }

    /// The number of cells for one lane.
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn varies(&self) -> bool {
        self.stride != 0
    }

    #[inline]
    pub fn lane(&self, lane: usize) -> &[Cell] {
        // Only a `continuing` block can ask for a lane that skipped the expression.
        let start = lane * self.stride;
        self.cells.get(start..start + self.len).unwrap_or_else(|| &self.cells[..self.len])
    }

    #[inline]
    pub fn lane_mut(&mut self, lane: usize) -> &mut [Cell] {
        &mut self.cells[lane * self.stride..][..self.len]
    }

    /// Makes room for `lanes`, and returns those to compute: all if `varies`, else only the first.
    pub fn prepare<'l>(
        &mut self,
        varies: bool,
        lanes: &'l [Lane],
        meter: &mut Meter,
    ) -> Result<&'l [Lane]> {
        let computed = if varies { lanes } else { &lanes[..1] };
        // What a device would spend, and what the interpreter does.
        meter.burn(8 + lanes.len() + computed.len() * self.len)?;
        match computed {
            [_, .., last] => self.make_room(last.index + 1, meter)?,
            _ => self.stride = 0,
        }
        Ok(computed)
    }

    /// Gives each of `width` lanes a copy of its own, so that they can differ.
    pub fn diverge(&mut self, width: usize, meter: &mut Meter) -> Result<()> {
        let was_uniform = !self.varies();
        self.make_room(width, meter)?;
        if was_uniform {
            meter.burn(width * self.len / 4)?;
            for lane in 1..width {
                self.cells.copy_within(..self.len, lane * self.len);
            }
        }
        Ok(())
    }

    fn make_room(&mut self, width: usize, meter: &mut Meter) -> Result<()> {
        let needed = width.saturating_mul(self.len);
        if needed > self.cells.len() {
            meter.reserve::<Cell>(needed - self.cells.len())?;
            self.cells.resize(needed, Cell::Any);
        }
        self.stride = self.len;
        Ok(())
    }

    /// Becomes `other` for `lanes`, and meaningless for the rest.
    pub fn assign(&mut self, other: &Self, lanes: &[Lane], meter: &mut Meter) -> Result<()> {
        for lane in self.prepare(other.varies(), lanes, meter)? {
            self.lane_mut(lane.index).copy_from_slice(other.lane(lane.index));
        }
        Ok(())
    }
}
