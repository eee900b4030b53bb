//! Runs a case on the interpreter.

use naga::valid::ModuleInfo;
use naga_case::Case;
use naga_interp::{Field, Hazard, Outcome};
use naga_parity_emitters::BackEnd;

use super::inputs;

/// Why the interpreter has no result for a case.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoReference {
    /// The case did not end in time.
    #[error("the case does not end on the interpreter's fuel")]
    OutOfFuel,
    /// The case uses something on the interpreter's list of limits.
    #[error("the interpreter does not support {0}")]
    Unsupported(&'static str),
    /// The dispatch does not fit the module.
    #[error("{0}")]
    Malformed(String),
}

impl NoReference {
    /// The same, in words that hold nothing of the case.
    pub(crate) fn skip_reason(&self) -> String {
        match self {
            Self::OutOfFuel => self.to_string(),
            Self::Unsupported(what) => format!("the interpreter lacks {what}"),
            Self::Malformed(_) => "the inputs do not fit the module".into(),
        }
    }
}

impl From<naga_interp::Error> for NoReference {
    fn from(error: naga_interp::Error) -> Self {
        match error {
            naga_interp::Error::OutOfFuel => Self::OutOfFuel,
            naga_interp::Error::OutOfMemory => Self::Unsupported("this much memory"),
            naga_interp::Error::Unsupported(what) => Self::Unsupported(what),
            other => Self::Malformed(other.to_string()),
        }
    }
}

/// What a dispatch must leave in its resources.
#[derive(Debug)]
pub struct Expected {
    pub(super) outcome: Outcome,
    /// The bytes that each buffer and texture starts with.
    pub(super) initial: naga_parity_protocol::Outputs,
}

/// Runs `case` with the semantics that `back_end` promises under its options, or with the IR's own.
/// `info` is that of `case.module`.
pub fn interpret(
    case: &Case,
    info: &ModuleInfo,
    back_end: Option<BackEnd>,
) -> Result<Expected, NoReference> {
    let given =
        case.dispatch.as_ref().ok_or(NoReference::Unsupported("a case with no dispatch"))?;
    let dispatch = inputs::dispatch(given, case);
    let options = inputs::options(&case.options, back_end);
    let outcome = naga_interp::run(&case.module, info, &dispatch, &options)?;
    Ok(Expected { outcome, initial: inputs::bytes(given) })
}

impl Expected {
    /// Whether another target may promise another result. If not, this one serves them all.
    pub(crate) fn depends_on_target(&self) -> bool {
        self.outcome.needed_checks
    }

    /// The races and the undefined behaviour that the case has.
    pub fn hazards(&self) -> Vec<String> {
        let faults = self.outcome.hazards.iter().filter(|&it| *it != Hazard::UncertainLoop);
        faults.map(Hazard::to_string).collect()
    }

    /// Whether the case is sure to end, and to stay within its memory.
    pub fn safe_to_dispatch(&self) -> bool {
        self.outcome.is_safe()
    }

    /// What makes it unsafe to dispatch, in words that hold nothing of the case.
    pub(crate) fn undefined_behaviour(&self) -> Option<String> {
        let is_harmless = |it: &&Hazard| matches!(it, Hazard::Race(_) | Hazard::Uninitialized(_));
        let hazard = self.outcome.hazards.iter().find(|it| !is_harmless(it));
        hazard.filter(|_| !self.safe_to_dispatch()).map(Hazard::to_string)
    }

    /// How many 32-bit words are compared, and how many of those are unspecified.
    pub fn words(&self) -> (u64, u64) {
        (self.count_words(|_| true), self.count_words(|field| !field.is_specified()))
    }

    /// How many of the compared words the shader writes.
    pub fn written_words(&self) -> u64 {
        self.count_words(|field| field.written)
    }

    /// The number of words that hold part of a field that `counts`.
    fn count_words(&self, counts: impl Fn(&Field) -> bool) -> u64 {
        let mut total = 0;
        for output in self.outcome.outputs.values() {
            let mut counted_to = 0;
            for field in output.fields().iter().filter(|field| counts(field)) {
                let end = field.bits.end.div_ceil(32).max(counted_to);
                total += end - (field.bits.start / 32).max(counted_to);
                counted_to = end;
            }
        }
        total
    }
}
