//! Generates valid naga modules, with their inputs, from arbitrary bytes.

mod case;
mod census;
mod config;
#[expect(dead_code)]
mod dice;
#[expect(dead_code)]
mod inputs;
mod options;

pub use case::{Address, Case, Compare, Dispatch, Resource, Sampler, Texture};
pub use census::{CENSUS_NAMES, census};
pub use config::{Config, Fence};
pub use inputs::{seeded_inputs, seeded_overrides};
pub use options::{
    HlslOptions, MslOptions, SpvOptions, VertexAttribute, VertexBuffer, VertexStep, WriterOptions,
};

/// How many random bytes give a case of the usual size.
pub const SEED_BYTES: usize = 320;
