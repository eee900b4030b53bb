//! The part of naga that an outcome or a finding is about.

use std::fmt;
use std::str::FromStr;

use naga_parity_emitters::BackEnd;
use naga_parity_load::FrontEnd;
use serde::{Deserialize, Serialize};

/// A part of naga.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "&str", try_from = "String")]
pub enum Target {
    /// A back end that emitters write.
    BackEnd(BackEnd),
    /// The WGSL back end, or the WGSL front end reading what it wrote.
    Wgsl,
    /// A front end.
    FrontEnd(FrontEnd),
    /// What every back end shares: the validator, compaction and override processing.
    Ir,
}

impl Target {
    /// Every part, in order.
    pub fn all() -> impl Iterator<Item = Self> {
        let back_ends = BackEnd::ALL.iter().copied().map(Self::BackEnd);
        let front_ends = FrontEnd::ALL.iter().copied().map(Self::FrontEnd);
        back_ends.chain([Self::Wgsl]).chain(front_ends).chain([Self::Ir])
    }

    /// The name that users see.
    pub fn name(self) -> &'static str {
        match self {
            Self::BackEnd(back_end) => back_end.name(),
            Self::Wgsl => "wgsl",
            Self::FrontEnd(front_end) => front_end.name(),
            Self::Ir => "ir",
        }
    }

    /// Such as `HLSL back end`.
    pub fn title(self) -> String {
        match self {
            Self::BackEnd(back_end) => format!("{} back end", back_end.language()),
            Self::Wgsl => "WGSL back end".into(),
            Self::FrontEnd(FrontEnd::Wgsl) => "WGSL front end".into(),
            Self::FrontEnd(FrontEnd::Spv) => "SPIR-V front end".into(),
            Self::FrontEnd(FrontEnd::Glsl) => "GLSL front end".into(),
            Self::Ir => "handling of IR".into(),
        }
    }

    /// The back end that it is, if emitters write that one.
    pub fn back_end(self) -> Option<BackEnd> {
        match self {
            Self::BackEnd(back_end) => Some(back_end),
            Self::Wgsl | Self::FrontEnd(_) | Self::Ir => None,
        }
    }
}

impl From<BackEnd> for Target {
    fn from(back_end: BackEnd) -> Self {
        Self::BackEnd(back_end)
    }
}

impl From<Target> for &str {
    fn from(target: Target) -> Self {
        target.name()
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Target {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::all().find(|target| target.name().eq_ignore_ascii_case(text)).ok_or_else(|| {
            let names: Vec<_> = Self::all().map(Self::name).collect();
            format!("`{text}` is not one of {}", names.join(", "))
        })
    }
}

impl TryFrom<String> for Target {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}
