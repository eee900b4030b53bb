//! A clock of processor time that can be stopped.

use std::time::Duration;

use anyhow::Result;

use crate::cpu::total;

pub struct Clock {
    counted: Duration,
    last: Duration,
}

impl Clock {
    pub fn start() -> Result<Self> {
        Ok(Self { counted: Duration::ZERO, last: total()? })
    }

    pub fn read(&mut self) -> Result<Duration> {
        let now = total()?;
        // A worker that is killed takes the time of its own children out of the total.
        self.counted += now.saturating_sub(self.last);
        self.last = now;
        Ok(self.counted)
    }

    /// Does `work` with the clock stopped.
    pub fn without<T>(&mut self, work: impl FnOnce() -> T) -> Result<T> {
        self.read()?;
        let result = work();
        self.last = total()?;
        Ok(result)
    }
}
