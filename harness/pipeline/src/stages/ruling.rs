//! Gathers the passes, skips and findings of one check into its outcome.

use crate::blame::{Seen, blame};
use crate::{Check, Evidence, Finding, Kind, Outcome, Status, Target};

/// One check on one target and tool, gathered over the units of a case.
pub struct Ruling {
    pub check: Check,
    pub target: Target,
    pub tool: Option<String>,
    findings: Vec<Finding>,
    ran: bool,
    failed: bool,
    skipped: Option<String>,
}

impl Ruling {
    pub fn new(check: Check, target: Target) -> Self {
        Self {
            check,
            target,
            tool: None,
            findings: Vec::new(),
            ran: false,
            failed: false,
            skipped: None,
        }
    }

    pub fn pass(&mut self) {
        self.ran = true;
    }

    /// A ruling with a part that did not run is not a pass.
    pub fn skip(&mut self, reason: impl Into<String>) {
        self.skipped.get_or_insert_with(|| reason.into());
    }

    /// Adds a finding and returns it, unless an earlier unit gave the same one.
    pub fn fail(
        &mut self,
        kind: Kind,
        seen: Seen,
        message: impl Into<String>,
    ) -> Option<&mut Finding> {
        let (blame, message) = (blame(seen), message.into());
        let same = |found: &Finding| {
            found.kind == kind && found.blame == blame && alike(&found.message, &message)
        };
        if self.findings.iter().any(same) {
            return None;
        }
        let Self { check, target, .. } = *self;
        let tool = self.tool.clone();
        self.findings.push(Finding {
            check,
            kind,
            target,
            blame,
            message,
            tool,
            route: None,
            evidence: Evidence::default(),
        });
        self.findings.last_mut()
    }

    /// Fails for a fault whose finding another check has made.
    pub fn fail_silently(&mut self) {
        self.failed = true;
    }

    /// Takes over the findings of another ruling, but not its pass or its skip.
    pub fn absorb(&mut self, other: Self) {
        self.adopt(other.findings);
    }

    pub fn adopt(&mut self, findings: impl IntoIterator<Item = Finding>) {
        self.findings.extend(findings);
    }

    pub fn close(self) -> (Outcome, Vec<Finding>) {
        let Self { check, target, tool, findings, ran, failed, skipped } = self;
        let status = match skipped {
            _ if failed || !findings.is_empty() => Status::Failed,
            Some(reason) => Status::Skipped(reason),
            None if ran => Status::Passed,
            None => Status::Skipped("nothing was emitted".into()),
        };
        (Outcome { check, target, tool, status }, findings)
    }
}

/// Whether two messages differ in their numbers at most: ids, lines and the suffixes of names.
pub fn alike(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|text| text.bytes().filter(|byte| !byte.is_ascii_digit()));
    a.eq(b)
}
