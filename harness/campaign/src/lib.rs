//! Runs many cases through naga-parity's pipeline, and files what they find.
//!
//! `check`, `fuzz` and the fuzz targets share this crate, so it links neither a compiler, a driver
//! nor the reducer.

mod changes;
pub mod libfuzzer;
mod run;
mod summary;

pub use changes::Changes;
pub use run::{Job, Run, RunError, RunOptions, describe};
pub use summary::{FileError, Listed, Summary};

/// The generator's configuration. Including known findings lifts the fences that keep it off them.
pub fn generator(include_known: bool) -> naga_smith::Config {
    let mut config = naga_smith::Config::default();
    if include_known {
        config.fences.clear();
    }
    config
}
