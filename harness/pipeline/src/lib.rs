//! The stages that judge one case: emit, diff, compile, execute, reference and round trips.
//!
//! `check`, `fuzz` and the fuzz targets all use one [`Pipeline`]. It links both nagas and the
//! interpreter, and reaches compilers and drivers only through worker processes.

mod blame;
mod check;
pub mod emit;
mod finding;
mod load;
mod named;
mod panics;
mod pipeline;
pub mod reference;
mod seeds;
pub mod self_test;
mod settings;
mod stages;
pub mod stored;
mod subject;
mod tally;
mod tiers;
mod tools;
mod validate;
mod verdict;
mod view;
pub mod walk;

pub use check::Check;
pub use emit::{Emitter, EmitterSpec};
pub use finding::{Blame, Evidence, Finding, Kind, Target, ValueDifference};
pub use load::{LoadError, is_loadable};
pub use panics::catch as catch_panic;
pub use pipeline::{InvalidCase, Pipeline};
pub use seeds::seeded_bytes;
pub use settings::Settings;
pub use subject::{Expectation, Language, Source, Subject};
pub use tally::{CheckTally, Counts, InterpreterTally, Tally};
pub use tiers::Depth;
pub use tools::Station;
pub use validate::validate;
pub use verdict::{Change, Outcome, Status, Verdict};
pub use view::wgsl_view;

/// The release of naga that cases are made of, and that `legacy` is.
pub const NAGA_VERSION: &str = "31.0.1";

/// The stack that a thread needs to judge any case within the limit on nesting.
pub const STACK_BYTES: usize = 256 << 20;
