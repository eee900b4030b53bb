//! The reference stage: runs a case on the interpreter and judges executions by its result.

mod compare;
mod expected;
pub(crate) mod inputs;
mod pictures;
#[cfg(test)]
mod tests;

pub use compare::{Moved, WrongValue, WrongValues};
pub use expected::{Expected, NoReference, interpret, interpret_with_fuel};
pub use inputs::Promise;
