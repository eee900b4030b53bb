//! The `.case` format: a [`Subject`] as RON, with a format version and naga's.

use naga_parity_support::NAGA_VERSION;
use ron::ser::PrettyConfig;
use serde::{Deserialize, Serialize};

use crate::Subject;

/// The version of the format that this program writes.
pub const FORMAT: u32 = 1;

/// RON counts several levels for each level of statements, of which there may be `MAX_NESTING`.
const RECURSION_LIMIT: usize = 10 * crate::nesting::MAX_NESTING;

/// Why a stored case could not be read.
#[derive(Debug, thiserror::Error)]
pub enum StoredError {
    /// It is not a case, or it is damaged.
    #[error("not a stored case: {0}")]
    Malformed(#[from] ron::error::SpannedError),
    /// A later release wrote it.
    #[error("the case has format {0}, and this program reads up to {FORMAT}: update naga-parity")]
    Newer(u32),
}

#[derive(Serialize, Deserialize)]
struct Envelope<S> {
    format: u32,
    naga: String,
    subject: S,
}

#[derive(Deserialize)]
struct Version {
    format: u32,
}

fn ron() -> ron::Options {
    ron::Options::default().with_recursion_limit(RECURSION_LIMIT)
}

/// Writes a subject exactly.
pub fn to_string(subject: &Subject) -> String {
    let envelope = Envelope { format: FORMAT, naga: NAGA_VERSION.into(), subject };
    // Deep enough for one line for each type, global and function.
    let style = PrettyConfig::new().depth_limit(5).indentor(" ").new_line("\n");
    let text = ron().without_recursion_limit().to_string_pretty(&envelope, style);
    text.expect("RON can write every type in a case") + "\n"
}

/// Reads what [`to_string`] wrote. The module is not validated.
pub fn from_str(text: &str) -> Result<Subject, StoredError> {
    let text = text.trim_start_matches('\u{feff}');
    match ron().from_str::<Envelope<Subject>>(text) {
        Ok(Envelope { format: ..=FORMAT, subject, .. }) => Ok(subject),
        Ok(Envelope { format, .. }) => Err(StoredError::Newer(format)),
        Err(error) => match ron().from_str(text) {
            Ok(Version { format }) if format > FORMAT => Err(StoredError::Newer(format)),
            _ => Err(error.into()),
        },
    }
}
