//! Markdown for the summary of a CI job.

use super::overview::{Entry, Overview};
use crate::Known;
use crate::markdown::{block, head, table, text};

/// GitHub drops a summary of more than 1 MiB.
const MOST_SHOWN_IN_FULL: usize = 20;
const SHADER_LINES: usize = 60;

impl Overview<'_> {
    /// The totals, the new findings with their shaders, the known ones, and each check's counts.
    pub fn markdown(&self) -> String {
        let mut parts = vec![format!("## naga-parity: {}", self.headline())];
        let new = &self.entries[..self.new_findings()];
        if !new.is_empty() {
            parts.push("### New findings".to_owned());
            let header = ["signature", "blame", "hits", "lines", "systems", "notes"];
            parts.push(table(header, new.iter().map(row)));
            parts.extend(new.iter().take(MOST_SHOWN_IN_FULL).flat_map(details));
        }

        let reported = self.entries.iter().filter_map(|e| Some((e.known?, e.report.hits())));
        let known: Vec<_> = reported.chain(self.counted.iter().copied()).map(known_row).collect();
        if !known.is_empty() {
            parts.push("### Known findings".to_owned());
            parts.push(table(["name", "hits", "what", "upstream"], known));
        }

        if !self.runs.is_empty() {
            let rows = self.checks().into_iter().map(|(check, counts)| {
                let [passed, known, failed, skipped] =
                    counts.columns().map(|count| count.to_string());
                [check.to_string(), passed, known, failed, skipped, text(&self.tools(check))]
            });
            parts.push("### Checks".to_owned());
            parts.push(table(["check", "passed", "known", "failed", "skipped", "tools"], rows));
        }
        if !self.passed_over.is_empty() {
            parts.push("### Passed over".to_owned());
            parts.extend(
                self.passed_over.iter().map(|error| format!("- {}", text(&error.to_string()))),
            );
        }
        parts.join("\n\n") + "\n"
    }
}

fn row(entry: &Entry) -> [String; 6] {
    [
        text(entry.report.signature()),
        entry.finding.blame.to_string(),
        entry.report.hits().to_string(),
        entry.lines(),
        text(&entry.systems().join(", ")),
        entry.caveats().join(", "),
    ]
}

fn details(entry: &Entry) -> Vec<String> {
    let mut parts = vec![
        format!("#### {}", text(entry.report.signature())),
        block("text", &entry.finding.message),
    ];
    parts.extend(entry.shader.iter().map(|shader| block("wgsl", &head(shader, SHADER_LINES))));
    parts.push(block("sh", &entry.command("replay")));
    parts
}

fn known_row((known, hits): (&Known, u64)) -> [String; 4] {
    let link = known.link().map(|url| format!("<{url}>")).unwrap_or_default();
    [text(&known.name), hits.to_string(), text(&known.title), link]
}
