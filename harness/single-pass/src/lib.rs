//! naga with the patch series in `patches/` applied, so that its SPIR-V, HLSL and MSL back ends
//! write their helper functions without a prepass.
//!
//! It has naga's paths, those three back ends and serde, but no front ends. Its types are distinct
//! from naga's. `build.rs` puts the source together.

#![no_std]
#![forbid(unsafe_code)]
#![allow(warnings, clippy::all, reason = "the source is naga's, and is linted by naga's rules")]

include!(concat!(env!("OUT_DIR"), "/naga/src/lib.rs"));
