//! The stages that judge one case: round trips, reference, emit, diff, compile, execute, blame.

mod check;
mod finding;
mod named;
mod subject;
mod verdict;

pub use check::Check;
pub use finding::{Blame, Evidence, Finding, Kind, Target, ValueDifference};
pub use subject::{Expectation, Language, Source, Subject};
pub use verdict::{Outcome, Status, Verdict};
