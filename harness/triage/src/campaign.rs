//! What each run counted, kept in `campaigns/` for the summary and the page.

use std::collections::BTreeMap;
use std::fs;
use std::time::SystemTime;

use naga_parity_pipeline::{Check, Counts};
use serde::{Deserialize, Serialize};

use crate::files::entries;
use crate::report::ledger::Moment;
use crate::store::Writer;
use crate::{Error, files};

/// The oldest go when there are more.
const MOST_CAMPAIGNS: usize = 256;

/// What one run did.
#[derive(Clone, Debug)]
pub struct Campaign {
    /// When it started.
    pub started: SystemTime,
    /// How long it took.
    pub seconds: f64,
    /// How many cases it judged.
    pub cases: u64,
    /// Its seed, if it had one.
    pub seed: Option<u64>,
    /// How each check went.
    pub checks: BTreeMap<Check, Counts>,
    /// The name and version of each check's tool.
    pub tools: BTreeMap<String, String>,
}

/// A campaign as it is stored.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Run {
    pub(crate) id: String,
    pub(crate) system: String,
    pub(crate) started: Moment,
    pub(crate) seconds: f64,
    pub(crate) cases: u64,
    pub(crate) seed: Option<u64>,
    pub(crate) checks: BTreeMap<Check, Counts>,
    pub(crate) tools: BTreeMap<String, String>,
    /// The hits of known findings that got no report.
    pub(crate) known: BTreeMap<String, u64>,
}

impl Writer<'_> {
    pub(crate) fn put_run(&self, run: &Run) -> Result<(), Error> {
        let folder = self.root.join(files::CAMPAIGNS);
        let name = format!("{}-{}.json", run.started.0, files::digest(run.id.as_bytes(), 12));
        self.put_file(&folder.join(name), &files::to_json(run))?;
        for oldest in entries(&folder).iter().rev().skip(MOST_CAMPAIGNS) {
            fs::remove_file(oldest).map_err(Error::write(oldest))?;
        }
        Ok(())
    }
}
