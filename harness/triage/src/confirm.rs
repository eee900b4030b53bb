//! Reduces a finding's case, and confirms that it still fails.

use std::borrow::Cow;

use naga_parity_load::{Language, Source, Subject, wgsl_view};
use naga_parity_pipeline::{Blame, Depth, Finding, Pipeline};

use crate::Identity;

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

/// A finding after its case has been reduced, and judged once more.
pub(crate) struct Confirmation<'a> {
    pub(crate) subject: Cow<'a, Subject>,
    /// What `subject` gives, with all its evidence.
    pub(crate) finding: Finding,
    /// The shader that a person wrote, and its finding, where `subject` was reduced from it.
    pub(crate) authored: Option<(&'a Subject, Finding)>,
    pub(crate) reduced: bool,
    pub(crate) flaky: bool,
}

impl<'a> Confirmation<'a> {
    pub(crate) fn new(
        pipeline: &mut Pipeline,
        subject: &'a Subject,
        finding: &Finding,
        reduce: Option<Reduce<'_>>,
    ) -> Self {
        let identity = Identity::of(finding, subject);
        if let Some(reduction) = reduce.map(|reduce| reduce(pipeline, subject, finding)) {
            let Reduction { subject: smaller, minimal } = reduction;
            if let Some(mut found) = confirm(pipeline, &smaller, finding, &identity, Depth::Explain)
            {
                // The author's `expect` lines may have decided it, and a reduced case has none.
                if (finding.blame, found.blame) == (Blame::Both, Blame::Undecided)
                    && !subject.expected.is_empty()
                {
                    found.blame = Blame::Both;
                }
                let authored = (subject.source.is_some() && smaller.source != subject.source)
                    .then(|| (subject, finding.clone()));
                let subject = Cow::Owned(smaller);
                return Self { subject, finding: found, authored, reduced: minimal, flaky: false };
            }
        }
        let again = confirm(pipeline, subject, finding, &identity, Depth::Explain);
        // A reduced case that no longer fails says nothing of the case that it came from.
        let flaky = again.is_none();
        let finding = again.unwrap_or_else(|| finding.clone());
        Self { subject: Cow::Borrowed(subject), finding, authored: None, reduced: false, flaky }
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
    let identity = Identity::of(finding, subject);
    confirm(pipeline, &parsed, finding, &identity, Depth::Full).map(|_| parsed)
}

/// Repeats the check of `finding` on `subject`, and gives what it finds of that bug.
pub(crate) fn confirm(
    pipeline: &mut Pipeline,
    subject: &Subject,
    finding: &Finding,
    identity: &Identity,
    depth: Depth,
) -> Option<Finding> {
    let findings = pipeline.recheck(subject, finding, depth).ok()?.findings;
    findings.into_iter().find(|found| identity.is_like(&Identity::of(found, subject)))
}
