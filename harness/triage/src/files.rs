//! Reading files that anyone may have written, and writing files that are whole or absent.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::error::{Error, FORMAT};

/// Where a folder of reports keeps its known findings, and the counts of its campaigns.
pub(crate) const KNOWN: &str = "known";
pub(crate) const CAMPAIGNS: &str = "campaigns";

/// No file of a report comes near this.
const MOST_BYTES: u64 = 64 << 20;

/// The files of one folder, by name.
pub(crate) type Files = BTreeMap<String, Vec<u8>>;

/// Reads a plain file. A link is refused: a merge would copy whatever it points to.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let entry = path.symlink_metadata().map_err(Error::read(path))?;
    if !entry.is_file() || entry.len() > MOST_BYTES {
        return Err(Error::damaged(path, "it is not a plain file of at most 64 MiB"));
    }
    fs::read(path).map_err(Error::read(path))
}

/// What `folder` holds, in order; nothing if it is absent.
pub(crate) fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// The text of a file, without the byte order mark and line ends that an editor may have added.
pub(crate) fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').replace("\r\n", "\n")
}

/// The one field that every format keeps.
#[derive(Deserialize)]
pub(crate) struct Versioned {
    format: u64,
}

impl Versioned {
    pub(crate) fn check(self, path: &Path) -> Result<(), Error> {
        match self.format {
            format if format > FORMAT => Err(Error::Newer { path: path.to_owned(), format }),
            _ => Ok(()),
        }
    }
}

pub(crate) fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T, Error> {
    let json = text(&read(path)?);
    let damaged = |error| Error::damaged(path, error);
    serde_json::from_str::<Versioned>(&json).map_err(damaged)?.check(path)?;
    serde_json::from_str(&json).map_err(damaged)
}

/// `value` as JSON, led by the format's version.
pub(crate) fn to_json(value: &impl Serialize) -> Vec<u8> {
    #[derive(Serialize)]
    struct WithFormat<T> {
        format: u64,
        #[serde(flatten)]
        value: T,
    }
    let json = serde_json::to_string_pretty(&WithFormat { format: FORMAT, value });
    (json.expect("records have only string keys") + "\n").into_bytes()
}

/// Writes a file and waits until the disk has it, so that a later rename cannot overtake it.
pub(crate) fn write_durably(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::create(path)?;
    file.write_all(bytes)?;
    file.sync_data()
}

/// Whether `name` is safe as one part of a path on every system, and as a word in any shell.
pub(crate) fn is_plain_name(name: &str) -> bool {
    let plain = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
    name.len() <= 128 && name.starts_with(char::is_alphanumeric) && name.chars().all(plain)
}

/// A short hash that is the same on every machine.
pub(crate) fn digest(bytes: &[u8], digits: usize) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(bytes))[..digits].to_owned()
}
