//! Runs the reducer with the pipeline as its predicate.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use naga_case::Case;
use naga_parity_load::{Language, Source, Subject};
use naga_parity_pipeline::{Check, Depth, Finding, Kind, Pipeline, Relation, Target};
use naga_parity_pipeline::{WITNESS, reference, seed_of};
use naga_parity_reduce::Limits;
use naga_parity_support::validate;
use naga_parity_triage::{Identity, Reduction, reproducer};

/// How far back a reduction looks for a case that WGSL can say.
const STEPS_KEPT: usize = 32;

/// How long a reduction may take, and how it runs.
#[derive(Clone, Copy)]
pub struct Effort<'a> {
    deadline: Option<Instant>,
    jobs: usize,
    progress: &'a ProgressBar,
}

impl<'a> Effort<'a> {
    pub fn new(budget: Duration, jobs: usize, progress: &'a ProgressBar) -> Self {
        Self { deadline: Instant::now().checked_add(budget), jobs, progress }
    }

    fn limits(self) -> Limits<'static> {
        Limits {
            deadline: self.deadline,
            jobs: self.jobs,
            interrupt: Some(crate::interrupt::flag()),
        }
    }

    /// Shrinks `case` while `still_fails` holds, which gets the number of the job that asks.
    /// `on_step` sees each smaller case.
    pub fn shrink(
        self,
        case: &Case,
        still_fails: impl Fn(&Case, usize) -> bool + Sync,
        mut on_step: impl FnMut(&Case),
    ) -> Reduction {
        let (limits, progress) = (self.limits(), self.progress);
        let reduced =
            naga_parity_reduce::reduce(case.clone(), limits, still_fails, |case, step| {
                progress.set_message(format!(
                    "size {} after {} tries ({})",
                    step.size, step.tests, step.pass
                ));
                on_step(case);
            });
        Reduction { subject: reduced.case.into(), minimal: reduced.finished }
    }
}

/// Asks whether a case gives one finding, with a pipeline for each job.
struct Predicate<'a> {
    pipelines: Vec<Mutex<&'a mut Pipeline>>,
    finding: &'a Finding,
    identity: Identity,
    must_stay_sound: bool,
    /// The validator that every step must pass.
    guard: Option<Check>,
    /// The seed of the text that gave the finding, which would otherwise change with each step.
    spelling: Option<u32>,
}

