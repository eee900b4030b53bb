//! Whether a known finding still happens.

use naga_parity_pipeline::{Check, Depth, Pipeline, Settings, Subject, stored};

use super::{Known, Reproducer};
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

impl Known {
    /// Judges its reproducer with the emitters and tools of `settings`.
    pub fn verify(&self, settings: &Settings) -> Verification {
        let rule = &self.rule;
        let mut settings = settings.clone();
        let needs_every_route = rule.check.contains(&Check::Reference)
            && rule.route.is_empty()
            && rule.target.iter().all(|target| settings.targets.contains(target));
        if !rule.check.is_empty() && !needs_every_route {
            settings.checks = rule.check.iter().chain(&rule.route).copied().collect();
        }
        let mut pipeline = Pipeline::new(settings);
        let judged = self.subject(&mut pipeline).and_then(|subject| {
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
