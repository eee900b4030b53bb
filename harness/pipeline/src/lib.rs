//! Judges one case: emit, diff, plan, compile, execute, and compare the two sides.
//!
//! `check`, `fuzz` and the fuzz targets all use one [`Pipeline`]. It links the interpreter, and
//! reaches compilers and drivers only through worker processes.

mod adapt;
mod blame;
mod check;
mod finding;
mod pipeline;
mod plan;
pub mod reference;
mod search;
pub mod self_test;
mod settings;
mod stages;
mod tally;
mod target;
mod tools;
mod verdict;

pub use blame::{Blame, Relation};
pub use check::{Check, Role};
pub use finding::{Detail, Evidence, Finding, Kind, Picture, Pixel, ValueDifference};
pub use pipeline::Pipeline;
pub use plan::Depth;
pub use search::{Reach, draws_of};
pub use settings::Settings;
pub use stages::{InvalidCase, WITNESS, seed_of};
pub use tally::{CheckTally, Counts, InterpreterTally, Tally};
pub use target::Target;
pub use tools::ToolId;
pub use verdict::{Change, Outcome, Status, Verdict};

/// The stack that a thread needs to judge any case within the limit on nesting.
pub const STACK_BYTES: usize = 256 << 20;
