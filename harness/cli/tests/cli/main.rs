//! Tests that run the `naga-parity` program, or need its workers.

mod bad_input;
mod campaigns;
#[cfg(unix)]
mod commands;
mod devices;
#[cfg(unix)]
mod doubles;
mod draws;
mod dxc;
#[cfg(target_os = "linux")]
mod emitters;
mod findings;
mod fixed;
mod front_end;
mod help;
mod inputs;
mod known;
#[cfg(unix)]
mod metal_compiler;
#[cfg(unix)]
mod msl_on_cpu;
#[cfg(target_os = "linux")]
mod night;
mod other_front_ends;
mod page;
mod planted;
mod program;
mod reduce;
mod replay;
mod reports;
mod roundtrip;
#[cfg(unix)]
mod surroundings;
mod triage;
#[cfg(unix)]
mod workers;
