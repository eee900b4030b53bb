//! Gathers the passes, skips and faults of one check into its outcome.

use std::collections::BTreeSet;

use naga_parity_emitters::Refusal;

use crate::blame::{Cause, Votes, blame, relate};
use crate::finding::is_harmless;
use crate::{Check, Detail, Evidence, Finding, Kind, Relation, Status, Target, ValueDifference};

/// What went wrong for one side.
#[derive(Clone, Debug)]
pub struct Fault {
    pub kind: Kind,
    pub cause: Cause,
    pub message: String,
    pub detail: Detail,
    pub detour: Option<&'static str>,
    pub values: Vec<ValueDifference>,
    /// A text for the report, under its name.
    pub log: Option<(String, String)>,
}

impl Fault {
    /// A fault of naga's.
    pub fn new(kind: Kind, message: impl Into<String>) -> Self {
        let (message, values) = (message.into(), Vec::new());
        let (detail, detour, log) = Default::default();
        Self { kind, cause: Cause::Naga, message, detail, detour, values, log }
    }

    /// A result in which these values are wrong, unless there are none.
    pub fn mismatch(values: Vec<ValueDifference>, cause: Cause) -> Option<Self> {
        let message = values.first()?.to_string();
        Some(Self { values, cause, ..Self::new(Kind::Mismatch, message) })
    }

    /// Names a fault that the check went on past. Such a one is compared only with its like.
    fn place(&self) -> Option<&'static str> {
        self.detour.or(is_harmless(&self.message).then_some("harmless"))
    }

    /// Whether two faults differ in their numbers at most: ids, lines and the suffixes of names.
    pub fn is_like(&self, other: &Self) -> bool {
        self.kind == other.kind && alike(&self.message, &other.message)
    }
}

impl From<&Refusal> for Fault {
    fn from(refusal: &Refusal) -> Self {
        let (kind, detail) = match refusal {
            Refusal::Panic(panic) => (Kind::Panic, Detail::Panic(panic.clone())),
            Refusal::Crash(_) => (Kind::Crash, Detail::None),
            Refusal::Timeout(_) => (Kind::Timeout, Detail::None),
            Refusal::Error(_) | Refusal::Lacks(_) => (Kind::EmitError, Detail::None),
        };
        Self { detail, ..Self::new(kind, refusal.to_string()) }
    }
}

pub fn alike(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|text| text.bytes().filter(|byte| !byte.is_ascii_digit()));
    a.eq(b)
}

/// The cause of a fault that no other toolchain has been asked about.
pub const UNVOTED: Cause = Cause::Open(Votes { right: 0, repeated: 0 });

/// One check on one target and tool, gathered over the units of a case.
pub struct CheckRecord {
    pub check: Check,
    pub target: Target,
    pub tool: Option<String>,
    pub findings: Vec<Finding>,
    ran: bool,
    skipped: Option<String>,
}

impl CheckRecord {
    pub fn new(check: Check, target: impl Into<Target>) -> Self {
        let (tool, findings, ran, skipped) = Default::default();
        Self { check, target: target.into(), tool, findings, ran, skipped }
    }

    /// An empty record of `check`, for the same target and tool.
    pub fn beside(&self, check: Check) -> Self {
        Self { tool: self.tool.clone(), ..Self::new(check, self.target) }
    }

    pub fn pass(&mut self) {
        self.ran = true;
    }

    /// A check with a part that did not run has not passed.
    pub fn skip(&mut self, reason: impl Into<String>) {
        self.skipped.get_or_insert_with(|| reason.into());
    }

    /// Adds what comes of comparing the sides' faults, and gives the findings that are new.
    pub fn compare(&mut self, baseline: Option<&[Fault]>, candidate: &[Fault]) -> &mut [Finding] {
        let before = self.findings.len();
        let (all, mut seen) =
            (candidate.iter().chain(baseline.into_iter().flatten()), BTreeSet::new());
        for place in all.map(Fault::place).filter(|&place| seen.insert(place)) {
            // A side that a fault has stopped may have any other behind that one.
            let at = |side: &[Fault]| {
                let own: Vec<_> = side.iter().filter(|it| it.place() == place).cloned().collect();
                let stopped = place.is_some() && side.iter().any(|it| it.place().is_none());
                (!own.is_empty() || !stopped).then_some(own)
            };
            let (theirs, Some(own)) = (baseline.and_then(at), at(candidate)) else { continue };
            for (relation, fault) in relate(theirs.as_deref(), &own, Fault::is_like) {
                // A panic is known by its line, which any change to that file moves.
                let unmoved =
                    theirs.iter().flatten().find(|it| it.kind == Kind::Panic && it.is_like(fault));
                let unmoved = unmoved.filter(|_| relation == Relation::Shared);
                let found = self.add(relation, unmoved.unwrap_or(fault).clone());
                if let Some(found) = found.filter(|_| relation == Relation::Different) {
                    found.despite_fixes = own.iter().any(|it| it.is_like(fault));
                    let other = if found.despite_fixes { baseline } else { Some(candidate) };
                    found.other_side_stopped = other.is_some_and(|side| {
                        side.iter().any(|it| it.place().is_none() && it.kind != Kind::Mismatch)
                    });
                }
            }
        }
        &mut self.findings[before..]
    }

