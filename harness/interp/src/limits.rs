//! The limits of a run: on nesting, on fuel and on memory.

use crate::Options;
use crate::error::{Error, Result};

/// How deeply types, and blocks and calls together, may nest. Both are walked by recursion.
pub const MAX_NESTING: usize = 256;

/// What is left of the limits.
#[derive(Clone, Copy, Debug)]
pub struct Meter {
    pub fuel: u64,
    bytes: usize,
}

impl Meter {
    pub fn new(options: &Options) -> Self {
        // Cells are addressed by `u32`.
        Self { fuel: options.fuel, bytes: options.memory.min(u32::MAX as usize) }
    }

    pub fn burn(&mut self, steps: usize) -> Result<()> {
        match self.fuel.checked_sub(steps as u64) {
            Some(left) => self.fuel = left,
            None => return Err(Error::OutOfFuel),
        }
        Ok(())
    }

    /// Accounts for `count` more items of type `T`, before they are allocated.
    pub fn reserve<T>(&mut self, count: usize) -> Result<()> {
        let left = self.bytes.checked_sub(count.saturating_mul(size_of::<T>()));
        self.bytes = left.ok_or(Error::OutOfMemory)?;
        Ok(())
    }
}
