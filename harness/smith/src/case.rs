//! A generated case.
//!
//! It repeats the fields of `naga_case::Case`, since Rust lets only the crate that declares a type
//! give it `generate` and `Arbitrary`.

use std::collections::BTreeMap;

use naga::Module;

use crate::{Dispatch, Draw, WriterOptions};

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

/// A case that draws: a vertex and a fragment stage, and all that they need to run.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct DrawCase {
    /// Its dispatch names the fragment stage, and has the resources of both stages.
    pub case: Case,
    /// What is drawn.
    pub draw: Draw,
}

impl From<DrawCase> for naga_case::Case {
    fn from(DrawCase { case, draw }: DrawCase) -> Self {
        Self { draw: Some(draw), ..case.into() }
    }
}

impl From<Case> for naga_case::Case {
    fn from(Case { module, overrides, options, warm_up, dispatch }: Case) -> Self {
        Self { module, overrides, options, warm_up, dispatch, ..Self::default() }
    }
}
