//! Known findings: bugs that are already understood, and do not fail a run.

mod accept;
mod rule;
mod verify;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use include_dir::{Dir, include_dir};
use naga_parity_pipeline::{Finding, Language, Source, Subject, stored};
use serde::Deserialize;
use walkdir::WalkDir;

pub use accept::{Acceptance, accept};
use rule::{Rule, Screened};
pub use verify::{Verification, Verifier};

use crate::Error;
use crate::files::{self, Files, Versioned};

static SHIPPED: Dir<'_> = include_dir!("$SHIPPED_KNOWN_FINDINGS");

/// Where a folder of reports keeps its known findings.
pub(crate) const FOLDER: &str = "known";
const MANIFEST: &str = "finding.toml";

/// A known finding that is the fault of one of these has a name that starts with the tool's.
const TOOLCHAINS: [&str; 7] =
    ["dxc", "lavapipe", "metal", "nvidia", "spirv-opt", "spirv-val", "swiftshader"];

/// One known finding.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Known {
    #[serde(rename = "format")]
    _format: u64,
    /// The name of its folder.
    #[serde(skip)]
    pub name: String,
    /// What is wrong, in one line.
    pub title: String,
    /// A link to the upstream report.
    pub upstream: Option<String>,
    /// The name of the fence that keeps the generator off it.
    pub fence: Option<String>,
    /// How we know whose fault it is.
    #[serde(default)]
    pub why: String,
    #[serde(rename = "match")]
    rule: Rule,
    #[serde(skip)]
    reproducer: Option<Reproducer>,
}

#[derive(Debug)]
enum Reproducer {
    Source(Source),
    Stored { text: String, rewritten: OnceLock<Option<String>> },
}

impl Reproducer {
    fn from_file(name: &str, bytes: &[u8]) -> Option<Self> {
        let text = files::text(bytes);
        match name.strip_prefix("case.")? {
            "case" => Some(Self::Stored { text, rewritten: OnceLock::new() }),
            extension => {
                let language: Language = extension.parse().ok()?;
                Some(Self::Source(Source { language, text }))
            }
        }
    }

    fn is(&self, subject: &Subject) -> bool {
        match self {
            Self::Source(own) => subject.source.as_ref().is_some_and(|source| {
                let text = source.text.trim_start_matches('\u{feff}');
                text.split_whitespace().eq(own.text.split_whitespace())
            }),
            Self::Stored { text, rewritten } => {
                let rewrite = || stored::from_str(text).ok().map(|own| stored::to_string(&own));
                *rewritten.get_or_init(rewrite) == Some(stored::to_string(subject))
            }
        }
    }
}

impl Known {
    /// The compiler, validator or driver that is at fault, if naga is not.
    pub fn toolchain(&self) -> Option<&'static str> {
        let named =
            |tool: &&str| self.name.strip_prefix(tool).is_some_and(|rest| rest.starts_with('-'));
        TOOLCHAINS.into_iter().find(named)
    }

    /// Reads the files of the folder at `path`, whose names are in lower case.
    fn parse(path: &Path, files: &Files) -> Result<Option<Self>, Error> {
        let Some(manifest) = files.get(MANIFEST).map(|bytes| files::text(bytes)) else {
            return Ok(None);
        };
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if !files::is_plain_name(&name) {
            return Err(Error::damaged(
                path,
                "name it with ASCII letters, digits, `-`, `_` and `.`",
            ));
        }
        let path = path.join(MANIFEST);
        let damaged = |error| Error::damaged(&path, error);
        toml::from_str::<Versioned>(&manifest).map_err(damaged)?.check(&path)?;
        let known: Self = toml::from_str(&manifest).map_err(damaged)?;
        if !known.rule.is_narrow() {
            let problem = "[match] would hide other bugs: give it `message`, `signature`, \
                           `holds`, `output` or `source`";
            return Err(Error::damaged(&path, problem));
        }
        let reproducer = files.iter().find_map(|(name, bytes)| Reproducer::from_file(name, bytes));
        Ok(Some(Self { name, reproducer, ..known }))
    }

    fn matches(&self, finding: &Finding, subject: &Subject, reduced: bool) -> bool {
        match self.rule.screen(finding, subject) {
            None => false,
            Some(Screened::Matches) => true,
            Some(Screened::NeedsReducedCase) => {
                // A shader that was kept whole holds much that is no part of its bug.
                let minimal = reduced && (subject.source.is_none() || self.rule.is_exact());
                minimal && self.rule.fits_reduced(finding, subject)
                    || self.reproducer.as_ref().is_some_and(|own| own.is(subject))
            }
        }
    }
}

/// The known findings that ship inside the program, and the user's own.
#[derive(Debug, Default)]
pub struct KnownFindings {
    by_name: BTreeMap<String, Known>,
}

impl KnownFindings {
    /// Reads the shipped ones and those in `reports_dir/known`, which win where names are equal.
    pub fn load(reports_dir: impl AsRef<Path>) -> Result<Self, Error> {
        let mut folders: BTreeMap<PathBuf, Files> = BTreeMap::new();
        let mut add = |path: &Path, bytes: Vec<u8>| {
            let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            folders.entry(path.with_file_name("")).or_default().insert(name, bytes);
        };
        let own = reports_dir.as_ref().join(FOLDER);
        let overridden = |folder: &Dir| own.join(folder.path()).join(MANIFEST).exists();
        for file in SHIPPED.dirs().filter(|folder| !overridden(folder)).flat_map(Dir::files) {
            add(file.path(), file.contents().to_vec());
        }
        for entry in WalkDir::new(&own).min_depth(2).max_depth(2).into_iter().flatten() {
            if entry.file_type().is_file() {
                add(entry.path(), files::read(entry.path())?);
            }
        }

        let mut by_name = BTreeMap::new();
        for (path, files) in &folders {
            by_name.extend(Known::parse(path, files)?.map(|known| (known.name.clone(), known)));
        }
        Ok(Self { by_name })
    }

    /// All of them, by name.
    pub fn iter(&self) -> impl Iterator<Item = &Known> {
        self.by_name.values()
    }

    /// The one of this name.
    pub fn get(&self, name: &str) -> Option<&Known> {
        self.by_name.get(name)
    }

    /// The known finding that `finding` is, if any. One that is matched by what a case holds
    /// applies only if `subject` is `reduced`, or is its own reproducer.
    pub fn matching(&self, finding: &Finding, subject: &Subject, reduced: bool) -> Option<&Known> {
        self.iter().find(|known| known.matches(finding, subject, reduced))
    }

    /// Whether `finding` could turn out to be known once `subject` is reduced.
    pub(crate) fn may_match_once_reduced(&self, finding: &Finding, subject: &Subject) -> bool {
        let held = || crate::signature::traits::held_by(&subject.case.module);
        self.iter().any(|known| {
            known.rule.screen(finding, subject) == Some(Screened::NeedsReducedCase)
                && known.rule.could_hold(&held())
        })
    }
}
