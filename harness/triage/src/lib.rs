//! From findings to reports: signatures, known findings, the folder of reports, and its pages.
//!
//! It calls the pipeline to confirm findings. Fuzz targets link it, so the reducer is passed in by
//! the caller, and the pages are behind the feature `pages`.

mod accept;
mod campaign;
mod confirm;
mod error;
mod files;
mod hit;
mod identity;
mod known;
mod markdown;
mod merge;
#[cfg(feature = "pages")]
mod pages;
mod recorder;
mod refile;
mod replay;
mod report;
mod store;
mod suite;
mod verify;

pub use accept::{Acceptance, accept};
pub use campaign::Campaign;
pub use confirm::{Reduce, Reduction, reproducer};
pub use error::{Error, FORMAT};
pub use hit::{Hit, Origin};
pub use identity::{Identity, Signature};
pub use known::{Known, KnownFindings};
pub use markdown::{printable, printable_lines};
pub use merge::Merged;
#[cfg(feature = "pages")]
pub use pages::Overview;
pub use recorder::{RecordOptions, Recorded, Recorder};
pub use replay::Replay;
pub use report::{Report, replay_command};
pub use store::Store;
pub use suite::shipped_suite;
pub use verify::{Verification, Verifier};
