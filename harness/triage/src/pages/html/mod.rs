//! One self-contained page. maud escapes every string that is not marked `PreEscaped`.

mod finding;
mod pixels;
mod plot;
mod side_by_side;

use std::collections::BTreeSet;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::overview::{Overview, rough_duration, sum};
use finding::{FACETS, known_title};

/// The page loads nothing, and so can leak nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

impl Overview<'_> {
    /// The page, with its styles and script inside it.
    pub fn html(&self) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content=(POLICY);
                    title { "naga-parity: " (self.headline()) }
                    style { (PreEscaped(include_str!("page.css"))) }
                }
                body {
                    (self.header())
                    div.columns { (self.plot()) (self.check_counts()) }
                    (self.findings())
                    (self.counted_findings())
                    (self.campaigns())
                    script { (PreEscaped(include_str!("page.js"))) }
                }
            }
        };
        page.into_string()
    }

    fn header(&self) -> Markup {
        let seconds = sum(self.runs.iter().map(|run| run.seconds as u64));
        let alarm = self.new_findings() > 0;
        html! {
            header {
                h1 { "naga-parity " span { "triage" } }
                dl {
                    div.alarm[alarm] { dt { "new" } dd { (self.new_findings()) } }
                    div { dt { "known" } dd { (self.known_findings()) } }
                    div { dt { "cases" } dd { (self.cases()) } }
                    div { dt { "runs" } dd { (self.runs.len()) } }
                    div { dt { "run time" } dd { (rough_duration(seconds)) } }
                }
            }
            @for error in &self.passed_over { p.warning { "Passed over: " (error) } }
        }
    }

    fn check_counts(&self) -> Markup {
        html! {
            section.panel {
                h2 { "Checks" }
                @if self.runs.is_empty() { p.quiet { "No campaign has stored its counts here." } } @else {
                    table #checks {
                        tr { th { "check" } th.number { "passed" } th.number { "known" } th.number { "failed" } th.number { "skipped" } th { "tools" } }
                        @for (check, counts) in self.checks() {
                            @let [passed, known, failed, skipped] = counts.columns();
                            tr.quiet[counts.ran() == 0] {
                                td { (check) }
                                td.number { (passed) }
                                td.number { (known) }
                                td.number.failed[failed > 0] { (failed) }
                                td.number { (skipped) }
                                td.quiet.clipped title=(self.tools(check)) { (self.tools(check)) }
                            }
                        }
                    }
                }
            }
        }
    }

    fn findings(&self) -> Markup {
        let values = |facet: usize| -> BTreeSet<&str> {
            self.entries.iter().flat_map(|entry| entry.facets()[facet].clone()).collect()
        };
        html! {
            form #filters {
                h2 { "Findings" }
                @for (index, facet) in FACETS.into_iter().enumerate() {
                    label {
                        (facet) " "
                        select name=(facet) {
                            option value="" { "any" }
                            @for value in values(index) { option value=(value) { (value) } }
                        }
                    }
                }
                input type="search" name="text" placeholder="Search" aria-label="Search";
                output #shown {}
            }
            @for (index, entry) in self.entries.iter().enumerate() { (finding::card(entry, index == 0)) }
            p #nothing .quiet hidden[!self.entries.is_empty()] { "No report to show." }
        }
    }

    fn counted_findings(&self) -> Markup {
        html! {
            @if !self.counted.is_empty() {
                section.panel {
                    h2 { "Known findings that were only counted" }
                    table {
                        tr { th { "name" } th.number { "hits" } th { "what" } }
                        @for (known, hits) in &self.counted {
                            tr { td { code { (known.name) } } td.number { (hits) } td { (known_title(known)) } }
                        }
                    }
                }
            }
        }
    }

    fn campaigns(&self) -> Markup {
        html! {
            @if !self.runs.is_empty() {
                section.panel {
                    h2 { "Runs" }
                    table {
                        tr { th { "started" } th { "system" } th.number { "seed" } th.number { "cases" } th.number { "time" } }
                        @for run in self.runs.iter().rev() {
                            tr {
                                td { (run.started) }
                                td { (run.system) }
                                td.number { @if let Some(seed) = run.seed { (seed) } }
                                td.number { (run.cases) }
                                td.number { (rough_duration(run.seconds as u64)) }
                            }
                        }
                    }
                }
            }
        }
    }
}
