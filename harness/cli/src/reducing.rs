//! Runs the reducer with the pipeline as its predicate.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use naga_parity_pipeline::{Depth, Finding, Pipeline, Subject, Target, reference, validate};
use naga_parity_reduce::Limits;
use naga_parity_triage::{Identity, Reduction};
use naga_smith::Case;

/// Shrinks `subject` while it gives the same finding, until `budget` is spent or the user interrupts.
///
/// The reducer works on the IR, where a shader's text and `expect:` lines do not apply. A finding
/// that needs them, as any in a front end does, keeps its shader whole.
pub fn reduce(
    pipeline: &mut Pipeline,
    subject: &Subject,
    finding: &Finding,
    budget: Duration,
    jobs: usize,
    progress: &ProgressBar,
) -> Reduction {
    let identity = Identity::of(finding, subject);
    let must_stay_sound = runs_code(finding) && is_sound(&subject.case, finding.target);
    let mut spares: Vec<_> =
        (1..jobs).map(|_| Pipeline::new(pipeline.settings().clone())).collect();
    let pipelines: Vec<_> = [pipeline].into_iter().chain(&mut spares).map(Mutex::new).collect();

    let still_fails = |case: &Case, job: usize| {
        if must_stay_sound && !is_sound(case, finding.target) {
            return false;
        }
        let subject = Subject::from(case.clone());
        let mut pipeline = pipelines[job].lock().unwrap_or_else(PoisonError::into_inner);
        let findings = pipeline.recheck(&subject, finding, Depth::Full).unwrap_or_default();
        findings.iter().any(|found| Identity::of(found, &subject) == identity)
    };
    if !still_fails(&subject.case, 0) {
        return Reduction { subject: subject.clone(), minimal: subject.source.is_some() };
    }
    shrink(&subject.case, budget, pipelines.len(), progress, still_fails)
}

/// Shrinks `case` while `still_fails` holds. That gets the number of the job that asks.
pub fn shrink(
    case: &Case,
    budget: Duration,
    jobs: usize,
    progress: &ProgressBar,
    still_fails: impl Fn(&Case, usize) -> bool + Sync,
) -> Reduction {
    let deadline = Instant::now().checked_add(budget);
    let limits = Limits { deadline, jobs, interrupt: Some(crate::interrupt::flag()) };
    let reduced = naga_parity_reduce::reduce(case.clone(), limits, still_fails, |_, step| {
        progress
            .set_message(format!("size {} after {} tries ({})", step.size, step.tests, step.pass));
    });
    Reduction { subject: reduced.case.into(), minimal: reduced.finished }
}

fn runs_code(finding: &Finding) -> bool {
    finding.kind == naga_parity_pipeline::Kind::Mismatch
        || finding.check.name().starts_with("exec-")
}

/// Whether the case ends with no race or undefined behaviour, either of which would explain any
/// result.
fn is_sound(case: &Case, target: Target) -> bool {
    let target = Some(target).filter(|target| Target::EMITTED.contains(target));
    let expected =
        validate(&case.module).ok().map(|info| reference::interpret(case, &info, target));
    matches!(expected, Some(Ok(expected)) if expected.hazards().is_empty())
}
