//! Runs a case on the interpreter.

use naga::valid::ModuleInfo;
use naga_case::Case;
use naga_interp::{Field, Hazard, Outcome};

use super::inputs::{self, Promise};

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
    /// The bytes that each buffer, texture and target starts with.
    pub(super) initial: naga_parity_protocol::Outputs,
    /// The width and height of a draw's targets.
    pub(super) target_size: Option<[u32; 2]>,
    /// It is a draw that SPIR-V turns upside down.
    flipped_in_spirv: bool,
}

/// Runs `case` with the semantics of a [`Promise`], such as a back end's. `info` is that of `case.module`.
pub fn interpret(
    case: &Case,
    info: &ModuleInfo,
    promise: impl Into<Promise>,
) -> Result<Expected, NoReference> {
    interpret_with_fuel(case, info, promise, naga_interp::Options::default().fuel)
}

pub fn interpret_with_fuel(
    case: &Case,
    info: &ModuleInfo,
    promise: impl Into<Promise>,
    fuel: u64,
) -> Result<Expected, NoReference> {
    let given =
        case.dispatch.as_ref().ok_or(NoReference::Unsupported("a case with no dispatch"))?;
    let dispatch = inputs::dispatch(given, case);
    let mut options = inputs::options(case, promise.into());
    options.fuel = fuel;
    let outcome = match &case.draw {
        Some(draw) => naga_interp::run_draw(&case.module, info, &dispatch, draw, &options)?,
        None => naga_interp::run(&case.module, info, &dispatch, &options)?,
    };
    Ok(Expected {
        outcome,
        initial: inputs::bytes(given).into_iter().chain(inputs::cleared_targets(case)).collect(),
        target_size: case.draw.as_ref().map(|draw| draw.size),
        flipped_in_spirv: case.draw.is_some() && inputs::flips_y(&case.options),
    })
}

impl Expected {
    /// Whether another target may promise another result. If not, this one serves them all.
    pub(crate) fn depends_on_target(&self) -> bool {
        self.outcome.needed_checks || self.flipped_in_spirv
    }

    /// About the number of a draw's pixels in which a wrong value would show. Zeros and depths
    /// count for little, since many a fault gives them too.
    pub(crate) fn telling_pixels(&self) -> f64 {
        let pixels = self.target_size.map_or(0, |[width, height]| width * height);
        let share = |(&at, output): (_, &naga_interp::Output)| {
            let written = output.fields().iter().filter(|it| it.written && it.is_specified());
            let worth: f64 = written.map(|it| if it.exact() == Some(0) { 0.25 } else { 1.0 }).sum();
            let weight = if at == naga_case::Draw::DEPTH { 0.125 } else { 2.0 };
            weight * worth / output.fields().len().max(1) as f64
        };
        f64::from(pixels) * self.outcome.outputs.iter().map(share).sum::<f64>()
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
