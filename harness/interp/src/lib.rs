#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

// This crate may depend on naga's IR and validator, and on nothing of naga that it is meant to
// check: no back end, no constant evaluator, no override processing.

mod draw;
mod error;
mod exec;
mod from_case;
mod input;
mod invocation;
mod limits;
mod memory;
mod ops;
mod outcome;
mod output;
mod program;
mod run;
mod run_draw;
mod texture;
mod trace;
mod value;

#[doc(hidden)]
pub use draw::foreign;
pub use error::Error;
pub use input::{Address, Compare, Dispatch, Options, Resource, Sampler, Texture};
pub use memory::Encoding;
pub use naga_case::Draw;
pub use outcome::{Hazard, Outcome};
pub use output::{Accepted, Field, Output};
pub use run::{run, trace};
pub use run_draw::run_draw;
pub use trace::Trace;
