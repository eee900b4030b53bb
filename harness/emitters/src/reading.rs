//! What a front end and its validator make of a text.

#[path = "linked/front_end.rs"]
pub mod front_end;

use std::collections::BTreeMap;

use ::naga;

/// Values for overrides, by id or else by name.
pub type Overrides = BTreeMap<String, f64>;

/// What a front end and its validator make of a text.
#[derive(Clone, Debug)]
pub enum Reading {
    /// With the module, unless naga 31's IR cannot hold it.
    Accepted(Option<Box<naga::Module>>),
    /// With naga's error.
    Refused {
        /// On one line.
        error: String,
        /// It points into the text, or comes from the overrides' values, which have no place there.
        is_placed: bool,
    },
}
