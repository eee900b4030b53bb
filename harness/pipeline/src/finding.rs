//! A failed check: what went wrong, where, and whose fault it is.

use naga_parity_support::{Panic, named_enum};
use serde::{Deserialize, Serialize};

use crate::{Blame, Check, Relation, Target};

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
        /// A front end or the validator refused a valid shader.
        RefusedValid = "refused-valid",
        /// They accepted a shader that breaks a rule.
        AcceptedInvalid = "accepted-invalid",
    }
}

/// A failed check. `report.json` holds it in this form.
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
    /// It is undecided because the other side fails in another way.
    #[serde(default)]
    pub sides_differ: bool,
    /// The sides differ, and the other one failed before it gave any result.
    #[serde(default)]
    pub other_side_stopped: bool,
    /// The candidate was naga with the series of fixes, so no bug that those fix explains a failure of it.
    #[serde(default)]
    pub despite_fixes: bool,
    /// One line for people. For a tool: its error. For a mismatch: the first value that differs.
    pub message: String,
    /// The short name of the tool or adapter that showed it, if any did.
    pub tool: Option<String>,
    /// The check whose route produced the result, for a finding of `reference`.
    pub route: Option<Check>,
    /// The first values that differ.
    pub values: Vec<ValueDifference>,
    /// What programs may need of the message.
    #[serde(default)]
    pub detail: Detail,
    /// The detour with which a round trip ends well.
    #[serde(default)]
    pub detour: Option<String>,
    /// What a report shows. Code and diffs are filled in only at `Depth::Explain`.
    #[serde(skip)]
    pub evidence: Evidence,
}

impl Finding {
    /// How the two sides stand to it.
    pub fn relation(&self) -> Relation {
        match self.blame {
            Blame::Candidate => Relation::Regression,
            Blame::Baseline => Relation::Fix,
            Blame::Undecided if self.sides_differ => Relation::Different,
            Blame::Both | Blame::Toolchain | Blame::Undecided => Relation::Shared,
        }
    }

    /// Whether the tool went on past it, so that it hides no other error.
    pub fn is_harmless(&self) -> bool {
        is_harmless(&self.message)
    }
}

/// Whether no driver minds this error of a validator, so that the code may still run.
pub fn is_harmless(error: &str) -> bool {
    error.contains("VUID-StandaloneSpirv-None-10684")
}

/// What a finding is about, beyond its kind.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Detail {
    /// Nothing more is known.
    #[default]
    None,
    /// naga panicked.
    Panic(Panic),
    /// A helper changed, or lacks an overload.
    Helper {
        /// Its name.
        name: String,
        /// Its first line that changed, before and after.
        lines: Option<[String; 2]>,
    },
    /// Something is used before it is defined.
    Undefined,
    /// Only the reflection data changed.
    Reflection,
    /// A writer that is used again writes something else than a new one.
    ReusedWriter,
    /// It is about this rule of WGSL, this error of a front end, or this operation at one time of evaluation.
    Named(String),
}

/// What a report shows of a finding.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Evidence {
    /// The baseline's output as text.
    pub baseline: Option<String>,
    /// The candidate's output as text.
    pub candidate: Option<String>,
    /// A unified diff of what the canonical forms leave.
    pub diff: Option<String>,
    /// Tool logs and other texts, each under a short file-safe name such as `dxc-candidate`.
    pub logs: Vec<(String, String)>,
    /// The targets of a draw in which a pixel is wrong.
    pub pixels: Vec<Picture>,
}

/// One target of a draw, as it should be and as it was.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    /// Such as `color0`.
    pub name: String,
    /// Its pixels, from the top left.
    pub rows: Vec<Vec<Pixel>>,
}

/// The channels of one pixel.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pixel {
    /// What each should be, decoded.
    pub expected: Vec<String>,
    /// What each was, decoded.
    pub actual: Vec<String>,
    /// Red, green and blue that stand for the expected pixel, unless it is unspecified, and for the actual one.
    pub colors: [Option<[u8; 3]>; 2],
    /// Whether a channel is not what it should be.
    pub wrong: bool,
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
