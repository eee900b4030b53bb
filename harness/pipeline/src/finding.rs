//! A failed check: what went wrong, where, and whose fault it is.

use serde::{Deserialize, Serialize};

use crate::Check;
use crate::named::named_enum;

named_enum! {
    /// How a check failed.
    pub enum Kind {
        /// naga panicked.
        Panic = "panic",
        /// naga refused a valid module for a reason that is on no list of limits.
        EmitError = "emit-error",
        /// The outputs differ by more than the canonical form removes.
        TextDiff = "text-diff",
        /// A validator or compiler refused the output, or it showed undefined behaviour.
        Invalid = "invalid",
        /// The output computed a wrong result.
        Mismatch = "mismatch",
        /// A tool gave no answer in time.
        Timeout = "timeout",
        /// A tool died.
        Crash = "crash",
    }
}

named_enum! {
    /// The part of naga that a finding is about.
    pub enum Target {
        /// The SPIR-V back end.
        Spv = "spv",
        /// The HLSL back end.
        Hlsl = "hlsl",
        /// The MSL back end.
        Msl = "msl",
        /// The WGSL back end, or the WGSL front end reading what it wrote.
        Wgsl = "wgsl",
        /// The WGSL front end.
        WgslIn = "wgsl-in",
        /// The SPIR-V front end.
        SpvIn = "spv-in",
        /// The GLSL front end.
        GlslIn = "glsl-in",
        /// What every back end shares: the validator, compaction and override processing.
        Ir = "ir",
    }
}

impl Target {
    /// The targets that an emitter writes.
    pub const EMITTED: [Self; 3] = [Self::Spv, Self::Hlsl, Self::Msl];
}

named_enum! {
    /// Whose fault a finding is.
    pub enum Blame {
        /// The candidate alone is wrong, or only its text changed.
        Candidate = "candidate",
        /// The baseline alone is wrong.
        Baseline = "baseline",
        /// Both are wrong: a bug in naga.
        Both = "both",
        /// A compiler or driver is wrong, or hit a limit of its own.
        Toolchain = "toolchain",
        /// Nothing at hand decides.
        Undecided = "undecided",
    }
}

impl Blame {
    /// Whether the finding tells the two emitters apart.
    pub fn separates_emitters(self) -> bool {
        matches!(self, Self::Candidate | Self::Baseline)
    }
}

/// A failed check.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// The check that failed.
    pub check: Check,
    /// How it failed.
    pub kind: Kind,
    /// The part of naga that it is about.
    pub target: Target,
    /// Whose fault it is.
    pub blame: Blame,
    /// One line. For a panic: `src/back/FILE.rs:LINE: message`. For a tool: its error. For a
    /// mismatch: the first value that differs.
    pub message: String,
    /// The short name of the tool or adapter that showed it, if any did.
    pub tool: Option<String>,
    /// The check whose route produced the result, for a finding of `reference`.
    pub route: Option<Check>,
    /// What a report shows. Code and diffs are filled in only at `Depth::Explain`.
    pub evidence: Evidence,
}

/// What a report shows of a finding.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    /// The baseline's output as text.
    pub baseline: Option<String>,
    /// The candidate's output as text.
    pub candidate: Option<String>,
    /// A unified diff of what the canonical forms leave.
    pub diff: Option<String>,
    /// Tool logs and other texts, each under a short file-safe name such as `dxc-candidate`.
    pub logs: Vec<(String, String)>,
    /// The first values that differ.
    pub values: Vec<ValueDifference>,
}

/// One value that is not what it should be.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ValueDifference {
    /// Where it is, such as `out.items[3].y`.
    pub path: String,
    /// What it should be, decoded.
    pub expected: String,
    /// What it was, decoded.
    pub actual: String,
    /// Who computed it, such as `SPIR-V on lavapipe`.
    pub by: String,
}

impl std::fmt::Display for ValueDifference {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { path, expected, actual, by } = self;
        write!(f, "{path}: expected {expected}, {by} gave {actual}")
    }
}
