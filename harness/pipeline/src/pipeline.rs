//! The pipeline: takes one case through every stage.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::time::Duration;

use crate::stages::{self, Bench, Selection};
use crate::tiers::Ledger;
use crate::tools::{Opened, Station, Toolbox};
use crate::{
    Check, Depth, EmitterSpec, Finding, Language, LoadError, Settings, Source, Subject, Target,
    Verdict, load, wgsl_view,
};

/// The module of a case does not pass naga's validator, or its dispatch does not fit it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the case is not valid: {0}")]
pub struct InvalidCase(pub String);

/// Judges cases, one at a time. It owns its workers, so each thread needs its own.
pub struct Pipeline {
    settings: Settings,
    tools: Toolbox,
    ledger: Ledger,
}

impl Pipeline {
    /// Starts no worker yet.
    pub fn new(settings: Settings) -> Self {
        Self { tools: Toolbox::new(&settings), settings, ledger: Ledger::new() }
    }

    /// What this pipeline compares, and with which tools.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Puts one emitter on both sides. The tools keep running.
    pub fn judge_only(&mut self, emitter: &EmitterSpec) {
        (self.settings.baseline, self.settings.candidate) = (emitter.clone(), emitter.clone());
    }

    /// The name and version of the tool of each check that has used one so far.
    pub fn tools(&self) -> BTreeMap<String, String> {
        self.tools.versions()
    }

    /// The time that each check has taken so far.
    pub fn time_spent(&self) -> &BTreeMap<Check, Duration> {
        self.ledger.spent()
    }

    /// Starts the tool at a station and runs its self-test.
    pub fn open(&mut self, station: &Station) -> Opened {
        self.tools.open(station)
    }

    /// What [`open`](Self::open) gave, if the tool has been asked for yet.
    pub fn opened(&mut self, station: &Station) -> Option<Opened> {
        self.tools.opened(station)
    }

    /// The worker at a station, whether or not it passes its self-test.
    pub fn worker(&mut self, station: &Station) -> &mut naga_parity_protocol::Worker {
        self.tools.worker(station)
    }

    /// Reads a shader or a stored case.
    pub fn load(&mut self, path: &Path) -> Result<Subject, LoadError> {
        load::file(path, &mut self.tools)
    }

    /// Reads a shader that is in memory.
    pub fn parse(&mut self, source: Source) -> Result<Subject, LoadError> {
        load::source(source, "shader", &mut self.tools)
    }

    /// Runs the selected checks.
    pub fn judge(&mut self, subject: &Subject, depth: Depth) -> Result<Verdict, InvalidCase> {
        let subject = &self.adapt(subject);
        let Settings { checks, targets, adapters, .. } = &self.settings;
        let selection = Selection { checks, targets, adapters, depth };
        let bench =
            Bench { settings: &self.settings, tools: &mut self.tools, ledger: &mut self.ledger };
        stages::run(subject, selection, bench)
    }

    /// Runs only what gave `finding`, and returns every finding that this gives now.
    pub fn recheck(
        &mut self,
        subject: &Subject,
        finding: &Finding,
        depth: Depth,
    ) -> Result<Vec<Finding>, InvalidCase> {
        let mut checks: BTreeSet<_> = finding.route.into_iter().chain([finding.check]).collect();
        if checks.contains(&Check::ExecVulkan) {
            // A driver may do anything with invalid SPIR-V, and that would be another finding.
            checks.insert(Check::SpirvVal);
        }
        let targets: Vec<_> =
            Target::EMITTED.into_iter().filter(|&target| target == finding.target).collect();
        let (subject, adapters) = (&self.adapt(subject), self.adapters_for(finding));
        let selection = Selection {
            checks: &checks,
            targets: if finding.target == Target::Ir { &Target::EMITTED } else { &targets },
            adapters: &adapters,
            depth: if depth == Depth::Explain { depth } else { Depth::Full },
        };
        let bench =
            Bench { settings: &self.settings, tools: &mut self.tools, ledger: &mut self.ledger };
        let mut findings = stages::run(subject, selection, bench)?.findings;
        findings.retain(|found| found.check == finding.check);
        Ok(findings)
    }

    /// The case in a form that both emitters take. If WGSL cannot say it, the one that needs WGSL skips it.
    pub fn adapt<'a>(&mut self, subject: &'a Subject) -> Cow<'a, Subject> {
        if let Some(read) = load::read_by_emitters(subject, &self.settings, &mut self.tools) {
            return read;
        }
        let emitters = [self.settings.baseline.emitter(), self.settings.candidate.emitter()];
        if subject.wgsl().is_none()
            && !emitters.iter().all(|emitter| emitter.takes_ir(&subject.case.module))
        {
            let source =
                wgsl_view(subject).ok().map(|text| Source { language: Language::Wgsl, text });
            if let Some(read_back) =
                source.and_then(|source| load::source(source, "view", &mut self.tools).ok())
            {
                return Cow::Owned(read_back);
            }
        }
        let mut subject = Cow::Borrowed(subject);
        if subject.case.warm_up.is_some()
            && !emitters.iter().all(|emitter| emitter.reuses_writers())
        {
            subject.to_mut().case.warm_up = None;
        }
        subject
    }

    /// The SPIR-V that `subject` was read from, if an emitter would read it itself.
    pub fn spirv_of(&mut self, subject: &Subject) -> Option<Vec<u32>> {
        load::spirv_for_emitters(subject, &self.settings, &mut self.tools)
    }

    /// The user's adapters or, without any, the one that showed `finding` if it is here.
    fn adapters_for(&mut self, finding: &Finding) -> Vec<String> {
        let check = finding.route.unwrap_or(finding.check);
        let (Some(shown_by), Some(_), true) =
            (&finding.tool, check.route(), self.settings.adapters.is_empty())
        else {
            return self.settings.adapters.clone();
        };
        match self.tools.open(&Station::best(check)) {
            Ok(best) if best.name != *shown_by => best
                .adapters
                .iter()
                .filter(|&name| shown_by.contains(name))
                .take(1)
                .cloned()
                .collect(),
            _ => Vec::new(),
        }
    }
}
