//! One case on its way through the stages: what they share, and what they have found.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::time::Instant;

use naga::valid::ModuleInfo;

use super::ruling::Ruling;
use crate::reference::{self, Expected, NoReference};
use crate::tiers::{Ledger, Ticket, is_slow};
use crate::tools::Toolbox;
use crate::{Blame, Check, Depth, Finding, Settings, Subject, Target, Verdict};

/// What to run on a case.
#[derive(Clone, Copy)]
pub struct Selection<'a> {
    pub checks: &'a BTreeSet<Check>,
    pub targets: &'a [Target],
    pub adapters: &'a [String],
    pub depth: Depth,
}

/// What outlives a case.
pub struct Bench<'a> {
    pub settings: &'a Settings,
    pub tools: &'a mut Toolbox,
    pub ledger: &'a mut Ledger,
}

/// What the interpreter expects, or the reason to skip whatever needs that.
pub type Reference = Result<Rc<Expected>, String>;

pub struct Trial<'a> {
    pub subject: &'a Subject,
    pub info: &'a ModuleInfo,
    pub selection: Selection<'a>,
    pub bench: Bench<'a>,
    pub ticket: Ticket,
    pub verdict: Verdict,
    /// The slow checks that the tiers give this case, even if the diff clears it.
    sample: Vec<Check>,
    references: BTreeMap<Option<Target>, Reference>,
}

impl<'a> Trial<'a> {
    pub fn new(
        subject: &'a Subject,
        info: &'a ModuleInfo,
        selection: Selection<'a>,
        bench: Bench<'a>,
    ) -> Self {
        let (ticket, verdict, sample, references) = Default::default();
        Self { subject, info, selection, bench, ticket, verdict, sample, references }
    }

    pub fn wants(&self, check: Check) -> bool {
        self.selection.checks.contains(&check)
    }

    pub fn explains(&self) -> bool {
        self.selection.depth == Depth::Explain
    }

    /// Whether the tiers decide how much this case gets. Without the diff, nothing clears a case.
    pub fn is_rationed(&self) -> bool {
        matches!(self.selection.depth, Depth::Tiered | Depth::Timed) && self.wants(Check::Diff)
    }

    /// Asks the tiers once, since the answer of those that go by time changes.
    pub fn draw_sample(&mut self) {
        let Selection { checks, depth, .. } = self.selection;
        self.ticket.alone = self.bench.settings.candidate.is(&self.bench.settings.baseline);
        self.sample = self.bench.ledger.sample(checks, depth, self.ticket);
    }

    /// Whether the tiers give `check` to a case that the diff cleared.
    pub fn samples(&self, check: Check) -> bool {
        !self.is_rationed() || !is_slow(check) || self.sample.contains(&check)
    }

    /// Whether the tiers want the overlapping scopes too.
    pub fn writes_every_scope(&self) -> bool {
        let takes_code = |check: &Check| check.route().is_some();
        self.ticket.takes_every_scope() || self.sample.iter().any(takes_code)
    }

    /// Whether a fuzz target has a finding to announce before any slow tool holds it up.
    pub fn is_urgent(&self) -> bool {
        let by_text = |finding: &Finding| {
            matches!(finding.check, Check::Emit | Check::Diff) && finding.blame == Blame::Candidate
        };
        self.selection.depth == Depth::Timed && self.verdict.findings.iter().any(by_text)
    }

    pub fn timed<T>(&mut self, check: Check, stage: impl FnOnce(&mut Self) -> T) -> T {
        let start = Instant::now();
        let result = stage(self);
        self.bench.ledger.charge(check, start.elapsed());
        result
    }

    /// Records a ruling, if its check was selected.
    pub fn conclude(&mut self, ruling: Ruling) {
        if self.wants(ruling.check) {
            let (outcome, findings) = ruling.close();
            self.verdict.outcomes.push(outcome);
            self.verdict.findings.extend(findings);
        }
    }

    /// What the interpreter expects of a target's code, or of the IR itself.
    pub fn reference(&mut self, target: Option<Target>) -> Reference {
        if let Some(known) = self.references.get(&target) {
            return known.clone();
        }
        let own = target.map(|_| self.reference(None));
        let serves_all = |own: &Reference| own.as_ref().is_ok_and(|own| !own.depends_on_target());
        let reference = own.filter(serves_all).unwrap_or_else(|| {
            reference::interpret(&self.subject.case, self.info, target)
                .map(Rc::new)
                .map_err(|why| no_reference(&why))
        });
        if let (None, Ok(expected)) = (target, &reference) {
            (self.verdict.words, self.verdict.unspecified_words) = expected.words();
            self.verdict.hazards = expected.hazards();
        }
        self.references.insert(target, reference.clone());
        reference
    }

    pub fn finish(self) -> Verdict {
        self.verdict
    }
}

/// Why a case has no reference, in words that hold nothing of the case.
pub fn no_reference(why: &NoReference) -> String {
    match why {
        NoReference::OutOfFuel => "the case does not end on the interpreter's fuel".into(),
        NoReference::Unsupported(what) => format!("the interpreter lacks {what}"),
        NoReference::Malformed(_) => "the inputs do not fit the module".into(),
    }
}

pub const NOT_SAMPLED: &str = "not in this tier's sample";
pub const NO_DISPATCH: &str = "the case is not meant for execution";
