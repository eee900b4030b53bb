//! A report: one folder that tells of one bug. `docs/report-format.md` describes it.

mod draft;
mod early_details;
pub(crate) mod ledger;
pub(crate) mod readme;
mod record;
mod setup;
mod stock;

pub(crate) use draft::Draft;
pub use record::Report;
pub(crate) use record::{
    CASE, EXAMPLE_PREFIX, INPUT, ORIGINAL, ORIGINAL_STEM, README, RECORD, Record,
};
#[cfg(feature = "pages")]
pub(crate) use setup::as_argument;
pub use setup::replay_command;
pub(crate) use setup::{Setup, this_system};
