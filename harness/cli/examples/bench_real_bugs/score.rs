//! Decides whether a reduced case is one of the listed bugs.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use naga_parity_emitters::{RELEASES, Side, Spec};
use naga_parity_load::Subject;
use naga_parity_pipeline::{Depth, Finding, Pipeline, Settings};

use crate::mechanisms::Shown;
use crate::rows::Row;
use crate::search::Reduced;

pub enum Score {
    /// It does not have the bug's symptom.
    Other,
    /// It has the symptom, and does not count for this reason.
    Near(String),
    Found,
}

/// The releases in which a case has a bug's symptom.
#[derive(Clone, PartialEq)]
pub struct Profile(Vec<&'static str>);

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "fails in [{}]", self.0.join(", "))
    }
}

pub struct Scorer {
    pipeline: Pipeline,
    emitters: BTreeMap<&'static str, Side>,
    of_reproducers: BTreeMap<&'static str, Profile>,
}

impl Scorer {
    /// Builds every release.
    pub fn new(settings: &Settings) -> Result<Self> {
        let mut emitters = BTreeMap::new();
        for release in RELEASES {
            emitters.insert(
                release,
                Side::new(
                    &Spec::Release(release.into()),
                    &settings.worker_program,
                    settings.time_limit,
                )?,
            );
        }
        let pipeline = Pipeline::new(settings.clone());
        Ok(Self { pipeline, emitters, of_reproducers: BTreeMap::new() })
    }

    fn pipeline_of(&mut self, release: &str) -> &mut Pipeline {
        self.pipeline.set_sides(&self.emitters[release], &self.emitters[release]);
        &mut self.pipeline
    }

    pub fn score(&mut self, row: &Row, release: &str, reduced: &Reduced) -> Result<Score> {
        let Reduced { reduction, finding, .. } = reduced;
        if !row.has_symptom(finding) {
            return Ok(Score::Other);
        }
        if !reduction.minimal || reduction.subject.source.is_some() {
            return Ok(Score::Near("the reduction did not end".into()));
        }
        let Some(again) = self.repeat(row, release, &reduction.subject, finding)? else {
            return Ok(Score::Near("the symptom did not come again".into()));
        };
        if !(row.mechanism)(&Shown { case: &reduction.subject.case, finding: &again }) {
            return Ok(Score::Near("the mechanism is another".into()));
        }
        let profile = self.profile(row, &reduction.subject, finding)?;
        let same = profile == self.profile_of_reproducer(row)?;
        Ok(if same { Score::Found } else { Score::Near(format!("it {profile}")) })
    }

    pub fn profile_of_reproducer(&mut self, row: &Row) -> Result<Profile> {
        if let Some(profile) = self.of_reproducers.get(row.file) {
            return Ok(profile.clone());
        }
        let mut listed = RELEASES.into_iter().filter(|release| row.is_in(release));
        let first = listed.next().context("the bug is in no release")?;
        let pipeline = self.pipeline_of(first);
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../corpus/regressions");
        let subject = pipeline.load(&folder.join(row.file)).context(row.file)?;
        let findings = pipeline.judge(&subject, Depth::Explain)?.findings;
        let finding = findings.iter().find(|finding| row.has_symptom(finding));
        let finding = finding.with_context(|| {
            format!(
                "{} passes in {first}: `naga-parity doctor` says if a tool is missing",
                row.file
            )
        })?;
        let shown = Shown { case: &subject.case, finding };
        ensure!((row.mechanism)(&shown), "{} fails the test of its own mechanism", row.file);
        let profile = self.profile(row, &subject, finding)?;
        self.of_reproducers.insert(row.file, profile.clone());
        Ok(profile)
    }

    fn profile(&mut self, row: &Row, subject: &Subject, finding: &Finding) -> Result<Profile> {
        let mut failing = Vec::new();
        for release in RELEASES {
            failing.extend(self.repeat(row, release, subject, finding)?.map(|_| release));
        }
        Ok(Profile(failing))
    }

    /// What the check of `finding` shows of the row's symptom in `release`.
    fn repeat(
        &mut self,
        row: &Row,
        release: &str,
        subject: &Subject,
        finding: &Finding,
    ) -> Result<Option<Finding>> {
        let findings =
            self.pipeline_of(release).recheck(subject, finding, Depth::Explain)?.findings;
        Ok(findings.into_iter().find(|found| row.has_symptom(found)))
    }
}
