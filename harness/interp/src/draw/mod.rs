//! Draws: the fixed stages of a render pipeline, around a vertex and a fragment stage.

mod attributes;
pub mod foreign;
mod fragments;
mod pipeline;
mod primitive;
mod stage;
mod targets;

pub use pipeline::{Conventions, render};
pub use stage::Signature;
