//! One known finding: its `finding.toml` and its reproducer.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::OnceLock;

use naga_parity_emitters::BackEnd;
use naga_parity_load::{Language, Source, Subject, stored};
use naga_parity_pipeline::{Check, Finding, Pipeline};
use serde::Deserialize;

use super::rule::Rule;
use crate::Error;
use crate::files::{self, Files, Versioned};

pub(crate) const MANIFEST: &str = "finding.toml";

/// A known finding that is the fault of one of these has a name that starts with the tool's.
const TOOLCHAINS: [&str; 10] = [
    "dawn",
    "dxc",
    "glslang",
    "lavapipe",
    "llvmpipe",
    "metal",
    "nvidia",
    "spirv-opt",
    "spirv-val",
    "swiftshader",
];

/// One known finding.
#[derive(Debug, Default, Deserialize)]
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
    /// The name of the patch that fixes it, without its number.
    pub patch: Option<String>,
    /// The right thing to do with its reproducer is to refuse it.
    #[serde(default)]
    pub fixed_by_refusal: bool,
    /// The known finding of whose bug this is another symptom.
    pub same_bug_as: Option<String>,
    /// What it does to a user: `wrong-result`, `panic`, `invalid-output`, `refusal`, `acceptance` or `diagnostic`.
    pub harm: Option<String>,
    /// What it takes to meet it: `wgsl`, `extension`, `spirv`, `glsl` or `ir`.
    pub reach: Option<String>,
    /// Where in naga the fault lies.
    pub place: Option<String>,
    /// A link to the part of a specification that says what is right.
    pub specification: Option<String>,
    /// What the reproducer should give.
    pub expected: Option<String>,
    /// The releases in which the reproducer was seen to fail.
    pub releases: Option<String>,
    #[serde(rename = "match")]
    pub(crate) rule: Rule,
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
    /// Stands for any bug that the series of fixes cures, where no rule says which.
    pub(super) fn series() -> Self {
        let title = "Some bug that the series of fixes cures; `bisect --patches` names the patch";
        Self { name: "some-patched-bug".into(), title: title.into(), ..Self::default() }
    }

    /// The compiler, validator or driver that is at fault, if naga is not.
    pub fn toolchain(&self) -> Option<&'static str> {
        let named =
            |tool: &&str| self.name.strip_prefix(tool).is_some_and(|rest| rest.starts_with('-'));
        TOOLCHAINS.into_iter().find(named)
    }

    /// Reads the files of the folder at `path`, whose names are in lower case.
    pub(crate) fn parse(path: &Path, files: &Files) -> Result<Option<Self>, Error> {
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
            let problem = "[match] would hide other bugs: give it a `message`, `signature`, \
                           `holds`, `output` or `source` that not every finding has, and no empty pattern";
            return Err(Error::damaged(&path, problem));
        }
        let reproducer = files.iter().find_map(|(name, bytes)| Reproducer::from_file(name, bytes));
        Ok(Some(Self { name, reproducer, ..known }))
    }

    /// The checks that can show it, and the back ends in which it can show.
    pub fn scope(&self) -> (BTreeSet<Check>, Vec<BackEnd>) {
        (self.rule.checks(), self.rule.back_ends())
    }

    /// Its reproducer, or what is wrong with that.
    pub fn subject(&self, pipeline: &mut Pipeline) -> Result<Subject, String> {
        match self.reproducer.as_ref().ok_or("it has no reproducer, such as case.wgsl")? {
            Reproducer::Source(source) => pipeline.parse(source.clone()).map_err(|e| e.to_string()),
            Reproducer::Stored { text, .. } => stored::from_str(text).map_err(|e| e.to_string()),
        }
    }

    pub(crate) fn is_reproducer(&self, subject: &Subject) -> bool {
        self.reproducer.as_ref().is_some_and(|own| own.is(subject))
    }

    /// Whether its rule describes `finding`, whichever side has that.
    pub(crate) fn matches(&self, finding: &Finding, subject: &Subject, reduced: bool) -> bool {
        let rule = &self.rule;
        if !rule.fits_finding(finding, subject) {
            return false;
        } else if !rule.needs_reduced_case(finding, subject) {
            return rule.fits_signature(finding, subject);
        }
        // A shader that was kept whole holds much that is no part of its bug.
        let minimal = reduced && (subject.source.is_none() || rule.is_exact());
        minimal && rule.fits_contents(finding, subject) && rule.fits_signature(finding, subject)
            || self.is_reproducer(subject)
    }
}