    /// Adds a finding and returns it, unless an earlier unit gave the same one.
    pub fn add(&mut self, relation: Relation, fault: Fault) -> Option<&mut Finding> {
        let Fault { kind, cause, message, detail, detour, values, log } = fault;
        let same = |found: &Finding| {
            (found.kind, found.relation()) == (kind, relation) && alike(&found.message, &message)
        };
        if self.findings.iter().any(same) {
            return None;
        }
        self.findings.push(Finding {
            check: self.check,
            kind,
            target: self.target,
            blame: blame(relation, cause),
            sides_differ: relation == Relation::Different,
            other_side_stopped: false,
            // `conclude` takes this back if the candidate lacks the fixes.
            despite_fixes: true,
            message,
            tool: self.tool.clone(),
            route: None,
            values,
            detail,
            detour: detour.map(str::to_owned),
            evidence: Evidence { logs: Vec::from_iter(log), ..Evidence::default() },
        });
        self.findings.last_mut()
    }

    /// How it went for the candidate, which a fault of the baseline alone does not fail.
    pub fn status(&self) -> Status {
        match &self.skipped {
            _ if self.findings.iter().any(|it| it.relation() != Relation::Fix) => Status::Failed,
            Some(reason) => Status::Skipped(reason.clone()),
            None if self.ran => Status::Passed,
            None => Status::Skipped("nothing was emitted".into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_result_says_whether_the_other_side_had_one() {
        let wrong = [Fault::new(Kind::Mismatch, "a")];
        for (kind, stopped) in [(Kind::Invalid, true), (Kind::Mismatch, false)] {
            let mut record = CheckRecord::new(Check::Roundtrip, Target::Ir);
            let found = record.compare(Some(&[Fault::new(kind, "b")]), &wrong);
            assert_eq!((&*found[0].message, found[0].other_side_stopped), ("a", stopped));
        }
    }

    #[test]
    fn a_panic_of_both_sides_has_the_line_of_the_baseline() {
        let at = |line| [Fault::new(Kind::Panic, format!("src/writer.rs:{line}: not implemented"))];
        let mut record = CheckRecord::new(Check::Emit, Target::Ir);
        let [found] = record.compare(Some(&at(3349)), &at(3342)) else { panic!("one finding") };
        assert_eq!(found.blame, crate::Blame::Both);
        assert_eq!(found.message, "src/writer.rs:3349: not implemented");
    }

    #[test]
    fn of_two_different_faults_only_the_candidates_outlasts_its_fixes() {
        let [old, new] = ["old", "new"].map(|message| [Fault::new(Kind::Invalid, message)]);
        let mut record = CheckRecord::new(Check::Dxc, Target::Ir);
        let found = record.compare(Some(&old), &new).iter();
        let found = Vec::from_iter(found.map(|it| (&*it.message, it.despite_fixes)));
        assert_eq!(found, [("new", true), ("old", false)]);
    }

    #[test]
    fn a_fault_that_the_check_went_past_does_not_excuse_one_that_stops_it() {
        let stopping = || vec![Fault::new(Kind::Invalid, "no such id")];
        let harmless = Fault::new(Kind::Invalid, "[VUID-StandaloneSpirv-None-10684]");
        let behind_detour =
            Fault { detour: Some("signs"), ..Fault::new(Kind::Invalid, "bad sign") };
        for passed in [harmless, behind_detour] {
            let relations = |baseline: &[Fault], candidate: &[Fault]| {
                let mut record = CheckRecord::new(Check::SpirvVal, Target::Ir);
                Vec::from_iter(
                    record.compare(Some(baseline), candidate).iter().map(Finding::relation),
                )
            };
            let passed = [passed];
            assert_eq!(relations(&passed, &stopping()), [Relation::Regression]);
            assert_eq!(relations(&stopping(), &passed), [Relation::Different, Relation::Fix]);
        }
    }
}
