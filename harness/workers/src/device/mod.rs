//! Runs emitted code on a device, through wgpu's passthrough, so that wgpu translates nothing.
//!
//! `Device` is the same for every API. `vulkan`, `dx12` and `metal` each add what passthrough
//! leaves to its caller there. Passthrough checks nothing, so every skip is decided beforehand.

mod adapter;
mod bindings;
mod draw;
mod dx12;
mod dxil;
mod errors;
mod execution;
mod limits;
mod metal;
mod multisampled;
mod open;
mod receipt;
mod source_features;
mod texture;
mod vulkan;

pub use dx12::start as start_dx12;
pub use execution::Execution;
pub use metal::start as start_metal;
pub use vulkan::{prepare_environment, start as start_vulkan, swiftshader, tune_drivers};
