//! Why a run has no outcome.

/// Why a run has no outcome.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The dispatch did not end within [`Options::fuel`](crate::Options::fuel).
    #[error("the dispatch ran out of fuel; it may never end, or `Options::fuel` is too low")]
    OutOfFuel,
    /// The dispatch needs more than [`Options::memory`](crate::Options::memory).
    #[error("the dispatch needs more memory than `Options::memory` allows")]
    OutOfMemory,
    /// The module uses a feature that the interpreter does not have.
    #[error("the interpreter does not support {0}")]
    Unsupported(&'static str),
    /// The dispatch does not fit the module.
    #[error("{0}")]
    Malformed(String),
}

pub(crate) type Result<T> = std::result::Result<T, Error>;
