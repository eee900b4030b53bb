//! One case on its way through the stages: what they share, and what they have found.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use naga::valid::ModuleInfo;
use naga_parity_emitters::BackEnd;
use naga_parity_load::Subject;
use naga_parity_protocol::Tool;

use super::record::CheckRecord;
use crate::plan::{Budget, Plan};
use crate::reference::{self, Expected, Promise};
use crate::tools::Toolbox;
use crate::{Check, Depth, Finding, Outcome, Relation, Settings, ToolId, Verdict};

pub const NOT_SAMPLED: &str = "not in this tier's sample";
pub const NO_DISPATCH: &str = "the case is not meant for execution";
pub const NOTHING_SPECIFIED: &str = "no word of the result is specified";

/// What is asked of a case.
#[derive(Clone, Copy)]
pub struct Selection<'a> {
    pub checks: &'a BTreeSet<Check>,
    pub back_ends: &'a [BackEnd],
    pub adapters: &'a [String],
    pub depth: Depth,
}

/// What the interpreter expects, or the reason to skip whatever needs that.
pub type Reference = Result<Rc<Expected>, String>;

pub struct CaseRun<'a> {
    pub subject: &'a Subject,
    pub info: &'a ModuleInfo,
    pub selection: Selection<'a>,
    pub settings: &'a Settings,
    pub tools: &'a mut Toolbox,
    pub budget: &'a mut Budget,
    pub plan: Plan,
    pub verdict: Verdict,
    pub references: BTreeMap<Option<BackEnd>, Reference>,
}

impl CaseRun<'_> {
    pub fn wants(&self, check: Check) -> bool {
        self.selection.checks.contains(&check)
    }

    pub fn explains(&self) -> bool {
        self.selection.depth == Depth::Explain
    }

    /// Starts the tool of a planned check, or skips its record.
    pub fn open(&mut self, record: &mut CheckRecord, id: &ToolId) -> Option<Arc<Tool>> {
        let planned = self.plan.checks.contains(&id.check);
        // Starting a tool takes seconds, so it waits for its first case.
        match if planned { Some(self.tools.open(id)) } else { self.tools.opened(id) } {
            Some(Ok(tool)) if planned => {
                record.tool = Some(tool.name.clone());
                return Some(tool);
            }
            Some(Err(reason)) => record.skip(reason),
            Some(Ok(_)) | None => record.skip(NOT_SAMPLED),
        }
        None
    }

    pub fn timed<T>(&mut self, check: Check, stage: impl FnOnce(&mut Self) -> T) -> T {
        let start = Instant::now();
        let result = stage(self);
        *self.budget.spent.entry(check).or_default() += start.elapsed();
        result
    }

    /// Adds a record to the verdict, if its check was selected.
    pub fn conclude(&mut self, mut record: CheckRecord) {
        if !self.wants(record.check) {
            return;
        }
        let is_shared = |finding: &Finding| finding.relation() == Relation::Shared;
        if !self.plan.judges_shared && record.findings.iter().any(is_shared) {
            record.findings.retain(|finding| !is_shared(finding));
            record.skip("both sides fail alike, in a case that is only compared");
        }
        let (status, first) = (record.status(), self.verdict.findings.len());
        let CheckRecord { check, target, tool, findings, .. } = record;
        let has_fixes = self.settings.candidate.has_fixes();
        let settle = |it: Finding| Finding { despite_fixes: it.despite_fixes && has_fixes, ..it };
        self.verdict.findings.extend(findings.into_iter().map(settle));
        let findings = first..self.verdict.findings.len();
        self.verdict.outcomes.push(Outcome { check, target, tool, status, findings });
    }

    /// What the interpreter expects of a back end's code, or of the IR itself.
    pub fn reference(&mut self, back_end: Option<BackEnd>) -> Reference {
        if let Some(known) = self.references.get(&back_end) {
            return known.clone();
        }
        let own = back_end.map(|_| self.reference(None));
        // GLSL leaves open what needs no check elsewhere.
        let serves_all = |own: &Reference| {
            back_end != Some(BackEnd::Glsl)
                && own.as_ref().is_ok_and(|own| !own.depends_on_target())
        };
        let promise = match back_end {
            Some(BackEnd::Glsl) if self.settings.have_fixes() => Promise::GuardedGlsl,
            other => other.into(),
        };
        let reference = own.filter(serves_all).unwrap_or_else(|| {
            reference::interpret(&self.subject.case, self.info, promise)
                .map(Rc::new)
                .map_err(|why| why.skip_reason())
        });
        if let (None, Ok(expected)) = (back_end, &reference) {
            (self.verdict.words, self.verdict.unspecified_words) = expected.words();
            self.verdict.hazards = expected.hazards();
        }
        self.references.insert(back_end, reference.clone());
        reference
    }
}
