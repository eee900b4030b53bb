//! Whether a known finding still happens.

use std::collections::{BTreeMap, BTreeSet};

use naga_parity_pipeline::{Check, Depth, Pipeline, Settings, Subject, Target, stored};

use super::{Known, Reproducer, Rule};
use crate::replay::skip_reason;

/// What the reproducer of a known finding does today.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verification {
    /// It still gives the finding.
    Reproduces,
    /// Its checks ran, and it no longer does.
    Fixed,
    /// This machine cannot tell, for this reason.
    Skipped(String),
    /// The known finding itself needs mending, for this reason.
    Broken(String),
}

/// Runs the reproducers of known findings.
pub struct Verifier {
    settings: Settings,
    /// Findings of the same checks share workers, some of which take seconds to start.
    pipelines: BTreeMap<BTreeSet<Check>, Pipeline>,
}

impl Verifier {
    /// It will use the emitters and tools of `settings`.
    pub fn new(settings: Settings) -> Self {
        Self { settings, pipelines: BTreeMap::new() }
    }

    /// Judges the reproducer of `known` by the checks that it names.
    pub fn verify(&mut self, known: &Known) -> Verification {
        let Rule { check, route, target, .. } = &known.rule;
        let mut settings = self.settings.clone();
        let needs_every_route = check.contains(&Check::Reference)
            && route.is_empty()
            && target.iter().all(|target| Target::EMITTED.contains(target));
        if !check.is_empty() && !needs_every_route {
            settings.checks = check.iter().chain(route).copied().collect();
        }
        let pipeline = self.pipelines.entry(settings.checks.clone());
        known.verify(pipeline.or_insert_with(|| Pipeline::new(settings)))
    }
}

impl Known {
    fn verify(&self, pipeline: &mut Pipeline) -> Verification {
        let rule = &self.rule;
        let judged = self.subject(pipeline).and_then(|subject| {
            let verdict = pipeline.judge(&subject, Depth::Explain).map_err(|e| e.to_string())?;
            Ok((subject, verdict))
        });
        let (subject, verdict) = match judged {
            Ok(judged) => judged,
            Err(problem) => return Verification::Broken(problem),
        };

        let mut found =
            verdict.findings.iter().filter(|f| self.matches(f, &subject, true)).peekable();
        if found.peek().is_some() {
            return match found.any(|finding| rule.fits_contents(finding, &subject)) {
                true => Verification::Reproduces,
                false => {
                    Verification::Broken("`holds` or `output` misses its own reproducer".into())
                }
            };
        }
        let outcomes = verdict.outcomes.iter().filter(|outcome| rule.is_about(outcome));
        skip_reason(outcomes).map_or(Verification::Fixed, Verification::Skipped)
    }

    fn subject(&self, pipeline: &mut Pipeline) -> Result<Subject, String> {
        match &self.reproducer {
            Some(Reproducer::Source(source)) => {
                pipeline.parse(source.clone()).map_err(|error| error.to_string())
            }
            Some(Reproducer::Stored { text, .. }) => {
                stored::from_str(text).map_err(|error| error.to_string())
            }
            None => Err("it has no reproducer, such as case.wgsl".to_owned()),
        }
    }
}
