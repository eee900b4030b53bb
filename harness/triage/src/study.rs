//! Reduces a finding's case, and confirms that it still fails.

use std::borrow::Cow;

use naga_parity_pipeline::{Depth, Finding, Language, Pipeline, Source, Subject, wgsl_view};

use crate::signature::Family;

/// What a reducer made of a case.
#[derive(Clone, Debug)]
pub struct Reduction {
    /// The smallest case found.
    pub subject: Subject,
    /// It ended because nothing more could go, and not for want of time.
    pub minimal: bool,
}

/// Shrinks a case while it gives the same finding. The caller supplies it, so that a fuzz target
/// does not link it.
pub type Reduce<'a> = &'a dyn Fn(&mut Pipeline, &Subject, &Finding) -> Reduction;

/// A finding, looked into.
pub(crate) struct Study<'a> {
    pub(crate) subject: Cow<'a, Subject>,
    /// What `subject` gives, with all its evidence.
    pub(crate) finding: Finding,
    pub(crate) reduced: bool,
    pub(crate) flaky: bool,
}

impl<'a> Study<'a> {
    pub(crate) fn new(
        pipeline: &mut Pipeline,
        subject: &'a Subject,
        finding: &Finding,
        reduce: Option<Reduce<'_>>,
    ) -> Self {
        let family = Family::of(finding, subject);
        if let Some(reduction) = reduce.map(|reduce| reduce(pipeline, subject, finding)) {
            let Reduction { subject, minimal } = reduction;
            if let Some(finding) = confirm(pipeline, &subject, finding, &family, Depth::Explain) {
                let subject = Cow::Owned(subject);
                return Self { subject, finding, reduced: minimal, flaky: false };
            }
        }
        let again = confirm(pipeline, subject, finding, &family, Depth::Explain);
        // A reducer returns only cases that it saw fail, so that was one miss already.
        let flaky = again.is_none() || reduce.is_some();
        let finding = again.unwrap_or_else(|| finding.clone());
        Self { subject: Cow::Borrowed(subject), finding, reduced: false, flaky }
    }
}

/// `subject` as a shader that gives `finding`: its own source, or WGSL that was parsed back and
/// seen to. `None` if the finding needs the exact IR.
pub fn reproducer(
    pipeline: &mut Pipeline,
    subject: &Subject,
    finding: &Finding,
) -> Option<Subject> {
    if subject.source.is_some() {
        return Some(subject.clone());
    }
    let text = wgsl_view(subject).ok()?;
    let parsed = pipeline.parse(Source { language: Language::Wgsl, text }).ok()?;
    let family = Family::of(finding, subject);
    confirm(pipeline, &parsed, finding, &family, Depth::Full).map(|_| parsed)
}

/// Repeats the check of `finding` on `subject`, and gives what it finds of that family.
pub(crate) fn confirm(
    pipeline: &mut Pipeline,
    subject: &Subject,
    finding: &Finding,
    family: &Family,
    depth: Depth,
) -> Option<Finding> {
    let findings = pipeline.recheck(subject, finding, depth).ok()?;
    findings.into_iter().find(|found| Family::before_vote(found, subject, finding.blame) == *family)
}
