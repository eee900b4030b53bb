//! Runs many cases through naga-parity's pipeline, and files what they find.
//!
//! `check`, `fuzz` and the fuzz targets share this crate, so it links neither a compiler, a driver
//! nor the reducer.

mod aims;
mod changes;
mod generator;
pub mod libfuzzer;
mod lines;
mod listed;
mod run;
mod summary;
mod text;

pub use aims::{Aim, Aims, Kept, Turn};
pub use generator::Generator;
pub use listed::Listed;
pub use run::{CaseRunner, Run, RunError};
pub use summary::{Conclusion, FileError, RunOptions, Summary};
