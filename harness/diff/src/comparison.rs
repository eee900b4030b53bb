//! What is compared, and what comes of it.

/// What a back end wrote.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output<'a> {
    /// A SPIR-V module.
    Spirv(&'a [u32]),
    /// HLSL source.
    Hlsl(&'a str),
    /// MSL source.
    Msl(&'a str),
    /// GLSL source.
    Glsl(&'a str),
    /// DXC's disassembly of DXIL.
    Dxil(&'a str),
}

/// How two outputs relate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Comparison {
    /// They are identical, or differ only in what is allowed.
    Same,
    /// They differ in something else.
    Different {
        /// The first thing that differs, in one line.
        summary: String,
        /// The helper in which that lies, in HLSL and MSL.
        helper: Option<ChangedHelper>,
    },
    /// They are the same, except that one side lacks an overload of a helper that it calls, or the
    /// candidate defines one after a call that could need it. The call may mean another overload,
    /// or may compile through an implicit conversion: text cannot tell.
    MissingOverload {
        /// The name of the helper.
        name: String,
    },
}

/// A helper that differs between two outputs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChangedHelper {
    /// Its name.
    pub name: String,
    /// Its first line that changed, before and after, if both sides have that line.
    pub lines: Option<[String; 2]>,
}

/// What canonical forms cannot show to be wrong, in one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadDefinition {
    /// What is wrong.
    pub message: String,
    /// A function or an id is used and is not defined by then, as after many different faults.
    pub undefined: bool,
}

impl BadDefinition {
    pub(crate) fn undefined(message: impl Into<String>) -> Self {
        Self { message: message.into(), undefined: true }
    }
}

impl From<String> for BadDefinition {
    fn from(message: String) -> Self {
        Self { message, undefined: false }
    }
}

impl Comparison {
    /// A difference that lies in no helper.
    pub fn different(summary: String) -> Self {
        Self::Different { summary, helper: None }
    }
}
