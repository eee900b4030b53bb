//! What the generator may say.

use std::ops::RangeInclusive;

use crate::{Feature, Fence};

/// Narrows what is generated.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    /// The features that a case may turn on, each by its own chance. All of them by default.
    pub allowed: Vec<Feature>,
    /// The features that every case turns on. None by default.
    pub required: Vec<Feature>,
    /// The known bugs to keep off. All of them by default.
    pub fences: Vec<Fence>,
    /// How many top-level statements a module has; within this, more bytes give more. One brings
    /// about 20 expressions, its nested statements included. `6..=48` by default.
    pub statements: RangeInclusive<u32>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            allowed: Feature::ALL.to_vec(),
            required: Vec::new(),
            fences: Fence::ALL.to_vec(),
            statements: 6..=48,
        }
    }
}
