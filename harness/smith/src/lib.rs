//! Generates valid naga modules, with their inputs, from arbitrary bytes.

mod case;
mod config;
mod options;

pub use case::{Address, Case, Compare, Dispatch, Resource, Sampler, Texture};
pub use config::{Config, Fence};
pub use options::{
    HlslOptions, MslOptions, SpvOptions, VertexAttribute, VertexBuffer, VertexStep, WriterOptions,
};
