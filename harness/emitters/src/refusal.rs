//! Why an emitter wrote nothing.

use naga_parity_support::Panic;

/// Why there is no output.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The back end returned this error.
    #[error("{0}")]
    Error(String),
    /// The back end panicked.
    #[error("{0}")]
    Panic(Panic),
    /// The emitter's process died.
    #[error("{0}")]
    Crash(String),
    /// The emitter did not end in time.
    #[error("{0}")]
    Timeout(String),
    /// This emitter lacks a feature that the case needs, as an old release may.
    #[error("{0}")]
    Lacks(String),
}
