//! The lines that a candidate changes, and which of them have run.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;
use std::path::Path;
use std::sync::Mutex;
use std::thread::{self, ThreadId};
use std::{env, fs, io};

pub use naga_parity_rewrite::ChangedLine;
use naga_parity_rewrite::{Crate, add_probes};
use xxhash_rust::xxh3::Xxh3;

/// The probes of one build of naga.
#[derive(Debug, Default)]
pub struct Probes {
    lines: Vec<ChangedLine>,
    /// Each job has a thread, and asks for its own.
    fired: Mutex<HashMap<ThreadId, BTreeSet<usize>>>,
}

impl Probes {
    /// Makes `copy` the crate `new`, with probes where it differs from `old`. That takes seconds for a
    /// large change, so it is done again only when one of them or this program has changed.
    pub(super) fn plant(old: &Path, new: &Path, copy: &Path) -> io::Result<Self> {
        let (old, mut new) = (Crate::read(old)?, Crate::read(new)?);
        let mut hasher = Xxh3::new();
        (&old, &new, env::current_exe()?.metadata()?.modified()?).hash(&mut hasher);
        let (stamp, note) = (hasher.digest(), copy.join("probes/lines.json"));
        let noted = fs::read(&note).ok().and_then(|json| serde_json::from_slice(&json).ok());
        let lines = match noted.filter(|(noted, _): &(u64, _)| *noted == stamp) {
            Some((_, lines)) => lines,
            None => {
                let lines = add_probes(&old, &mut new);
                fs::create_dir_all(copy.join("probes"))?;
                // A copy that is cut off halfway must not pass for the one before.
                fs::write(&note, "")?;
                new.write(copy)?;
                fs::write(&note, serde_json::to_vec(&(stamp, &lines))?)?;
                lines
            }
        };
        Ok(Self { lines, fired: Mutex::default() })
    }

    /// The changed lines, in the order of their files.
    pub fn lines(&self) -> &[ChangedLine] {
        &self.lines
    }

    /// The probes that this thread has made fire since it last asked.
    pub fn take(&self) -> BTreeSet<usize> {
        let mut fired = self.fired.lock().expect("no holder panics");
        fired.remove(&thread::current().id()).unwrap_or_default()
    }

    pub(super) fn note(&self, probes: Vec<usize>) {
        let mut fired = self.fired.lock().expect("no holder panics");
        fired.entry(thread::current().id()).or_default().extend(probes);
    }
}
