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
mod text;

use naga_case::Case;

pub use driver::{Progress, Reduced};
pub use search::Limits;
pub use text::reduce_text;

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
