//! The `.case` format: a [`Subject`] as RON, with a format version and naga's.

use naga_parity_support::NAGA_VERSION;
use ron::ser::PrettyConfig;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Subject;
pub use crate::migrate::Edit;

/// What turns each format into the next, from format 1 on. When naga changes its IR, add a row.
const MIGRATIONS: &[&[Edit]] = &[
    // Format 2 may have a draw, which format 1's reader would pass over.
    &[],
];

/// The version of the format that this program writes.
pub const FORMAT: u32 = MIGRATIONS.len() as u32 + 1;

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

/// Reads what [`to_string`] wrote, in this release or an earlier one. The module is not validated.
pub fn from_str(text: &str) -> Result<Subject, StoredError> {
    read_through(MIGRATIONS, text)
}

/// Reads a case as a release would whose subject is `S`, and which has had these `migrations`.
pub fn read_through<S: DeserializeOwned>(
    migrations: &[&[Edit]],
    text: &str,
) -> Result<S, StoredError> {
    let text = text.trim_start_matches('\u{feff}');
    let as_it_is = ron().from_str::<Envelope<S>>(text);
    let format = match &as_it_is {
        Ok(envelope) => envelope.format,
        Err(error) => ron().from_str::<Version>(text).map_err(|_| error.clone())?.format,
    };
    // An older case that reads as it is may still have lost something, such as a renamed `Option`.
    match migrations.get(format.saturating_sub(1) as usize..) {
        None => Err(StoredError::Newer(format)),
        Some([]) => Ok(as_it_is?.subject),
        Some(missed) => {
            let edits = missed.iter().copied().flatten();
            let text = edits.fold(text.to_owned(), |text, edit| edit.apply(&text));
            Ok(ron().from_str::<Envelope<S>>(&text)?.subject)
        }
    }
}
