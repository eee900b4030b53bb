//! Shrinks a naga case while it still shows the same finding.
//!
//! The caller's predicate says what "the same" means; this crate knows nothing of checks.
//! Each pass in `passes` lists edits to the best case so far, the driver tries them, large ones
//! first, and keeps one only if the case stays valid, gets smaller by `size`, and still fails.

#![warn(missing_docs)]

mod base;
mod draft;
mod driver;
mod ir;
mod passes;
mod search;
mod size;

use std::sync::atomic::AtomicBool;
use std::time::Instant;

use naga_case::Case;

/// What a reduction may spend. Reaching a limit ends it, after the tests that are under way.
#[derive(Clone, Copy, Debug)]
pub struct Limits<'a> {
    /// When to stop.
    pub deadline: Option<Instant>,
    /// How many candidates to test at once. It changes the time taken, but not the result.
    pub jobs: usize,
    /// Stops the reduction once it is set.
    pub interrupt: Option<&'a AtomicBool>,
}

/// A step that made the case smaller.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// What the step did, such as `removing statements`.
    pub pass: &'static str,
    /// The size of the code: about 100 for each line of WGSL.
    pub size: u64,
    /// The calls to the predicate so far.
    pub tests: u64,
}

/// The outcome of a reduction.
#[derive(Clone, Debug)]
pub struct Reduced {
    /// The smallest case that still fails.
    pub case: Case,
    /// No pass can shrink it further. False if a limit ended the search, or the case was invalid.
    pub finished: bool,
    /// The calls to the predicate.
    pub tests: u64,
}

/// Reduces `case`, which is taken to fail.
///
/// `still_fails` sees only valid modules, and each candidate once. It must refuse a candidate that
/// shows another finding, or has undefined behaviour where that matters. Its second argument is
/// below `limits.jobs`, and differs between calls that overlap. `on_progress` gets each new best.
pub fn reduce(
    case: Case,
    limits: Limits,
    still_fails: impl Fn(&Case, usize) -> bool + Sync,
    mut on_progress: impl FnMut(&Case, Progress),
) -> Reduced {
    driver::Driver::run(case, search::Search::new(limits, &still_fails), &mut on_progress)
}
