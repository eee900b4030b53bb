//! One module for each subcommand, with its `Args` and its `run`.

pub mod bisect;
pub mod check;
pub mod completions;
pub mod doctor;
pub mod emit;
pub mod fuzz;
pub mod generate;
pub mod reduce;
pub mod reduce_worker;
pub mod replay;
pub mod triage;
pub mod worker;
