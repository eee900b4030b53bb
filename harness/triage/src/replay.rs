//! Whether the finding of a report still happens.

use std::collections::BTreeMap;

use naga_parity_pipeline::{Depth, Finding, Outcome, Pipeline, Status, Subject};

use crate::report::{README, Setup};
use crate::signature::Family;
use crate::{Error, Report};

/// What came of running a report's case again.
#[derive(Clone, Debug)]
pub struct Replay {
    /// How often the case ran.
    pub tries: u32,
    /// The finding, once for each try that gave it.
    pub repeats: Vec<Finding>,
    /// What the same check found instead, in the last try.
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
        let family = Family::of(&finding, &subject);
        let (mut repeats, mut others) = (Vec::new(), Vec::new());
        for _ in 0..tries {
            others = pipeline
                .recheck(&subject, &finding, Depth::Full)
                .map_err(|error| Error::damaged(&self.case_path(), error))?;
            let same = others.extract_if(.., |found| Family::of(found, &subject).is_like(&family));
            repeats.extend(same.last());
        }
        let ran = !repeats.is_empty() || !others.is_empty();
        let skipped = if ran { None } else { why_skipped(pipeline, &subject, &finding) };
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

/// An empty recheck is a pass only if the check ran, which takes a verdict to know.
fn why_skipped(pipeline: &Pipeline, subject: &Subject, finding: &Finding) -> Option<String> {
    let mut settings = pipeline.settings().clone();
    settings.checks = [finding.check].into_iter().chain(finding.route).collect();
    let verdict = Pipeline::new(settings).judge(subject, Depth::Full).ok()?;
    let check = finding.route.unwrap_or(finding.check);
    let of_check = verdict.outcomes.iter().filter(|outcome| outcome.check == check);
    let has_target = of_check.clone().any(|outcome| outcome.target == finding.target);
    skip_reason(of_check.filter(|outcome| !has_target || outcome.target == finding.target))
}

/// Why none of `outcomes` ran, if none did.
pub(crate) fn skip_reason<'a>(outcomes: impl Iterator<Item = &'a Outcome>) -> Option<String> {
    let mut reason = "nothing here runs its check".to_owned();
    for outcome in outcomes {
        match &outcome.status {
            Status::Skipped(why) => reason = format!("{}: {why}", outcome.check),
            Status::Passed | Status::Failed => return None,
        }
    }
    Some(reason)
}
