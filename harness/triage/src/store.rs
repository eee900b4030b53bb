//! A folder of reports that several processes write at once, and that survives any of them dying.
//!
//! Writers hold a lock of the operating system, which ends with its process. Everything is written
//! under `.work` first and then renamed into place, so a report is whole or absent.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::files::{self, Files, entries};
use crate::report::ledger::Ledger;
use crate::report::{CASE, Draft, EXAMPLE_PREFIX, RECORD, Record};
use crate::{Error, KnownFindings, Report};

/// How many cases a report keeps beside its own.
pub(crate) const MOST_EXAMPLES: usize = 3;

const LOCK: &str = ".lock";
pub(crate) const WORK: &str = ".work";
/// Under `WORK`: reports that are being replaced, and must come back if that is cut short.
const REPLACED: &str = "replaced";

/// A folder of reports.
#[derive(Clone, Debug)]
pub struct Store {
    pub(crate) root: PathBuf,
}

impl Store {
    /// Touches nothing yet.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into() }
    }

    /// Finds the report that a user named: by its folder, a file in it, or a signature or alias in
    /// this store.
    pub fn find(&self, name: &Path) -> Result<Report, Error> {
        let name = if name.is_file() { name.parent().unwrap_or(name) } else { name };
        let parent = name.parent().filter(|parent| !parent.as_os_str().is_empty());
        let store = parent.map_or_else(|| self.clone(), Self::new);
        store.recover();
        if name.join(RECORD).exists() {
            return Report::read(name);
        }
        let wanted = name.file_name().unwrap_or_default();
        if store.root.join(wanted).join(RECORD).exists() {
            return Report::read(&store.root.join(wanted));
        }
        let has_alias =
            |report: &Report| report.record.aliases.contains(&*wanted.to_string_lossy());
        let renamed = store.reports().into_iter().flatten().filter(has_alias);
        // Several bugs may have shared the provisional name. Prefer the one that took its case.
        renamed
            .min_by_key(|report| (report.record.replaces.is_empty(), Reverse(report.hits())))
            .ok_or_else(|| Error::NoReport { path: name.to_owned() })
    }

    /// Every report by name, or why its folder cannot be read.
    pub fn reports(&self) -> Vec<Result<Report, Error>> {
        self.recover();
        let is_report = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            path.is_dir() && !name.starts_with('.') && !is_reserved(&name)
        };
        entries(&self.root).into_iter().filter(is_report).map(|path| Report::read(&path)).collect()
    }

    /// Puts back a report whose replacement was cut short. A read-only store is read as it is.
    fn recover(&self) {
        if self.root.join(WORK).join(REPLACED).exists() {
            drop(self.lock());
        }
    }

    /// Waits until no other thread or process writes, and clears up after any that died.
    pub(crate) fn lock(&self) -> Result<Writer<'_>, Error> {
        let acquire = || {
            fs::create_dir_all(&self.root)?;
            let lock = File::create(self.root.join(LOCK))?;
            lock.lock()?;
            let writer = Writer { root: &self.root, work: self.root.join(WORK), _lock: lock };
            writer.tidy()?;
            Ok(writer)
        };
        acquire().map_err(Error::write(&self.root))
    }
}

fn is_reserved(name: &str) -> bool {
    [files::KNOWN, files::CAMPAIGNS].iter().any(|folder| folder.eq_ignore_ascii_case(name))
}

/// The right to change a store.
pub(crate) struct Writer<'a> {
    pub(crate) root: &'a Path,
    work: PathBuf,
    _lock: File,
}

