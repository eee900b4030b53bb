//! The pipeline: takes one case through every stage.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::time::{Duration, Instant};

use naga_parity_emitters::{BackEnd, Probes, Side};
use naga_parity_load::{self as load, LoadError, Open, Source, Subject};

use crate::plan::Budget;
use crate::search::{self, Reach};
use crate::stages::{self, InvalidCase, Selection};
use crate::tools::{Opened, ToolId, Toolbox};
use crate::{Check, Depth, Finding, Kind, Settings, Status, Target, Verdict, adapt};

/// Judges cases, one at a time. It owns its workers, so each thread needs its own.
pub struct Pipeline {
    settings: Settings,
    tools: Toolbox,
    started: Instant,
    budget: Budget,
}

impl Pipeline {
    /// Starts no worker yet.
    pub fn new(settings: Settings) -> Self {
        let budget = Budget { owed: settings.required.clone(), ..Budget::default() };
        Self { tools: Toolbox::new(&settings), settings, started: Instant::now(), budget }
    }

    /// What this pipeline compares, and with which tools.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Compares other emitters from now on. The tools keep running.
    pub fn set_sides(&mut self, baseline: &Side, candidate: &Side) {
        (self.settings.baseline, self.settings.candidate) = (baseline.clone(), candidate.clone());
    }

    /// The name and version of the tool of each check that has used one so far.
    pub fn tools(&self) -> BTreeMap<String, String> {
        self.tools.versions()
    }

    /// The time that each check has taken so far.
    pub fn time_spent(&self) -> &BTreeMap<Check, Duration> {
        &self.budget.spent
    }

    /// Starts a tool and runs its self-test.
    pub fn open(&mut self, id: &ToolId) -> Opened {
        self.tools.open(id)
    }

    /// What [`open`](Self::open) gave, if the tool has been asked for yet.
    pub fn opened(&mut self, id: &ToolId) -> Option<Opened> {
        self.tools.opened(id)
    }

    /// The worker of a tool, whether or not it passes its self-test.
    pub fn worker(&mut self, id: &ToolId) -> &mut naga_parity_protocol::Worker {
        self.tools.worker(id)
    }

    /// Reads a shader or a stored case.
    pub fn load(&mut self, path: &Path) -> Result<Subject, LoadError> {
        self.load_with_reach(path).map(|(subject, _)| subject)
    }

    /// The same, and says how far its inputs go if a selected check runs them.
    pub fn load_with_reach(&mut self, path: &Path) -> Result<(Subject, Option<Reach>), LoadError> {
        let mut subject = load::file(path, &mut |text| self.tools.assemble(text))
            .or_else(|error| adapt::unread(error, &self.settings, &mut self.tools))?;
        let reach = self.search(&mut subject, load::is_stored(path));
        Ok((subject, reach))
    }

    /// Reads a shader that is in memory.
    pub fn parse(&mut self, source: Source) -> Result<Subject, LoadError> {
        let mut subject = load::source(source, "shader", &mut |text| self.tools.assemble(text))
            .or_else(|error| adapt::unread(error, &self.settings, &mut self.tools))?;
        if let Some(open) = Open::of(&subject).filter(|open| !open.globals.is_empty()) {
            search::improve(&mut subject, &open);
        }
        Ok(subject)
    }

    fn search(&self, subject: &mut Subject, is_exact: bool) -> Option<Reach> {
        let runs = |it: &Check| {
            it.executes()
                || matches!(
                    it,
                    Check::Reference
                        | Check::Roundtrip
                        | Check::Spelling
                        | Check::Tint
                        | Check::Direct
                )
        };
        self.settings.checks.iter().find(|check| runs(check))?;
        let open = if is_exact { None } else { Open::of(subject) };
        search::improve(subject, &open.unwrap_or_default())
    }

    /// Runs the selected checks.
    pub fn judge(&mut self, subject: &Subject, depth: Depth) -> Result<Verdict, InvalidCase> {
        let Settings { checks, back_ends, .. } = self.settings.clone();
        self.judge_by(subject, &checks, &back_ends, depth)
    }

