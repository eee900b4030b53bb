//! What `report.json` holds, and the files beside it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use naga_parity_emitters::BackEnd;
use naga_parity_load::{Subject, stored};
use naga_parity_pipeline::{Evidence, Finding, Target};
use serde::{Deserialize, Serialize};

use super::early_details;
use super::ledger::Ledger;
use super::setup::Setup;
use crate::{Error, files};

pub(crate) const README: &str = "README.md";
/// The case as WGSL, where that was not seen to give the finding.
pub(super) const VIEW: &str = "view.wgsl";
pub(crate) const RECORD: &str = "report.json";
pub(crate) const CASE: &str = "case.case";
pub(crate) const ORIGINAL: &str = "original.case";
/// With a language after it: the shader that the case was reduced from.
pub(crate) const ORIGINAL_STEM: &str = "original";
pub(super) const PIXELS: &str = "pixels.json";
pub(crate) const INPUT: &str = "input.bin";
pub(super) const DIFF: &str = "outputs.diff";
pub(crate) const EXAMPLE_PREFIX: &str = "example-";

/// What `report.json` holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    pub(crate) signature: String,
    pub(crate) provisional: bool,
    pub(crate) aliases: BTreeSet<String>,
    /// Without its evidence, which has files of its own.
    pub(crate) finding: Finding,
    /// The finding has its typed details.
    #[serde(default)]
    pub(crate) detailed: bool,
    pub(crate) flaky: bool,
    pub(crate) reduced: bool,
    /// The features of a reduced case that its signature may go by.
    pub(crate) holds: BTreeSet<String>,
    /// The shader that was seen to give the finding. `None` means "IR only".
    pub(crate) reproducer: Option<String>,
    /// The reproducer is the shader that the case was reduced from.
    #[serde(default)]
    pub(crate) whole_shader: bool,
    /// The `naga-cli` commands that show the finding, if any do.
    pub(crate) stock_commands: Option<String>,
    pub(crate) origin: String,
    /// Hashes of the cases of provisional reports that this one replaced.
    pub(crate) replaces: BTreeSet<String>,
    pub(crate) setup: Setup,
    pub(crate) hits: Ledger,
    /// Every other file of the folder.
    pub(crate) files: BTreeSet<String>,
}

/// The file that holds one side's output.
pub(super) fn output_file(side: &str, target: Target) -> String {
    format!("{side}.{}", output_language(target))
}

pub(super) fn output_language(target: Target) -> &'static str {
    target.back_end().map_or("txt", BackEnd::text_extension)
}

/// A report on disk. It is data: nothing that it names is ever run.
#[derive(Clone, Debug)]
pub struct Report {
    pub(crate) folder: PathBuf,
    pub(crate) record: Record,
}

impl Report {
    /// Reads the report in `folder`, and checks that none of its files is missing.
    pub(crate) fn read(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(RECORD);
        let mut record: Record = files::read_json(&path)?;
        if !std::mem::replace(&mut record.detailed, true) {
            early_details::restore(&mut record.finding);
        }
        for name in record.files.iter().chain(&record.reproducer).chain([&record.signature]) {
            if !files::is_plain_name(name) {
                return Err(Error::damaged(&path, format!("{name:?} is not a plain file name")));
            }
        }
        for name in record.files.iter().map(String::as_str).chain([CASE]) {
            if !folder.join(name).is_file() {
                return Err(Error::damaged(folder, format!("{name} is missing")));
            }
        }
        Ok(Self { folder: folder.to_owned(), record })
    }

    /// Its folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The name of its bug.
    pub fn signature(&self) -> &str {
        &self.record.signature
    }

    /// How often the bug was hit, in all runs.
    pub fn hits(&self) -> u64 {
        self.record.hits.total()
    }

    /// Whether the reducer can take no more from its case.
    pub fn is_reduced(&self) -> bool {
        self.record.reduced
    }

    /// The path of its exact case.
    pub(crate) fn case_path(&self) -> PathBuf {
        self.folder.join(CASE)
    }

    /// Its exact case.
    pub fn subject(&self) -> Result<Subject, Error> {
        self.stored_case(CASE)
    }

    pub(crate) fn stored_case(&self, name: &str) -> Result<Subject, Error> {
        let path = self.folder.join(name);
        stored::from_str(&files::text(&files::read(&path)?)).map_err(|e| Error::damaged(&path, e))
    }

    /// The bytes that its case was generated from, if it was.
    pub fn input(&self) -> Option<Vec<u8>> {
        files::read(&self.folder.join(INPUT)).ok()
    }

    /// Its finding, with all its evidence.
    pub fn finding(&self) -> Finding {
        let target = self.record.finding.target;
        let log = |name: &String| Some((name.strip_suffix(".log")?.to_owned(), self.text(name)?));
        let evidence = Evidence {
            baseline: self.text(&output_file("baseline", target)),
            candidate: self.text(&output_file("candidate", target)),
            diff: self.text(DIFF),
            logs: self.record.files.iter().filter_map(log).collect(),
            pixels: self
                .text(PIXELS)
                .and_then(|it| serde_json::from_str(&it).ok())
                .unwrap_or_default(),
        };
        Finding { evidence, ..self.record.finding.clone() }
    }

    pub(crate) fn text(&self, name: &str) -> Option<String> {
        files::read(&self.folder.join(name)).ok().map(|bytes| files::text(&bytes))
    }

    /// Its shader as text: the reproducer, or else a view in WGSL that only approaches the IR.
    pub fn shader(&self) -> Option<String> {
        self.text(self.record.shader_file())
    }
}

impl Record {
    pub(super) fn shader_file(&self) -> &str {
        self.reproducer.as_deref().unwrap_or(VIEW)
    }

    pub(crate) fn examples(&self) -> impl Iterator<Item = &String> {
        self.files.iter().filter(|name| name.starts_with(EXAMPLE_PREFIX))
    }
}
