//! Tests that run the `naga-parity` program, or need its workers.

mod devices;
#[cfg(unix)]
mod doubles;
mod dxc;
#[cfg(unix)]
mod metal_compiler;
#[cfg(unix)]
mod msl_on_cpu;
#[cfg(unix)]
mod workers;