    /// Runs these checks on these back ends, whatever the settings select.
    pub fn judge_by(
        &mut self,
        subject: &Subject,
        checks: &BTreeSet<Check>,
        back_ends: &[BackEnd],
        depth: Depth,
    ) -> Result<Verdict, InvalidCase> {
        let adapters = &self.settings.adapters.clone();
        self.run(subject, Selection { checks, back_ends, adapters, depth })
    }

    /// Runs only what gave `finding`. The verdict holds the findings of its check, and the outcomes
    /// that say whether that check ran.
    pub fn recheck(
        &mut self,
        subject: &Subject,
        finding: &Finding,
        depth: Depth,
    ) -> Result<Verdict, InvalidCase> {
        self.recheck_after(None, subject, finding, depth)
    }

    /// The same, but only if the check `guard` lets the code through.
    pub fn recheck_after(
        &mut self,
        guard: Option<Check>,
        subject: &Subject,
        finding: &Finding,
        depth: Depth,
    ) -> Result<Verdict, InvalidCase> {
        // A text that one check wrote is a case of `validity` once it stands alone.
        let stands_alone =
            finding.check.reads_text() && (subject.claim.is_some() || subject.is_unread);
        let own = if stands_alone && finding.kind != Kind::Mismatch {
            Check::Validity
        } else {
            finding.check
        };
        let checks: BTreeSet<_> = finding.route.into_iter().chain([own]).chain(guard).collect();
        let back_ends = match finding.target {
            Target::Ir => BackEnd::ALL.to_vec(),
            other => Vec::from_iter(other.back_end()),
        };
        let adapters = &self.adapters_for(finding);
        let selection = Selection { checks: &checks, back_ends: &back_ends, adapters, depth };
        let mut verdict = self.run(subject, selection)?;
        verdict.findings.retain(|found| found.check == own);
        let check = finding.route.unwrap_or(own);
        verdict.outcomes.retain(|outcome| outcome.check == check);
        if verdict.outcomes.iter().any(|outcome| outcome.target == finding.target) {
            verdict.outcomes.retain(|outcome| outcome.target == finding.target);
        }
        Ok(verdict)
    }

    /// The case in a form that both emitters take.
    pub fn adapt<'a>(&mut self, subject: &'a Subject) -> Cow<'a, Subject> {
        adapt::for_emitters(subject, &self.settings, &mut self.tools)
    }

    /// The SPIR-V that `subject` was read from, if an emitter would read it itself.
    pub fn spirv_of(&mut self, subject: &Subject) -> Option<Vec<u32>> {
        adapt::spirv_for_emitters(subject, &self.settings, &mut self.tools)
    }

    fn run(&mut self, subject: &Subject, selection: Selection<'_>) -> Result<Verdict, InvalidCase> {
        let (original, mut subject) = (subject, self.adapt(subject));
        if let Cow::Owned(adapted) = &mut subject
            && original.source.is_none()
        {
            adapted.spelling = Some(stages::seed_of(original));
        }
        self.budget.elapsed = self.started.elapsed();
        let mut verdict =
            stages::run(&subject, selection, &self.settings, &mut self.tools, &mut self.budget)?;
        verdict.fired = self.settings.candidate.probes().map(Probes::take).unwrap_or_default();
        for outcome in verdict.outcomes.iter().filter(|it| !matches!(it.status, Status::Skipped(_)))
        {
            self.budget.owed.remove(&outcome.check);
        }
        Ok(verdict)
    }

    /// The user's adapters or, without any, the one that showed `finding` if it is here.
    fn adapters_for(&mut self, finding: &Finding) -> Vec<String> {
        let check = finding.route.unwrap_or(finding.check);
        let (Some(shown_by), Some(_), true) =
            (&finding.tool, check.tool(), self.settings.adapters.is_empty())
        else {
            return self.settings.adapters.clone();
        };
        match self.tools.open(&ToolId::best(check)) {
            Ok(best) if best.name != *shown_by => {
                Vec::from_iter(best.adapters.iter().find(|&name| shown_by.contains(name)).cloned())
            }
            _ => Vec::new(),
        }
    }
}
