//! Copies naga's source with probes on its changed lines, or with mutants.
//!
//! Every line keeps its number, so a panic in a copy names its place in the original.

mod changed;
mod copy;
mod mutants;
mod probes;
mod source;

pub use copy::Crate;
pub use mutants::{MUTANT_VARIABLE, Mutant, mutants_of, plant};
pub use probes::{ChangedLine, add_probes};
