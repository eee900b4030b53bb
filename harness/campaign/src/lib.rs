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
mod subset;
mod summary;
mod text;
mod trail;

pub use aims::{Aim, Aims, Kept, Turn};
pub use generator::Generator;
pub use listed::Listed;
pub use run::{CaseRunner, Run, RunError};
pub use subset::Subset;
pub use summary::{Conclusion, FileError, RunOptions, Summary};
pub use trail::Trail;
