#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

// This crate may depend on naga's IR and validator, and on nothing of naga that it is meant to
// check: no back end, no constant evaluator, no override processing.

mod error;
mod exec;
mod from_case;
mod input;
mod limits;
mod memory;
mod ops;
mod outcome;
mod output;
mod program;
mod run;
mod texture;
mod trace;
mod value;

pub use error::Error;
pub use input::{Address, Compare, Dispatch, Options, Resource, Sampler, Texture};
pub use memory::Encoding;
pub use outcome::{Hazard, Outcome};
pub use output::{Accepted, Field, Output};
pub use run::{run, trace};
pub use trace::Trace;
