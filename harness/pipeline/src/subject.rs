//! What the pipeline judges: a case and, if a person wrote it, what they wrote.

use naga::{ResourceBinding, ShaderStage};
use naga_smith::Case;
use serde::{Deserialize, Serialize};

use crate::Target;
use crate::named::named_enum;

/// A case, with its source and expected results if it has any.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Subject {
    /// The exact IR, options and inputs.
    pub case: Case,
    /// The shader that a front end made `case.module` from.
    pub source: Option<Source>,
    /// What its author says that buffers hold afterwards.
    pub expected: Vec<Expectation>,
    /// Its row in the conformance matrix.
    #[serde(default)]
    pub feature: Option<String>,
}

impl Subject {
    /// The WGSL that its module was read from.
    pub fn wgsl(&self) -> Option<&str> {
        let source = self.source.as_ref().filter(|source| source.language == Language::Wgsl);
        source.map(|source| source.text.as_str())
    }

    /// The index of the entry point that the dispatch runs.
    pub fn dispatched(&self) -> Option<usize> {
        let name = &self.case.dispatch.as_ref()?.entry_point;
        let mut entry_points = self.case.module.entry_points.iter();
        entry_points.position(|entry| entry.stage == ShaderStage::Compute && entry.name == *name)
    }
}

impl From<Case> for Subject {
    fn from(case: Case) -> Self {
        Self { case, ..Self::default() }
    }
}

named_enum! {
    /// A language that naga reads.
    pub enum Language {
        /// WGSL.
        Wgsl = "wgsl",
        /// SPIR-V assembly. A binary is kept as its disassembly.
        Spvasm = "spvasm",
        /// A GLSL vertex shader.
        GlslVertex = "vert",
        /// A GLSL fragment shader.
        GlslFragment = "frag",
        /// A GLSL compute shader.
        GlslCompute = "comp",
    }
}

impl Language {
    /// The front end that reads it.
    pub(crate) fn front_end(self) -> Target {
        match self {
            Self::Wgsl => Target::WgslIn,
            Self::Spvasm => Target::SpvIn,
            Self::GlslVertex | Self::GlslFragment | Self::GlslCompute => Target::GlslIn,
        }
    }
}

/// A shader as its author wrote it, header included.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Source {
    /// Its language, whose name is also its file extension.
    pub language: Language,
    /// Its text.
    pub text: String,
}

/// The words that one buffer starts with after the dispatch.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Expectation {
    /// The buffer.
    pub at: ResourceBinding,
    /// `None` stands for any word.
    pub words: Vec<Option<u32>>,
}
