//! Why a run has no outcome, and the meter that enforces its limits.

use crate::Options;

/// Why a run has no outcome.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The dispatch did not end within [`Options::fuel`].
    #[error("the dispatch ran out of fuel; it may never end, or `Options::fuel` is too low")]
    OutOfFuel,
    /// The dispatch needs more than [`Options::memory`].
    #[error("the dispatch needs more memory than `Options::memory` allows")]
    OutOfMemory,
    /// The module uses a feature that the interpreter does not have.
    #[error("the interpreter does not support {0}")]
    Unsupported(&'static str),
    /// The dispatch does not fit the module.
    #[error("{0}")]
    Malformed(String),
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// How deeply types, and blocks and calls together, may nest. Both are walked by recursion.
pub(crate) const MAX_NESTING: usize = 256;

/// What is left of the limits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Meter {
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
