//! Takes in the reports of other machines.

use std::collections::BTreeSet;
use std::path::Path;

use walkdir::WalkDir;

use crate::report::{CASE, Draft, RECORD};
use crate::{Error, Report, Store, files};

/// What a merge found.
#[derive(Debug, Default)]
pub struct Merged {
    /// How many reports it read.
    pub reports: usize,
    /// How many records of campaigns it read.
    pub campaigns: usize,
    /// What it could not read.
    pub passed_over: Vec<Error>,
}

impl Store {
    /// Copies in every report and campaign at any depth under `folder`. Repeating it changes
    /// nothing. Known findings are not copied: each store decides what it accepts.
    pub fn merge(&self, folder: &Path) -> Result<Merged, Error> {
        let own_reports = self.reports().into_iter().flatten();
        let replaced: BTreeSet<String> = own_reports.flat_map(|r| r.record.replaces).collect();
        let writer = self.lock()?;
        let mut merged = Merged::default();
        let walk = WalkDir::new(folder).sort_by_file_name().into_iter();
        let finished = walk.filter_entry(|entry| entry.file_name() != crate::store::WORK);
        for entry in finished.flatten() {
            let parent = entry.path().parent().unwrap_or(folder);
            if entry.file_name() == RECORD {
                match Report::read(parent).and_then(|report| Draft::copy_of(&report)) {
                    Ok(draft) => {
                        merged.reports += 1;
                        let case = files::digest(&draft.files[CASE], 16);
                        if !(draft.record.provisional && replaced.contains(&case)) {
                            writer.file(draft)?;
                        }
                    }
                    Err(error) => merged.passed_over.push(error),
                }
            } else if parent.ends_with(files::CAMPAIGNS) && entry.file_type().is_file() {
                match files::read_json(entry.path()) {
                    Ok(run) => {
                        merged.campaigns += 1;
                        writer.put_run(&run)?;
                    }
                    Err(error) => merged.passed_over.push(error),
                }
            }
        }
        Ok(merged)
    }

    /// Whether any report counts the hits of `run`, or was made from this input of a fuzzer's.
    pub fn has_seen(&self, run: &str, input: &[u8]) -> bool {
        self.reports().into_iter().flatten().any(|report| {
            report.record.hits.counts(run) || report.input().is_some_and(|own| own == input)
        })
    }
}
