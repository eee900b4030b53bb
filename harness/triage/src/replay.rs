//! Whether the finding of a report still happens.

use std::collections::BTreeMap;

use naga_parity_pipeline::{Depth, Finding, Pipeline, Relation};

use crate::report::{README, Setup};
use crate::{Error, Identity, Report};

/// What came of running a report's case again.
#[derive(Clone, Debug)]
pub struct Replay {
    /// How often the case ran.
    pub tries: u32,
    /// The finding, once for each try that gave it.
    pub repeats: Vec<Finding>,
    /// What else failed the same check, in the last try.
    pub others: Vec<Finding>,
    /// Why the check cannot run here, if it cannot.
    pub skipped: Option<String>,
    /// Each part whose version differs: its name, what the report says, and what is here.
    pub changes: Vec<[String; 3]>,
}

impl Replay {
    /// Whether it happened in some tries and not in others.
    pub fn is_flaky(&self) -> bool {
        (1..self.tries as usize).contains(&self.repeats.len())
    }
}

impl Report {
    /// Runs its case `tries` times with the emitters of `pipeline`, whatever emitters it names.
    pub fn replay(&self, pipeline: &mut Pipeline, tries: u32) -> Result<Replay, Error> {
        let (subject, finding) = (self.subject()?, self.finding());
        let (identity, known) = (Identity::of(&finding, &subject), self.known_findings()?);
        let (mut repeats, mut others, mut skipped) = (Vec::new(), Vec::new(), None);
        for _ in 0..tries {
            let verdict = pipeline
                .recheck(&subject, &finding, Depth::Full)
                .map_err(|error| Error::damaged(&self.case_path(), error))?;
            skipped = skipped.or(verdict.why_skipped(|_| true));
            others = verdict.findings;
            let same =
                others.extract_if(.., |found| Identity::of(found, &subject).is_like(&identity));
            repeats.extend(same.last());
        }
        others.retain(|other| {
            other.relation() != Relation::Fix
                && !(other.is_harmless() && known.matching(other, &subject, false).is_some())
        });
        let skipped = skipped.filter(|_| repeats.is_empty());
        Ok(Replay { tries, repeats, others, skipped, changes: self.changes(pipeline) })
    }

    /// Each part whose version differs between the report and `pipeline`.
    pub fn changes(&self, pipeline: &Pipeline) -> Vec<[String; 3]> {
        let here = Setup::of(pipeline);
        let here: BTreeMap<&str, &str> = here.parts().collect();
        let changed = |(part, then)| {
            let now = *here.get(part).filter(|&&now| now != then)?;
            Some([part, then, now].map(str::to_owned))
        };
        self.record.setup.parts().filter_map(changed).collect()
    }

    /// Notes in the report that its finding comes and goes.
    pub fn mark_flaky(&self) -> Result<(), Error> {
        let store = self.store();
        let writer = store.lock()?;
        let mut report = Self::read(&self.folder)?;
        report.record.flaky = true;
        let readme = report.readme(self.known_findings()?.get(self.signature()));
        writer.put_file(&self.folder.join(README), readme.as_bytes())?;
        writer.update(report, std::iter::empty())
    }
}
