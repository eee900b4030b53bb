//! A folder of reports at a glance: as a table, as Markdown, and as a page.

mod html;
mod summary;
mod table;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use naga_parity_pipeline::{Check, Counts, Finding};

use crate::campaign::Run;
use crate::report::ledger::Moment;
use crate::{Error, Known, KnownFindings, Report, Store, campaign, files, store};

/// Everything in a folder of reports, new findings first.
pub struct Overview<'a> {
    entries: Vec<Entry<'a>>,
    /// Known findings that campaigns only counted, the most frequent first.
    counted: Vec<(&'a Known, u64)>,
    runs: Vec<Run>,
    passed_over: Vec<Error>,
}

struct Entry<'a> {
    report: Report,
    finding: Finding,
    shader: Option<String>,
    known: Option<&'a Known>,
}

impl<'a> Overview<'a> {
    /// Reads `store`. A report is known if one of `known` matches it today.
    pub fn read(store: &Store, known: &'a KnownFindings) -> Self {
        let mut passed_over = Vec::new();
        let entries = store.reports().into_iter().map(|report| Entry::new(report?, known));
        let mut entries: Vec<Entry> =
            entries.filter_map(|entry| entry.map_err(|e| passed_over.push(e)).ok()).collect();
        entries.sort_by_key(|entry| {
            let (flaky, shared) =
                (entry.report.record.flaky, !entry.finding.blame.separates_emitters());
            (entry.known.is_some(), flaky, shared, Reverse(entry.report.hits()))
        });

        let runs = store::entries(&store.root.join(campaign::FOLDER));
        let runs = runs.iter().map(|path| files::read_json(path));
        let runs: Vec<Run> =
            runs.filter_map(|run| run.map_err(|e| passed_over.push(e)).ok()).collect();
        let hits =
            |known: &Known| sum(runs.iter().filter_map(|run| run.known.get(&known.name).copied()));
        let mut counted: Vec<_> = known.iter().map(|known| (known, hits(known))).collect();
        counted.retain(|&(_, hits)| hits > 0);
        counted.sort_by_key(|&(_, hits)| Reverse(hits));
        Self { entries, counted, runs, passed_over }
    }

    /// How many reports no known finding matches.
    pub fn new_findings(&self) -> usize {
        self.entries.iter().filter(|entry| entry.known.is_none()).count()
    }

    /// What is damaged, or comes from a newer version.
    pub fn passed_over(&self) -> &[Error] {
        &self.passed_over
    }

    fn known_findings(&self) -> usize {
        let reported = self.entries.iter().filter_map(|entry| entry.known);
        let all = reported.chain(self.counted.iter().map(|&(known, _)| known));
        all.map(|known| &known.name).collect::<BTreeSet<_>>().len()
    }

    fn cases(&self) -> u64 {
        sum(self.runs.iter().map(|run| run.cases))
    }

    fn checks(&self) -> BTreeMap<Check, Counts> {
        let mut checks: BTreeMap<Check, Counts> = BTreeMap::new();
        for (check, counts) in self.runs.iter().flat_map(|run| &run.checks) {
            let total = checks.entry(*check).or_default();
            total.passed = total.passed.saturating_add(counts.passed);
            total.failed = total.failed.saturating_add(counts.failed);
            total.skipped = total.skipped.saturating_add(counts.skipped);
        }
        checks
    }

    /// Each tool that any campaign used for `check`.
    fn tools(&self, check: Check) -> String {
        let tools = self.runs.iter().flat_map(|run| &run.tools);
        let tools = tools.filter(|(name, _)| *name == check.name());
        Vec::from_iter(tools.map(|(_, tool)| tool.as_str()).collect::<BTreeSet<_>>()).join("; ")
    }

    /// Such as `2 new findings, 1 known; 900 cases in 3 runs`.
    fn headline(&self) -> String {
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
    fn new(report: Report, known: &'a KnownFindings) -> Result<Self, Error> {
        let (subject, finding) = (report.subject()?, report.finding());
        let known = known
            .get(report.signature())
            .or_else(|| known.matching(&finding, &subject, report.is_reduced()));
        Ok(Self { shader: report.shader(), report, finding, known })
    }

    fn status(&self) -> &'static str {
        if self.known.is_some() { "known" } else { "new" }
    }

    /// What a reader should know before they trust its shader.
    fn caveats(&self) -> Vec<&'static str> {
        let record = &self.report.record;
        let all = [
            (record.flaky, "flaky"),
            (!record.reduced, "not reduced"),
            (record.reproducer.is_none(), "IR only"),
        ];
        all.into_iter().filter_map(|(applies, caveat)| applies.then_some(caveat)).collect()
    }

    /// The length of its shader, without blank lines and comments.
    fn lines(&self) -> String {
        let is_code =
            |line: &&str| !(line.is_empty() || line.starts_with("//") || line.starts_with(';'));
        let lines = |shader: &String| shader.lines().map(str::trim).filter(is_code).count();
        self.shader.as_ref().map_or("-".to_owned(), |shader| lines(shader).to_string())
    }

    fn systems(&self) -> Vec<&str> {
        let record = &self.report.record;
        let systems = record.hits.entries().map(|hits| &hits.system).chain([&record.setup.system]);
        Vec::from_iter(systems.map(String::as_str).collect::<BTreeSet<_>>())
    }

    fn first_seen(&self) -> Option<Moment> {
        self.report.record.hits.entries().map(|hits| hits.first).min()
    }

    fn command(&self, verb: &str) -> String {
        self.report.record.setup.command(&[verb, &self.report.folder.to_string_lossy()])
    }
}

impl Known {
    /// Its upstream link, unless following it would do anything but open a page.
    fn link(&self) -> Option<&str> {
        let plain = |c: char| c.is_ascii_graphic() && !"<>\\|".contains(c);
        self.upstream.as_deref().filter(|url| url.starts_with("https://") && url.chars().all(plain))
    }
}

fn sum(numbers: impl Iterator<Item = u64>) -> u64 {
    numbers.fold(0, u64::saturating_add)
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Such as `1h 5m`: the two largest units.
fn rough_duration(seconds: u64) -> String {
    let exact = humantime::format_duration(Duration::from_secs(seconds)).to_string();
    exact.split(' ').take(2).collect::<Vec<_>>().join(" ")
}
