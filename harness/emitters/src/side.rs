//! One side of the comparison: an emitter that is ready for use.

use std::fmt;
use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use crate::built::{Built, Purpose};
use crate::command::Command;
use crate::{BackEnd, Emitter, Error, Spec, linked};

/// One side of the comparison. Two are equal if they are one emitter, which need write a case once.
#[derive(Clone)]
pub enum Side {
    /// naga from crates.io, unmodified.
    Legacy,
    /// naga with the patch series that removes the prepass.
    SinglePass,
    /// naga with the series of fixes.
    Fixed,
    /// Any other emitter.
    Custom(Arc<dyn Emitter>),
}

impl Side {
    /// Builds the emitter first if need be. Progress goes to standard error.
    pub fn new(spec: &Spec, worker_program: &Path, time_limit: Duration) -> Result<Self, Error> {
        Ok(match spec {
            Spec::Legacy => Self::Legacy,
            Spec::SinglePass => Self::SinglePass,
            Spec::Fixed => Self::Fixed,
            Spec::Command(words) => {
                Self::Custom(Arc::new(Command::new(spec, words, worker_program, time_limit)?))
            }
            Spec::Patched(_) | Spec::Release(_) | Spec::Checkout(_) | Spec::Git { .. } => {
                Self::Custom(Arc::new(Built::new(spec, Purpose::Brief, time_limit)?))
            }
        })
    }

    /// The same for a baseline and a candidate. A candidate that is a checkout or a commit gets probes
    /// where it differs from the baseline.
    pub fn pair(
        [baseline, candidate]: [&Spec; 2],
        worker_program: &Path,
        time_limit: Duration,
    ) -> Result<[Self; 2], Error> {
        let side = |spec: &Spec, purpose| match spec {
            Spec::Checkout(_) | Spec::Git { .. } if baseline != candidate => {
                Ok(Self::Custom(Arc::new(Built::new(spec, purpose, time_limit)?)))
            }
            _ => Self::new(spec, worker_program, time_limit),
        };
        let own = side(candidate, Purpose::CandidateAgainst(baseline))?;
        let theirs =
            if baseline == candidate { own.clone() } else { side(baseline, Purpose::Baseline)? };
        Ok([theirs, own])
    }

    /// The emitter whose code this one gives for `back_end`. The series leaves GLSL alone.
    pub fn writer_of(&self, back_end: BackEnd) -> &Self {
        match (self, back_end) {
            (Self::SinglePass, BackEnd::Glsl) => &Self::Legacy,
            _ => self,
        }
    }

    /// Whether it writes naga 31's text, but for the order and the set of helpers.
    pub fn keeps_text(&self) -> bool {
        matches!(self, Self::Legacy | Self::SinglePass)
    }
}

impl Deref for Side {
    type Target = dyn Emitter;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Legacy => &linked::Legacy,
            Self::SinglePass => &linked::SinglePass,
            Self::Fixed => &linked::Fixed,
            Self::Custom(emitter) => emitter.as_ref(),
        }
    }
}

impl PartialEq for Side {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Custom(one), Self::Custom(other)) => Arc::ptr_eq(one, other),
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name())
    }
}

impl fmt::Debug for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
