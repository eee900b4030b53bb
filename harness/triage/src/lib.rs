//! From findings to reports: signatures, known findings, the folder of reports, and its pages.
//!
//! It calls the pipeline to confirm findings. Fuzz targets link it, so the reducer is passed in by
//! the caller, and the pages are behind the feature `pages`.

mod campaign;
mod error;
mod files;
mod known;
mod markdown;
mod merge;
#[cfg(feature = "pages")]
mod pages;
mod recorder;
mod refile;
mod replay;
mod report;
mod signature;
mod store;
mod study;

pub use campaign::Campaign;
pub use error::Error;
pub use known::{Acceptance, Known, KnownFindings, Verification, Verifier, accept};
pub use merge::Merged;
#[cfg(feature = "pages")]
pub use pages::Overview;
pub use recorder::{Hit, Origin, RecordOptions, Recorded, Recorder};
pub use replay::Replay;
pub use report::{Report, replay_command};
pub use signature::{Identity, Signature};
pub use store::Store;
pub use study::{Reduce, Reduction, reproducer};

/// The version of `report.json`, `finding.toml` and a campaign's record that this program writes.
pub const FORMAT: u64 = 1;

/// `text` on one line, without the control characters that would command a terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
