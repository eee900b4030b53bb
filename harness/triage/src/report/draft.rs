//! A report in memory, before it is filed.

use std::collections::BTreeSet;

use naga_parity_load::{Source, Subject, seeded_bytes, stored, wgsl_view};
use naga_parity_pipeline::{Check, Depth, Finding, Kind, Pipeline};

use super::ledger::Ledger;
use super::record::{
    CASE, DIFF, INPUT, ORIGINAL, ORIGINAL_STEM, PIXELS, README, Record, Report, VIEW, output_file,
};
use super::setup::Setup;
use super::{readme, stock};
use crate::confirm::{Confirmation, confirm, reproducer};
use crate::files::{self, Files};
use crate::identity::traits;
use crate::{Error, Identity, Known, Origin, Signature};

/// Outputs and logs are cut to this, so that a folder stays small.
const MOST_TEXT_BYTES: usize = 256 << 10;

#[derive(Clone)]
pub(crate) struct Draft {
    pub(crate) record: Record,
    pub(crate) files: Files,
}

/// A shader that gives a finding.
struct Shown {
    source: Source,
    /// Its wrong values. Writing WGSL renames, and they must go by the names that a reader sees.
    seen: Option<Finding>,
    stock_commands: Option<String>,
}

impl Shown {
    /// `written` stands for `exact`, which gave `finding`.
    fn new(
        pipeline: &mut Pipeline,
        mut written: Subject,
        exact: &Subject,
        finding: &Finding,
    ) -> Option<Self> {
        let (source, identity) = (written.source.clone()?, Identity::of(finding, exact));
        let mut repeat = |it: &Subject| confirm(pipeline, it, finding, &identity, Depth::Full);
        let seen = (finding.kind == Kind::Mismatch).then(|| repeat(&written)).flatten();
        written.case.options = stock::options(&written.case.options, finding.check);
        // An emitter that hangs is a command, and each try waits out the time limit.
        let hangs = (finding.check, finding.kind) == (Check::Emit, Kind::Timeout);
        let stock_commands = stock::commands(finding, &written, source.language)
            .filter(|_| !hangs && repeat(&written).is_some());
        Some(Self { source, seen, stock_commands })
    }
}

impl Draft {
    /// A report of `confirmed` with a shader that a person can run, if one gives the same finding.
    pub(crate) fn confirmed(
        pipeline: &mut Pipeline,
        signature: Signature,
        confirmed: &Confirmation,
        known: Option<&Known>,
    ) -> Self {
        let mut draft = Self::bare(Setup::of(pipeline), signature, confirmed);
        let mut finding = confirmed.finding.clone();
        let own = reproducer(pipeline, &confirmed.subject, &finding)
            .and_then(|written| Shown::new(pipeline, written, &confirmed.subject, &finding));
        // The reducer may leave what neither WGSL nor `naga-cli` can show. The author's file can.
        let authored = confirmed.authored.as_ref();
        let whole = authored
            .filter(|_| own.as_ref().is_none_or(|it| it.stock_commands.is_none()))
            .and_then(|&(subject, ref found)| Shown::new(pipeline, subject.clone(), subject, found))
            .filter(|whole| own.is_none() || whole.stock_commands.is_some());
        draft.record.whole_shader = whole.is_some();
        if let Some(source) =
            authored.and_then(|it| it.0.source.as_ref()).filter(|_| whole.is_none())
        {
            draft.add(&format!("{ORIGINAL_STEM}.{}", source.language), source.text.clone());
        }
        if (whole.is_some() || own.is_none())
            && let Ok(view) = wgsl_view(&confirmed.subject)
        {
            draft.add(VIEW, view);
        }
        if let Some(Shown { source, seen, stock_commands }) = whole.or(own) {
            let name = format!("case.{}", source.language);
            draft.add(&name, source.text);
            (draft.record.reproducer, draft.record.stock_commands) = (Some(name), stock_commands);
            if let Some(seen) = seen {
                (finding.message, finding.values) = (seen.message, seen.values);
                draft.record.finding.message.clone_from(&finding.message);
                draft.record.finding.values.clone_from(&finding.values);
            }
        }
        draft.add_readme(&finding, known);
        draft
    }

    /// A report of a case that must not be judged again in this process.
    pub(crate) fn unconfirmed(
        pipeline: &Pipeline,
        signature: Signature,
        confirmed: &Confirmation,
    ) -> Self {
        let mut draft = Self::bare(Setup::of(pipeline), signature, confirmed);
        draft.add_readme(&confirmed.finding, None);
        draft
    }

