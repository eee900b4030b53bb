//! What the parts of naga-parity share: naga's validator, caught panics, and walks over the IR.
//!
//! It depends on nothing else in this workspace.

mod named;
pub mod operands;
pub mod packing;
mod panics;
mod validate;
pub mod walk;

pub use panics::{Panic, catch_panic};
pub use validate::{causes, validate, validate_for};

/// The release of naga that cases are made of, and that `legacy` is.
pub const NAGA_VERSION: &str = "31.0.1";

/// Copies a value into a type of the same shape. A module loses its spans on the way.
pub fn transcode<T: serde::de::DeserializeOwned>(value: &impl serde::Serialize) -> T {
    let bytes = postcard::to_stdvec(value).expect("postcard can write naga's IR");
    postcard::from_bytes(&bytes).expect("both types have the same shape")
}

/// Such as `1 case` or `2 cases`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
