//! What can go wrong with a folder of reports.

use std::io;
use std::path::{Path, PathBuf};

/// The version of `report.json`, `finding.toml` and a campaign's record that this program writes.
pub const FORMAT: u64 = 1;

/// A failure to read or write reports or known findings.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read.
    #[error("cannot read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    /// A file could not be written. What was there before is unharmed.
    #[error("cannot write {}: {cause}; free some space, or name another folder with --reports", path.display())]
    Write { path: PathBuf, cause: io::Error },
    /// A file does not hold what it should.
    #[error("{} is damaged: {problem}", path.display())]
    Damaged { path: PathBuf, problem: String },
    /// A file is in a format that this program does not know yet.
    #[error("{} has format {format}, and this program reads format {}; update naga-parity", path.display(), FORMAT)]
    Newer { path: PathBuf, format: u64 },
    /// No report has this name.
    #[error("there is no report at {}; `naga-parity triage` lists them", path.display())]
    NoReport { path: PathBuf },
    /// A report cannot become a known finding.
    #[error("cannot accept {signature}: {reason}")]
    NotAcceptable { signature: String, reason: String },
}

impl Error {
    pub(crate) fn read(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Read { path: path.to_owned(), cause }
    }

    pub(crate) fn write(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Write { path: path.to_owned(), cause }
    }

    pub(crate) fn damaged(path: &Path, problem: impl ToString) -> Self {
        Self::Damaged { path: path.to_owned(), problem: problem.to_string() }
    }
}