    fn bare(mut setup: Setup, signature: Signature, confirmed: &Confirmation) -> Self {
        let mut finding = confirmed.finding.clone();
        let evidence = std::mem::take(&mut finding.evidence);
        let Finding { check, kind, target, route, .. } = finding;
        // Every route that takes the same code has a vote on a wrong result.
        let votes = |other: Check| {
            kind == Kind::Mismatch && other.back_end().is_some_and(|takes| target == takes.into())
        };
        let used = |other: Check| other == check || Some(other) == route || votes(other);
        setup.tools.retain(|name, _| name.parse().is_ok_and(used));
        let holds = confirmed.reduced.then(|| traits::telling(&confirmed.subject.case.module));
        let record = Record {
            signature: signature.name,
            provisional: signature.provisional,
            aliases: BTreeSet::new(),
            finding,
            detailed: true,
            flaky: confirmed.flaky,
            reduced: confirmed.reduced,
            holds: holds.into_iter().flatten().map(str::to_owned).collect(),
            reproducer: None,
            whole_shader: false,
            stock_commands: None,
            origin: String::new(),
            replaces: BTreeSet::new(),
            setup,
            hits: Ledger::default(),
            files: BTreeSet::new(),
        };

        let mut draft = Self { record, files: Files::new() };
        draft.add(CASE, stored::to_string(&confirmed.subject));
        if !evidence.pixels.is_empty() {
            draft.add(
                PIXELS,
                serde_json::to_string(&evidence.pixels).expect("JSON can write pixels"),
            );
        }
        let logs = evidence.logs.into_iter().map(|(name, log)| (format!("{name}.log"), Some(log)));
        let outputs = [
            (output_file("baseline", target), evidence.baseline),
            (output_file("candidate", target), evidence.candidate),
            (DIFF.to_owned(), evidence.diff),
        ];
        for (name, text) in outputs.into_iter().chain(logs) {
            let name = name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '.', "-");
            if let Some(text) = text.filter(|_| files::is_plain_name(&name)) {
                draft.add(&name, clipped(text));
            }
        }
        draft
    }

    /// Says where the case came from, and keeps it as it was before reduction.
    pub(crate) fn trace(&mut self, origin: Origin<'_>, original: &Subject) {
        self.record.origin = match origin {
            Origin::File(_) | Origin::Known(_) => origin.to_string(),
            Origin::Unfenced { seed, index } => {
                format!("seed {seed}, case {index}, without fences")
            }
            Origin::Steered { seed, index } => format!("a variation of seed {seed}, case {index}"),
            Origin::Seed { seed, index } => {
                self.add(INPUT, seeded_bytes(seed, index));
                format!("seed {seed}, case {index}")
            }
            Origin::Bytes(bytes) => {
                self.add(INPUT, bytes);
                "libFuzzer".to_owned()
            }
        };
        self.keep_original(original);
    }

    pub(crate) fn keep_original(&mut self, original: &Subject) {
        let original = stored::to_string(original);
        if original.as_bytes() != self.files[CASE] {
            self.add(ORIGINAL, original);
        }
    }

    fn add_readme(&mut self, finding: &Finding, known: Option<&Known>) {
        let shader = self.files.get(self.record.shader_file()).map(|bytes| files::text(bytes));
        let readme = readme::write(&self.record, finding, shader.as_deref(), known);
        self.add(README, readme);
    }

    pub(crate) fn add(&mut self, name: &str, contents: impl Into<Vec<u8>>) {
        self.files.insert(name.to_owned(), contents.into());
    }

    /// A copy of a report on disk.
    pub(crate) fn copy_of(report: &Report) -> Result<Self, Error> {
        let names = report.record.files.iter().map(String::as_str).chain([CASE]);
        let read = |name: &str| Ok((name.to_owned(), files::read(&report.folder.join(name))?));
        Ok(Self {
            record: report.record.clone(),
            files: names.map(read).collect::<Result<_, _>>()?,
        })
    }
}

fn clipped(mut text: String) -> String {
    if text.len() > MOST_TEXT_BYTES {
        text.truncate(text.floor_char_boundary(MOST_TEXT_BYTES));
        text.push_str("\n... cut short\n");
    }
    text
}
