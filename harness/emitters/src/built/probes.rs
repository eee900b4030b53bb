//! The lines that a candidate changes, and which of them have run.

use std::collections::{BTreeSet, HashMap};
use std::sync::Mutex;
use std::thread::{self, ThreadId};

pub use naga_parity_rewrite::ChangedLine;

/// The probes of one build of naga.
#[derive(Debug, Default)]
pub struct Probes {
    lines: Vec<ChangedLine>,
    /// Each job has a thread, and asks for its own.
    fired: Mutex<HashMap<ThreadId, BTreeSet<usize>>>,
}

impl Probes {
    pub(super) fn new(lines: Vec<ChangedLine>) -> Self {
        Self { lines, fired: Mutex::default() }
    }

    /// The changed lines, in the order of their files.
    pub fn lines(&self) -> &[ChangedLine] {
        &self.lines
    }

    /// The probes that this thread has made fire since it last asked.
    pub fn take(&self) -> BTreeSet<usize> {
        let mut fired = self.fired.lock().expect("no holder panics");
        fired.remove(&thread::current().id()).unwrap_or_default()
    }

    pub(super) fn note(&self, probes: Vec<usize>) {
        let mut fired = self.fired.lock().expect("no holder panics");
        fired.entry(thread::current().id()).or_default().extend(probes);
    }
}
