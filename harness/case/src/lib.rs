//! A test case for naga as plain data: a module, the options to write it with, and its inputs.
//!
//! It depends only on naga's IR. `naga-smith` generates cases, and re-exports their parts.

#![warn(missing_docs)]

mod case;
mod dispatch;
mod draw;
#[doc(hidden)]
pub mod formats;
mod glsl;
mod options;
#[doc(hidden)]
pub mod vertex_format;

pub use case::Case;
pub use dispatch::{Address, Compare, Dispatch, Resource, Sampler, Texture};
pub use draw::{ColorTarget, Draw, Topology, VertexData, stage_inputs, stage_outputs};
pub use glsl::{GlslOptions, GlslVersion};
pub use options::{
    HlslOptions, MslOptions, SpvOptions, VertexAttribute, VertexBuffer, VertexStep, WriterOptions,
};
