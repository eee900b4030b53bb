//! One finding on the page.

use maud::{Markup, html};
use naga_parity_pipeline::{Evidence, ValueDifference};

use naga_parity_support::counted;

use super::{pixels, side_by_side};
use crate::Known;
use crate::markdown::head;
use crate::pages::overview::Entry;
use crate::report::readme::title;

/// The report's folder has the rest.
const MOST_LINES: usize = 600;

pub(super) fn card(entry: &Entry, open: bool) -> Markup {
    let Entry { report, finding, .. } = entry;
    let [status, kind, target, blame, systems] = entry.facets().map(|values| values.join("\n"));
    html! {
        details.finding id=(report.signature()) open[open] data-status=(status) data-kind=(kind)
            data-target=(target) data-blame=(blame) data-system=(systems) {
            summary {
                span class={ "tag " (status) } { (status) }
                code.signature { (report.signature()) }
                span.tags {
                    @for caveat in entry.caveats() { span.tag.caveat { (caveat) } }
                    span.tag { "blame: " (blame) }
                    span.hits { (counted(report.hits(), "hit")) }
                }
                span.message { (finding.message) }
            }
            div.body {
                p {
                    strong { (title(finding)) ". " } (report.record.verdict())
                    @if let Some(known) = entry.known { " Known as: " (known_title(known)) }
                }
                div.columns {
                    div { (shader(entry)) }
                    div {
                        (pixels::pictures(&finding.evidence.pixels)) (values(&finding.values))
                        (logs(&finding.evidence)) (commands(entry))
                    }
                }
                (outputs(&finding.evidence))
                (provenance(entry))
            }
        }
    }
}

fn shader(entry: &Entry) -> Markup {
    html! {
        h3 { "Shader" }
        @if entry.report.record.reproducer.is_none() {
            p.quiet { "IR only: the finding needs the exact module in " code { "case.case" } "." }
        }
        @if let Some(shader) = &entry.shader { pre.shader { (head(shader, MOST_LINES)) } }
    }
}

fn values(values: &[ValueDifference]) -> Markup {
    html! {
        @if !values.is_empty() {
            h3 { "Values that differ" }
            table.values {
                tr { th { "where" } th { "expected" } th { "actual" } th { "computed by" } }
                @for value in values {
                    tr {
                        td { code { (value.path) } }
                        td { code { (value.expected) } }
                        td.failed { code { (value.actual) } }
                        td { (value.by) }
                    }
                }
            }
        }
    }
}

fn logs(evidence: &Evidence) -> Markup {
    html! {
        @for (index, (name, log)) in evidence.logs.iter().enumerate() {
            details open[index == 0] {
                summary { h3 { "Log: " (name) } }
                pre.log { (head(log, MOST_LINES)) }
            }
        }
    }
}

fn commands(entry: &Entry) -> Markup {
    html! {
        h3 { "Replay" }
        pre.command { (entry.command("replay")) }
        @if !entry.report.is_reduced() { pre.command { (entry.command("reduce")) } }
    }
}

fn outputs(evidence: &Evidence) -> Markup {
    let diff = evidence.diff.as_deref().filter(|diff| !diff.trim().is_empty());
    let [baseline, candidate] = [&evidence.baseline, &evidence.candidate]
        .map(|output| output.as_ref().map(|output| head(output, MOST_LINES)));
    html! {
        @if let Some(diff) = diff {
            h3 { "What differs, once order and generated names are set aside" }
            (side_by_side::of_unified_diff(&head(diff, MOST_LINES)))
        }
        @if baseline.is_some() || candidate.is_some() {
            details {
                summary { h3 { "Both outputs" } }
                (side_by_side::of_texts(&baseline.unwrap_or_default(), &candidate.unwrap_or_default()))
            }
        }
    }
}

fn provenance(entry: &Entry) -> Markup {
    let record = &entry.report.record;
    html! {
        details {
            summary { h3 { "Origin and versions" } }
            table {
                tr { td { "check" } td { (entry.finding.check) } }
                tr { td { "origin" } td { (record.origin) } }
                @if let Some(first) = entry.first_seen() { tr { td { "first seen" } td { (first) } } }
                tr { td { "seen on" } td { (entry.systems().join(", ")) } }
                @for alias in &record.aliases { tr { td { "alias" } td { code { (alias) } } } }
                @for (part, version) in record.setup.parts() { tr { td { (part) } td { (version) } } }
            }
        }
    }
}

pub(super) fn known_title(known: &Known) -> Markup {
    html! {
        @if let Some(url) = known.link() { a href=(url) rel="noreferrer" { (known.title) } }
        @else { (known.title) }
    }
}

/// What findings can be filtered by.
pub(super) const FACETS: [&str; 5] = ["status", "kind", "target", "blame", "system"];

impl Entry<'_> {
    /// Its values of each of [`FACETS`].
    pub(super) fn facets(&self) -> [Vec<&str>; 5] {
        let finding = &self.finding;
        let [status, kind, target, blame] =
            [self.status(), finding.kind.name(), finding.target.name(), finding.blame.name()];
        [vec![status], vec![kind], vec![target], vec![blame], self.systems()]
    }
}
