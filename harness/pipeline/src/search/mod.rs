//! Searches, with the interpreter, for inputs that end, are defined, and reach a shader's code.
//!
//! Random sizes and counts send a real kernel out at its first guard, or round a loop for ever. The
//! search goes by fuel and not by the clock, so a file gets the same inputs on every machine.

mod advice;
mod climb;
mod draws;
mod fill;
mod hints;
mod recipe;
mod sites;
mod trial;

use naga_parity_load::{Open, Subject};
use naga_parity_support::validate;
use serde::Serialize;

pub use draws::draws_of;
use sites::Sites;
use trial::{FULL_FUEL, Trial};

/// How far the inputs of a shader go.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Reach {
    /// The statements of the entry point, and of the functions that it calls.
    pub statements: usize,
    /// Those of them that some invocation runs.
    pub reached: usize,
    /// The run ends and is defined, so a device may see it.
    pub runs: bool,
    /// The search found better inputs than the seeded ones.
    pub searched: bool,
    /// What stands in the way of the rest, and the header line that would help.
    pub obstacle: Option<String>,
}

/// Improves the inputs that are `open`, and says how far they go. `None` without a dispatch.
pub fn improve(subject: &mut Subject, open: &Open) -> Option<Reach> {
    let case = &subject.case;
    let (seeded, entry_point) = (case.dispatch.as_ref()?, subject.dispatched()?);
    let info = validate(&case.module).ok()?;
    let sites = Sites::of(&case.module, &info, entry_point);
    let run = |dispatch: &_, fuel| Trial::run(case, &sites, dispatch, fuel);
    let climbed = climb::climb(&case.module, seeded, open, run);
    let mut best = climbed.best;
    if best.ran_dry() && best.fuel() < FULL_FUEL {
        best = run(&climbed.dispatch, FULL_FUEL);
    }
    let reach = Reach {
        statements: sites.counted().count(),
        reached: best.reached,
        runs: best.runs(),
        searched: climbed.dispatch != *seeded,
        obstacle: advice::obstacle(subject, &sites, &best, climbed.farthest.as_ref()),
    };
    subject.case.dispatch = Some(climbed.dispatch);
    Some(reach)
}
