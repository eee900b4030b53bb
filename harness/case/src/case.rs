//! A case: a module, how to write it, and how to run it.

use std::collections::BTreeMap;

use naga::Module;

use crate::{Dispatch, WriterOptions};

/// A module with everything needed to translate it and, for compute cases, to run it.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Case {
    /// The shader. It may hold overrides.
    pub module: Module,
    /// Values for overrides, keyed as naga's `process_overrides` wants them: by id, else by name.
    pub overrides: BTreeMap<String, f64>,
    /// The options of the three back ends.
    pub options: WriterOptions,
    /// A module without overrides that the same `Writer` writes first.
    pub warm_up: Option<Module>,
    /// Present when the case is meant for execution.
    pub dispatch: Option<Dispatch>,
}
