//! What the pages show: everything in a folder of reports.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use naga_parity_pipeline::{Check, Counts, Finding, Kind, Relation};
use naga_parity_support::counted;

use crate::campaign::Run;
use crate::report::as_argument;
use crate::report::ledger::Moment;
use crate::{Error, Known, KnownFindings, Report, Store, files};

/// Everything in a folder of reports, new findings first.
pub struct Overview<'a> {
    pub(super) entries: Vec<Entry<'a>>,
    /// Known findings that campaigns only counted, the most frequent first.
    pub(super) counted: Vec<(&'a Known, u64)>,
    pub(super) runs: Vec<Run>,
    pub(super) passed_over: Vec<Error>,
}

pub(super) struct Entry<'a> {
    pub(super) report: Report,
    pub(super) finding: Finding,
    pub(super) shader: Option<String>,
    pub(super) known: Option<&'a Known>,
}

impl<'a> Overview<'a> {
    /// Reads `store`. A report is known if one of `known` matches it today.
    pub fn read(store: &Store, known: &'a KnownFindings) -> Self {
        let mut passed_over = Vec::new();
        let entries = store.reports().into_iter().map(|report| Entry::new(report?, known));
        let mut entries: Vec<Entry> =
            entries.filter_map(|entry| entry.map_err(|e| passed_over.push(e)).ok()).collect();
        entries.sort_by_key(|entry| {
            (
                !entry.is_new(),
                entry.report.record.flaky,
                entry.finding.relation(),
                Reverse(entry.report.hits()),
            )
        });

        let runs = files::entries(&store.root.join(files::CAMPAIGNS));
        let runs = runs.iter().map(|path| files::read_json(path));
        let runs: Vec<Run> =
            runs.filter_map(|run| run.map_err(|e| passed_over.push(e)).ok()).collect();
        let hits =
            |known: &Known| sum(runs.iter().filter_map(|run| run.known.get(&known.name).copied()));
        let mut counted: Vec<_> = known.countable().map(|known| (known, hits(known))).collect();
        counted.retain(|&(_, hits)| hits > 0);
        counted.sort_by_key(|&(_, hits)| Reverse(hits));
        Self { entries, counted, runs, passed_over }
    }

    /// How many reports are neither of a known finding nor of a fix.
    pub fn new_findings(&self) -> usize {
        self.entries.iter().filter(|entry| entry.is_new()).count()
    }

    /// How many new findings did not repeat, and say nothing against the candidate alone. A timeout
    /// on one side is as likely to be the machine's.
    pub fn chance_findings(&self) -> usize {
        let flaky = self.entries.iter().filter(|entry| entry.is_new() && entry.report.record.flaky);
        let findings = flaky.map(|entry| &entry.finding);
        findings.filter(|it| it.relation() == Relation::Shared || it.kind == Kind::Timeout).count()
    }

    /// Whether the folder holds something that is damaged, and no report that is not.
    pub fn has_only_damaged_reports(&self) -> bool {
        self.entries.is_empty() && !self.passed_over.is_empty()
    }

    /// What is damaged, or comes from a newer version.
    pub fn passed_over(&self) -> &[Error] {
        &self.passed_over
    }

    pub(super) fn known_findings(&self) -> usize {
        let reported = self.entries.iter().filter_map(|entry| entry.known);
        let all = reported.chain(self.counted.iter().map(|&(known, _)| known));
        all.map(|known| &known.name).collect::<BTreeSet<_>>().len()
    }

    pub(super) fn cases(&self) -> u64 {
        sum(self.runs.iter().map(|run| run.cases))
    }

    pub(super) fn checks(&self) -> BTreeMap<Check, Counts> {
        let mut checks: BTreeMap<Check, Counts> = BTreeMap::new();
        for (check, counts) in self.runs.iter().flat_map(|run| &run.checks) {
            *checks.entry(*check).or_default() += *counts;
        }
        checks
    }

    /// Each tool that any campaign used for `check`.
    pub(super) fn tools(&self, check: Check) -> String {
        let tools = self.runs.iter().flat_map(|run| &run.tools);
        let tools = tools.filter(|(name, _)| *name == check.name());
        Vec::from_iter(tools.map(|(_, tool)| tool.as_str()).collect::<BTreeSet<_>>()).join("; ")
    }

    /// Such as `2 new findings, 1 known; 900 cases in 3 runs`.
    pub(super) fn headline(&self) -> String {
        let (new, known) = (self.new_findings() as u64, self.known_findings());
        let findings = format!("{}, {known} known", counted(new, "new finding"));
        match self.runs.len() as u64 {
            0 => findings,
            runs => {
                format!("{findings}; {} in {}", counted(self.cases(), "case"), counted(runs, "run"))
            }
        }
    }
}

impl<'a> Entry<'a> {
    pub(super) fn new(report: Report, known: &'a KnownFindings) -> Result<Self, Error> {
        let (subject, finding) = (report.subject()?, report.finding());
        let known = known
            .by_signature(report.signature(), &finding)
            .or_else(|| known.matching(&finding, &subject, report.is_reduced()));
        Ok(Self { shader: report.shader(), report, finding, known })
    }

    pub(super) fn is_new(&self) -> bool {
        self.known.is_none() && self.finding.relation() != Relation::Fix
    }

    pub(super) fn status(&self) -> &'static str {
        match self.finding.relation() {
            Relation::Fix => "fixed",
            _ if self.is_new() => "new",
            _ => "known",
        }
    }

    /// What a reader should know before they trust its shader.
    pub(super) fn caveats(&self) -> Vec<&'static str> {
        let record = &self.report.record;
        let all = [
            (record.flaky, "flaky"),
            (!record.reduced, "not reduced"),
            (record.reproducer.is_none(), "IR only"),
        ];
        all.into_iter().filter_map(|(applies, caveat)| applies.then_some(caveat)).collect()
    }

    /// The length of its shader, without blank lines and comments.
    pub(super) fn lines(&self) -> String {
        let is_code =
            |line: &&str| !(line.is_empty() || line.starts_with("//") || line.starts_with(';'));
        let lines = |shader: &String| shader.lines().map(str::trim).filter(is_code).count();
        self.shader.as_ref().map_or("-".to_owned(), |shader| lines(shader).to_string())
    }

    pub(super) fn systems(&self) -> Vec<&str> {
        let record = &self.report.record;
        let systems = record.hits.entries().map(|hits| &hits.system).chain([&record.setup.system]);
        Vec::from_iter(systems.map(String::as_str).collect::<BTreeSet<_>>())
    }

    pub(super) fn first_seen(&self) -> Option<Moment> {
        self.report.record.hits.entries().map(|hits| hits.first).min()
    }

    pub(super) fn command(&self, verb: &str) -> String {
        self.report.record.setup.command(&[verb, &as_argument(&self.report.folder)])
    }
}

impl Known {
    /// Its upstream link, unless following it would do anything but open a page.
    pub(super) fn link(&self) -> Option<&str> {
        let plain = |c: char| c.is_ascii_graphic() && !"<>\\|".contains(c);
        self.upstream.as_deref().filter(|url| url.starts_with("https://") && url.chars().all(plain))
    }
}

pub(super) fn sum(numbers: impl Iterator<Item = u64>) -> u64 {
    numbers.fold(0, u64::saturating_add)
}

/// Such as `1h 5m`: the two largest units.
pub(super) fn rough_duration(seconds: u64) -> String {
    let exact = humantime::format_duration(Duration::from_secs(seconds)).to_string();
    exact.split(' ').take(2).collect::<Vec<_>>().join(" ")
}