impl Writer<'_> {
    /// The folder for `signature`, and the report in it. One that is damaged or newer is left alone.
    pub(crate) fn place_of(&self, signature: &str) -> (PathBuf, Option<Report>) {
        let mut name = signature.to_owned();
        for attempt in 2.. {
            let folder = self.root.join(&name);
            match Report::read(&folder) {
                Ok(report) if report.signature() == signature && report.subject().is_ok() => {
                    return (folder, Some(report));
                }
                Err(_) if !folder.exists() && !is_reserved(&name) => break,
                _ => name = format!("{signature}.{attempt}"),
            }
        }
        (self.root.join(name), None)
    }

    /// Files a report. If its bug has one already, the better case stays and the hits add up.
    pub(crate) fn file(&self, mut draft: Draft) -> Result<PathBuf, Error> {
        let (folder, earlier) = self.place_of(&draft.record.signature);
        let worth = |record: &Record| (!record.flaky, record.reduced);
        match earlier {
            Some(mut earlier) if worth(&earlier.record) >= worth(&draft.record) => {
                earlier.record.absorb(&draft.record);
                let is_case = |name: &str| name == CASE || name.starts_with(EXAMPLE_PREFIX);
                let cases = draft.files.iter().filter(|(name, _)| is_case(name));
                self.update(earlier, cases.map(|(_, case)| &case[..]))?;
            }
            earlier => {
                if let Some(earlier) = earlier {
                    draft.record.absorb(&earlier.record);
                }
                self.put_report(&folder, draft)?;
            }
        }
        Ok(folder)
    }

    pub(crate) fn put_report(&self, folder: &Path, mut draft: Draft) -> Result<(), Error> {
        draft.record.files = draft.files.keys().filter(|name| *name != RECORD).cloned().collect();
        draft.add(RECORD, files::to_json(&draft.record));
        self.put_folder(folder, &draft.files)
    }

    /// Adds hits, and perhaps one more case, to the report in `folder` if it is still there.
    pub(crate) fn count(
        &self,
        folder: &Path,
        hits: &Ledger,
        case: Option<&[u8]>,
    ) -> Result<(), Error> {
        let Ok(mut report) = Report::read(folder) else { return Ok(()) };
        report.record.hits.merge(hits);
        self.update(report, case.into_iter())
    }

    /// Writes the record of `report`, after as many of `cases` as it has room for.
    pub(crate) fn update<'c>(
        &self,
        mut report: Report,
        cases: impl Iterator<Item = &'c [u8]>,
    ) -> Result<(), Error> {
        for case in cases {
            let name = format!("{EXAMPLE_PREFIX}{}.case", files::digest(case, 8));
            let has_room = report.record.examples().count() < MOST_EXAMPLES;
            if has_room && files::read(&report.case_path())? != case {
                self.put_file(&report.folder.join(&name), case)?;
                report.record.files.insert(name);
            }
        }
        self.put_file(&report.folder.join(RECORD), &files::to_json(&report.record))
    }

    pub(crate) fn put_file(&self, path: &Path, contents: &[u8]) -> Result<(), Error> {
        let staged = self.work.join("file");
        self.put(&staged, path, || files::write_durably(&staged, contents))
    }

    pub(crate) fn put_folder(&self, folder: &Path, contents: &Files) -> Result<(), Error> {
        let staged = self.work.join("folder");
        self.put(&staged, folder, || {
            fs::create_dir(&staged)?;
            for (name, bytes) in contents {
                files::write_durably(&staged.join(name), bytes)?;
            }
            // No system renames a folder over another.
            if folder.exists() {
                let replaced = self.work.join(REPLACED);
                fs::create_dir(&replaced)?;
                fs::rename(folder, replaced.join(folder.file_name().unwrap_or_default()))?;
            }
            Ok(())
        })
    }

    pub(crate) fn remove_folder(&self, folder: &Path) -> Result<(), Error> {
        self.put(folder, &self.work.join("removed"), || Ok(()))
    }

    fn put(
        &self,
        staged: &Path,
        path: &Path,
        stage: impl FnOnce() -> io::Result<()>,
    ) -> Result<(), Error> {
        let attempt = || {
            fs::create_dir_all(&self.work)?;
            fs::create_dir_all(path.parent().unwrap_or(self.root))?;
            stage()?;
            fs::rename(staged, path)
        };
        attempt().and(self.tidy()).map_err(Error::write(path))
    }

    fn tidy(&self) -> io::Result<()> {
        for replaced in entries(&self.work.join(REPLACED)) {
            let home = self.root.join(replaced.file_name().unwrap_or_default());
            if !home.exists() {
                fs::rename(replaced, home)?;
            }
        }
        if self.work.exists() { fs::remove_dir_all(&self.work) } else { Ok(()) }
    }
}

impl Record {
    /// Takes over the hits and names of another report of the same bug.
    fn absorb(&mut self, other: &Self) {
        self.hits.merge(&other.hits);
        self.aliases.extend(other.aliases.iter().cloned());
        self.replaces.extend(other.replaces.iter().cloned());
    }
}

impl Report {
    /// The folder of reports that it is in.
    pub(crate) fn store(&self) -> Store {
        match self.folder.parent().filter(|parent| !parent.as_os_str().is_empty()) {
            Some(parent) => Store::new(parent),
            None => Store::new(self.folder.join("..")),
        }
    }

    /// The known findings of the folder that it is in.
    pub(crate) fn known_findings(&self) -> Result<KnownFindings, Error> {
        KnownFindings::load(self.store().root)
    }
}
