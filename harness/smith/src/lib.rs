//! Generates valid naga modules, with their inputs and writer options, from arbitrary bytes.
//!
//! Any bytes give a [`Case`] whose module passes naga's validator, the same one on every platform.
//! A case with a [`Dispatch`] ends, has no race and no undefined behaviour, and writes what it
//! computes to a buffer. A [`DrawCase`] is the same for a vertex and a fragment stage. This crate depends only on naga's IR, `naga-case`, `arbitrary` and `half`.
//!
//! ```
//! use naga::valid::{Capabilities, ValidationFlags, Validator};
//! use naga_smith::{Case, Config, Feature};
//!
//! let mut config = Config::default();
//! config.required.push(Feature::Textures);
//! config.allowed.retain(|&feature| feature != Feature::Float64);
//!
//! let case = Case::generate(b"any bytes", &config);
//! Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&case.module).unwrap();
//! ```

#![warn(missing_docs)]

mod body;
mod case;
mod census;
mod config;
mod dice;
mod feature;
mod fence;
mod generate;
mod genome;
mod inputs;
mod module;
mod stage;
mod variation;

pub use case::{Case, DrawCase};
pub use census::{CENSUS_NAMES, census};
pub use config::Config;
pub use feature::Feature;
pub use fence::Fence;
#[doc(hidden)]
pub use generate::case_or_draw;
pub use genome::SEED_BYTES;
#[doc(hidden)]
pub use inputs::seeded_resources;
pub use inputs::{seeded_inputs, seeded_overrides};
pub use naga_case::{
    Address, Compare, Dispatch, Draw, HlslOptions, MslOptions, Resource, Sampler, SpvOptions,
    Texture, Topology, VertexAttribute, VertexBuffer, VertexData, VertexStep, WriterOptions,
};
#[doc(hidden)]
pub use variation::Variation;
