//! naga with the series of fixes in `patches/` applied.
//!
//! It has naga's paths, its three front ends, the SPIR-V, HLSL, MSL, GLSL and WGSL back ends, and serde. Its types
//! are distinct from naga's. `build.rs` puts the source together.

#![no_std]
#![forbid(unsafe_code)]
#![allow(warnings, clippy::all, reason = "the source is naga's, and is linted by naga's rules")]

include!(concat!(env!("OUT_DIR"), "/naga/src/lib.rs"));

/// The name and the text of each patch, in order.
pub const SERIES: &[(&str, &str)] = &include!(concat!(env!("OUT_DIR"), "/series.rs"));
