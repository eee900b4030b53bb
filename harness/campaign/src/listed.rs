//! One bug that a run hit, as its summary lists it.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use naga_parity_pipeline::{Blame, Check, Finding, Kind, Relation, Settings, Target};
use naga_parity_triage::{Recorded, printable, replay_command};
use serde::Serialize;

/// One bug that a run hit.
#[derive(Clone, Debug, Serialize)]
pub struct Listed {
    /// Its signature, or the name of a known finding.
    pub signature: String,
    /// The check that failed.
    pub check: Check,
    /// How it failed.
    pub kind: Kind,
    /// The part of naga that it is about.
    pub target: Target,
    /// Whose fault it is.
    pub blame: Blame,
    /// How the two sides stand to it.
    pub relation: Relation,
    /// It is a known finding.
    pub known: bool,
    /// It did not happen again when it was checked.
    pub flaky: bool,
    /// How often this run hit it.
    pub hits: u64,
    /// What one hit said.
    pub message: String,
    /// The folder of its report. A known finding has one only if they are included.
    pub report: Option<PathBuf>,
    /// The command that replays the report.
    pub replay: Option<String>,
    /// This was the run's first hit of it.
    #[serde(skip)]
    pub first: bool,
    #[serde(skip)]
    pub(crate) after_round_trip: bool,
}

/// One line for each bug and way in which the sides stand to it.
pub(crate) type Lines = BTreeMap<(Relation, String), Listed>;

impl Listed {
    pub(crate) fn new(finding: &Finding, recorded: Recorded, settings: &Settings) -> Self {
        let Recorded { signature, known, first, report, flaky } = recorded;
        let Finding { check, kind, target, blame, .. } = *finding;
        let replay = report.as_deref().map(|report| replay_command(report, settings));
        let (relation, message, hits) = (finding.relation(), finding.message.clone(), 1);
        Self {
            signature,
            check,
            kind,
            target,
            blame,
            relation,
            known,
            flaky,
            hits,
            message,
            report,
            replay,
            first,
            after_round_trip: [Some(check), finding.route].contains(&Some(Check::Roundtrip)),
        }
    }

    /// Whether it fails a run. A fix never does.
    pub fn fails(&self, include_known: bool) -> bool {
        self.relation != Relation::Fix && (!self.known || include_known)
    }

    /// Adds its hits to its line. The hit that was filed gives the rest of that line.
    pub(crate) fn add_to(&self, lines: &mut Lines) {
        let merge = |line: &mut Self| {
            let (hits, flaky) = (line.hits + self.hits, line.flaky && self.flaky);
            if self.first {
                line.clone_from(self);
                line.flaky = flaky;
            }
            line.hits = hits;
        };
        let key = (self.relation, self.signature.clone());
        lines.entry(key).and_modify(merge).or_insert_with(|| self.clone());
    }
}

impl fmt::Display for Listed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { signature, kind, target, blame, hits, message, .. } = self;
        let state = match self.relation {
            Relation::Fix => "fixes",
            _ if self.known => "known",
            _ => "NEW",
        };
        let apart =
            if self.relation == Relation::Different { ", the sides fail differently" } else { "" };
        let trip = if self.after_round_trip { " after a round trip" } else { "" };
        let flaky = if self.flaky { ", flaky" } else { "" };
        let times = if *hits > 1 { format!(", {hits} hits") } else { String::new() };
        write!(
            f,
            "{state} {signature} ({kind} in {target}{trip}, blame {blame}{apart}{flaky}{times})"
        )?;
        if let (Some(report), Some(replay)) = (&self.report, &self.replay) {
            let message = printable(message);
            write!(f, "\n    {message}\n    report: {}\n    replay: {replay}", report.display())?;
        }
        Ok(())
    }
}
