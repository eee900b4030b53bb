//! Known findings: bugs that are already understood, and do not fail a run.

mod catalog;
mod entry;
mod rule;
mod series;

pub use catalog::KnownFindings;
pub use entry::Known;
pub(crate) use entry::MANIFEST;
