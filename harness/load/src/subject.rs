//! What is judged: a case and, if a person wrote it, what they wrote.

use naga::{ResourceBinding, ShaderStage};
use naga_case::Case;
use naga_parity_support::named_enum;
use serde::{Deserialize, Serialize};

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
    /// What its author says that a front end must make of the source.
    #[serde(default)]
    pub claim: Option<Claim>,
    /// The seed of the texts that are written from it, where that must not follow from the case.
    #[serde(default)]
    pub spelling: Option<u32>,
    /// No front end made a module of the source, so the case is empty.
    #[serde(default)]
    pub is_unread: bool,
}

/// What a front end must make of a shader.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Claim {
    /// It is valid.
    Accepted,
    /// It breaks this rule. What follows in brackets says how, and is no part of the rule's name.
    Refused(String),
}

impl Subject {
    /// The WGSL that its module was read from.
    pub fn wgsl(&self) -> Option<&str> {
        let source = self.source.as_ref().filter(|source| source.language == Language::Wgsl);
        source.map(|source| source.text.as_str())
    }

    /// The GLSL that its module was read from, and its stage.
    pub fn glsl(&self) -> Option<(&str, ShaderStage)> {
        let source = self.source.as_ref()?;
        Some((&source.text, source.language.glsl_stage()?))
    }

    /// The index of the compute entry point that the dispatch runs.
    pub fn dispatched(&self) -> Option<usize> {
        self.case.executed_stages().pop().filter(|_| self.case.draw.is_none())
    }
}

impl From<Case> for Subject {
    fn from(case: Case) -> Self {
        Self { case, ..Self::default() }
    }
}

impl From<naga_smith::Case> for Subject {
    fn from(case: naga_smith::Case) -> Self {
        Case::from(case).into()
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

named_enum! {
    /// One of naga's front ends.
    pub enum FrontEnd {
        /// It reads WGSL.
        Wgsl = "wgsl-in",
        /// It reads SPIR-V.
        Spv = "spv-in",
        /// It reads GLSL.
        Glsl = "glsl-in",
    }
}

impl Language {
    /// The stage of a GLSL shader.
    pub fn glsl_stage(self) -> Option<ShaderStage> {
        match self {
            Self::GlslVertex => Some(ShaderStage::Vertex),
            Self::GlslFragment => Some(ShaderStage::Fragment),
            Self::GlslCompute => Some(ShaderStage::Compute),
            Self::Wgsl | Self::Spvasm => None,
        }
    }

    /// The front end that reads it.
    pub fn front_end(self) -> FrontEnd {
        match self {
            Self::Wgsl => FrontEnd::Wgsl,
            Self::Spvasm => FrontEnd::Spv,
            Self::GlslVertex | Self::GlslFragment | Self::GlslCompute => FrontEnd::Glsl,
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
    /// The buffer, or a target of a draw.
    pub at: ResourceBinding,
    /// `None` stands for any word.
    pub words: Vec<Option<u32>>,
}