impl<'a> Predicate<'a> {
    fn pipeline(&self, job: usize) -> MutexGuard<'_, &'a mut Pipeline> {
        self.pipelines[job].lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn subject(&self, case: &Case) -> Subject {
        Subject { spelling: self.spelling, ..case.clone().into() }
    }

    fn holds(&self, case: &Case, job: usize) -> bool {
        if self.must_stay_sound && !is_sound(case, self.finding.target) {
            return false;
        }
        let subject = self.subject(case);
        let verdict =
            self.pipeline(job).recheck_after(self.guard, &subject, self.finding, Depth::Full);
        let mut findings = verdict.iter().flat_map(|verdict| &verdict.findings);
        findings.any(|found| self.identity.is_kept_by(&Identity::of(found, &subject)))
    }

    fn holds_as_wgsl(&self, case: &Case, job: usize) -> bool {
        reproducer(&mut self.pipeline(job), &self.subject(case), self.finding).is_some()
    }
}

/// Shrinks `subject` while it gives the same finding, until `budget` is spent or the user interrupts.
///
/// A finding that needs its text is reduced as text, if a shorter one is sure to be as wrong.
pub fn reduce(
    pipeline: &mut Pipeline,
    subject: &Subject,
    finding: &Finding,
    budget: Duration,
    jobs: usize,
    progress: &ProgressBar,
) -> Reduction {
    let effort = Effort::new(budget, jobs.max(1), progress);
    let mut reduction = if finding.check == Check::Validity
        && subject.source.is_some()
        && subject.spelling.is_none()
    {
        Reduction { subject: subject.clone(), minimal: true }
    } else {
        reduce_ir(pipeline, subject, finding, effort)
    };
    let identity = Identity::of(finding, subject);
    let shows = |pipeline: &mut Pipeline, subject: &Subject, depth| {
        let findings = pipeline.recheck(subject, finding, depth).ok()?.findings;
        findings.into_iter().find(|found| identity.is_like(&Identity::of(found, subject)))
    };
    let read = |pipeline: &mut Pipeline, source| {
        pipeline
            .parse(source)
            .ok()
            .filter(|subject| shows(pipeline, subject, Depth::Full).is_some())
    };
    // The text that a check wrote makes a better report than the case that it was written from.
    if finding.check.reads_text()
        && finding.kind != Kind::Mismatch
        && let Some(found) = shows(pipeline, &reduction.subject, Depth::Explain)
        && let Some((_, text)) = found.evidence.logs.into_iter().find(|(name, _)| name == WITNESS)
        && let Some(witness) = read(pipeline, Source { language: Language::Wgsl, text })
    {
        reduction.subject = witness;
    }
    if let Some(Source { language, text }) =
        reduction.subject.source.clone().filter(|_| needs_no_author(finding))
    {
        let by_lines = language == Language::Spvasm;
        let (_, minimal) =
            naga_parity_reduce::reduce_text(&text, by_lines, effort.limits(), |text| {
                let Some(smaller) = read(pipeline, Source { language, text: text.into() }) else {
                    return false;
                };
                progress.set_message(format!("{} lines of text", text.lines().count()));
                reduction.subject = smaller;
                true
            });
        reduction.minimal = minimal;
    }
    reduction
}

/// Whether any text that gives the finding shows a fault. A cut may make a valid shader invalid, or
/// make its `expect:` lines wrong, and only the other side could tell.
fn needs_no_author(finding: &Finding) -> bool {
    match finding.kind {
        Kind::Panic | Kind::Crash => !finding.check.executes(),
        Kind::RefusedValid | Kind::AcceptedInvalid => finding.relation() == Relation::Regression,
        Kind::EmitError | Kind::TextDiff | Kind::Invalid | Kind::Mismatch | Kind::Timeout => false,
    }
}

/// On the IR, a shader's text and `expect:` lines do not apply. A finding that needs them keeps both.
fn reduce_ir(
    pipeline: &mut Pipeline,
    subject: &Subject,
    finding: &Finding,
    effort: Effort<'_>,
) -> Reduction {
    let spelling = finding.check.tests_a_front_end().then(|| seed_of(subject));
    let mut reduction = shrink_case(pipeline, subject, finding, spelling, effort);
    if reduction.subject.source.is_none() {
        reduction.subject.spelling = spelling;
    }
    reduction
}

fn shrink_case(
    pipeline: &mut Pipeline,
    subject: &Subject,
    finding: &Finding,
    spelling: Option<u32>,
    effort: Effort<'_>,
) -> Reduction {
    let mut spares: Vec<_> =
        (1..effort.jobs).map(|_| Pipeline::new(pipeline.settings().clone())).collect();
    let mut predicate = Predicate {
        pipelines: [pipeline].into_iter().chain(&mut spares).map(Mutex::new).collect(),
        finding,
        identity: Identity::of(finding, subject),
        must_stay_sound: runs_code(finding) && is_sound(&subject.case, finding.target),
        // A driver may do anything with invalid SPIR-V, and that would be another finding.
        guard: [Some(finding.check), finding.route]
            .contains(&Some(Check::ExecVulkan))
            .then_some(Check::SpirvVal),
        spelling,
    };
    // The case may have run without the validator, and be invalid from the start.
    let holds = predicate.holds(&subject.case, 0)
        || predicate.guard.take().is_some() && predicate.holds(&subject.case, 0);
    if !holds {
        return Reduction { subject: subject.clone(), minimal: subject.source.is_some() };
    }

    let mut steps = VecDeque::from([subject.case.clone()]);
    let keep = |step: &Case| {
        steps.push_front(step.clone());
        steps.truncate(STEPS_KEPT);
    };
    let smallest = effort.shrink(&subject.case, |case, job| predicate.holds(case, job), keep);
    if !smallest.minimal || predicate.holds_as_wgsl(&smallest.subject.case, 0) {
        return smallest;
    }

    // A shader makes a better report than bare IR. Often the last steps lost it, by turning
    // operands into constants that the front end folds. Go on from before them.
    let Some(start) = steps.iter().find(|step| predicate.holds_as_wgsl(step, 0)) else {
        return smallest;
    };
    let holds_both_ways =
        |case: &Case, job| predicate.holds(case, job) && predicate.holds_as_wgsl(case, job);
    let written = effort.shrink(start, holds_both_ways, |_| {});
    let signature = |of: &Reduction| predicate.identity.signature(&of.subject, true);
    if written.minimal && signature(&written) == signature(&smallest) { written } else { smallest }
}

fn runs_code(finding: &Finding) -> bool {
    finding.kind == Kind::Mismatch || finding.check.executes()
}

/// Whether the case ends with no race or undefined behaviour, either of which would explain any
/// result.
fn is_sound(case: &Case, target: Target) -> bool {
    let expected = validate(&case.module)
        .ok()
        .map(|info| reference::interpret(case, &info, target.back_end()));
    matches!(expected, Some(Ok(expected)) if expected.hazards().is_empty())
}
