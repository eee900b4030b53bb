//! Where a run went.

use std::collections::{BTreeMap, HashSet};

use naga::Statement;

use crate::Hazard;
use crate::outcome::Notes;

/// A statement goes by its address, so only those of the module that ran are known.
fn address(statement: &Statement) -> usize {
    std::ptr::from_ref(statement).addr()
}

/// Where a run went, whether or not it ended. Ask it about statements of the very module that ran,
/// and not of a copy.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    reached: HashSet<usize>,
    first_met: BTreeMap<Hazard, usize>,
    /// The loops that have not ended, outermost first, each with its number of iterations.
    open_loops: Vec<(usize, u64)>,
    pub(crate) fuel: u64,
}

impl Trace {
    /// Whether some invocation ran `statement`, or may have.
    pub fn reached(&self, statement: &Statement) -> bool {
        self.reached.contains(&address(statement))
    }

    /// The hazard that first came up in `statement`, of those that make a dispatch unsafe.
    pub fn hazard_in(&self, statement: &Statement) -> Option<&Hazard> {
        self.first_met.iter().find(|&(_, &at)| at == address(statement)).map(|(hazard, _)| hazard)
    }

    /// Whether `statement` is the loop with the most iterations, of those that the run stopped in.
    pub fn stopped_in(&self, statement: &Statement) -> bool {
        let longest = self.open_loops.iter().max_by_key(|(_, iterations)| iterations);
        longest.is_some_and(|&(at, _)| at == address(statement))
    }

    /// The fuel that the run took: all that it had, if it did not end.
    pub fn fuel(&self) -> u64 {
        self.fuel
    }

    pub(crate) fn enter(&mut self, statement: &Statement) {
        self.reached.insert(address(statement));
        if matches!(statement, Statement::Loop { .. }) {
            self.open_loops.push((address(statement), 0));
        }
    }

    pub(crate) fn iterate(&mut self) {
        self.open_loops.last_mut().into_iter().for_each(|(_, iterations)| *iterations += 1);
    }

    pub(crate) fn leave(&mut self, statement: &Statement, notes: &Notes, went_wild: bool) {
        if matches!(statement, Statement::Loop { .. }) {
            self.open_loops.pop();
        }
        for hazard in notes.hazards.iter().chain(went_wild.then_some(&Hazard::OutOfBounds)) {
            self.first_met.entry(hazard.clone()).or_insert(address(statement));
        }
    }
}
