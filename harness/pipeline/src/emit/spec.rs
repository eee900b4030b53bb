//! One side of the comparison.

use std::fmt;
use std::sync::Arc;

use super::{Emitter, linked};

/// One side of the comparison.
#[derive(Clone)]
pub enum EmitterSpec {
    /// naga from crates.io, unmodified.
    Legacy,
    /// naga with the patch series that removes the prepass.
    SinglePass,
    /// Any other emitter.
    Custom(Arc<dyn Emitter>),
}

impl EmitterSpec {
    /// The emitter that this names.
    pub fn emitter(&self) -> &dyn Emitter {
        match self {
            Self::Legacy => &linked::Legacy,
            Self::SinglePass => &linked::SinglePass,
            Self::Custom(emitter) => emitter.as_ref(),
        }
    }

    /// Whether both are one emitter, which then need write a case only once.
    pub(crate) fn is(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Custom(one), Self::Custom(other)) if Arc::ptr_eq(one, other))
    }
}

impl fmt::Display for EmitterSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.emitter().name())
    }
}

impl fmt::Debug for EmitterSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
