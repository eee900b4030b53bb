//! The conformance matrix: for each feature, how its cases went on each route and adapter.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use naga_parity_campaign::Listed;
use naga_parity_pipeline::{Check, Outcome, Status, Verdict};
use serde::Serialize;

/// Feature, then `TARGET on TOOL`.
#[derive(Clone, Default, Serialize)]
pub struct Matrix(BTreeMap<String, BTreeMap<String, Cell>>);

#[derive(Clone, Copy, Default, Serialize)]
struct Cell {
    passed: u32,
    /// Failed for a known finding.
    known: u32,
    failed: u32,
    skipped: u32,
}

impl Matrix {
    pub fn add(&mut self, feature: &str, verdict: &Verdict, listed: &[Listed]) {
        let row = self.0.entry(feature.into()).or_default();
        let mut columns = BTreeMap::<String, Vec<&Outcome>>::new();
        let gives_results = |check: Check| check == Check::Reference || check.executes();
        for outcome in verdict.outcomes.iter().filter(|outcome| gives_results(outcome.check)) {
            if let Some(tool) = &outcome.tool {
                let column = if outcome.target.back_end().is_none() {
                    tool.clone()
                } else {
                    format!("{} on {tool}", outcome.target)
                };
                columns.entry(column).or_default().push(outcome);
            }
        }
        for (column, outcomes) in columns {
            let cell = row.entry(column).or_default();
            let judged = |outcome: &&Outcome| {
                outcome.check == Check::Reference && outcome.status == Status::Passed
            };
            let is_new = |finding: &Listed| {
                finding.fails(false)
                    && finding.target == outcomes[0].target
                    && gives_results(finding.check)
            };
            match (
                outcomes.iter().any(|outcome| outcome.status == Status::Failed),
                outcomes.iter().any(judged),
            ) {
                (true, _) if listed.iter().any(is_new) => cell.failed += 1,
                (true, _) => cell.known += 1,
                (false, true) => cell.passed += 1,
                (false, false) => cell.skipped += 1,
            }
        }
    }
}

impl Cell {
    fn text(self) -> String {
        let parts = [
            (self.passed, "ok"),
            (self.failed, "FAILED"),
            (self.known, "known"),
            (self.skipped, "skipped"),
        ];
        let parts = parts
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, word)| format!("{count} {word}"));
        parts.collect::<Vec<_>>().join(", ")
    }
}

impl fmt::Display for Matrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns: BTreeSet<&String> = self.0.values().flat_map(BTreeMap::keys).collect();
        if columns.is_empty() {
            return Ok(());
        }
        let mut table = vec![
            ["feature".to_owned()]
                .into_iter()
                .chain(columns.iter().map(|&name| name.clone()))
                .collect::<Vec<_>>(),
        ];
        for (feature, cells) in &self.0 {
            let cells =
                columns.iter().map(|&name| cells.get(name).map_or("-".into(), |cell| cell.text()));
            table.push([feature.clone()].into_iter().chain(cells).collect());
        }
        let width = |column: usize| {
            table.iter().map(|row| row[column].chars().count() + 3).max().unwrap_or(0)
        };
        writeln!(f)?;
        table.iter().try_for_each(|row| {
            let line: String = row
                .iter()
                .enumerate()
                .map(|(column, text)| format!("{text:0$}", width(column)))
                .collect();
            writeln!(f, "{}", line.trim_end())
        })
    }
}
