//! The table for a terminal.

use super::overview::Overview;
use crate::printable;

const MESSAGE_LENGTH: usize = 110;

impl Overview<'_> {
    /// A row for each bug, with its message under it, and then the totals.
    pub fn table(&self) -> String {
        let row = |status: &str, hits: &str, blame: &str, lines: &str, name: &str| {
            format!("{status:<6} {hits:>8}  {blame:<9} {lines:>5}  {name}\n")
        };
        let detail = |text: &str| {
            let cut: String = printable(text).chars().take(MESSAGE_LENGTH).collect();
            row("", "", "", "", &cut)
        };
        let mut table = String::new();
        for entry in &self.entries {
            let mut name = entry.report.signature().to_owned();
            if !entry.caveats().is_empty() {
                name += &format!(" ({})", entry.caveats().join(", "));
            }
            let hits = entry.report.hits().to_string();
            table += &row(entry.status(), &hits, entry.finding.blame.name(), &entry.lines(), &name);
            table += &detail(entry.known.map_or(&entry.finding.message, |known| &known.title));
        }
        for (known, hits) in &self.counted {
            table += &row("known", &hits.to_string(), "-", "-", &known.name);
            table += &detail(&known.title);
        }
        if !table.is_empty() {
            table = row("status", "hits", "blame", "lines", "signature") + &table + "\n";
        }
        table + &self.headline() + "\n"
    }
}
