//! How many distinct bugs had been seen at each moment. A flat end means that a run went dry.

use maud::{Markup, html};

use crate::pages::overview::{Overview, rough_duration};
use crate::report::ledger::Moment;

const LEFT: f64 = 36.0;
const RIGHT: f64 = 548.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = 226.0;
const GRID_LINES: usize = 4;

impl Overview<'_> {
    pub(super) fn plot(&self) -> Markup {
        let mut found: Vec<_> =
            self.entries.iter().filter_map(|entry| Some((entry.first_seen()?, entry))).collect();
        found.sort_by_key(|&(moment, _)| moment);

        let runs = self.runs.iter();
        let runs =
            runs.flat_map(|run| [run.started.0, run.started.0.saturating_add(run.seconds as u64)]);
        let moments = runs.chain(found.iter().map(|(moment, _)| moment.0));
        let start = moments.clone().min().unwrap_or_default();
        let span = (moments.max().unwrap_or_default() - start).max(1);
        let step = found.len().div_ceil(GRID_LINES).max(1);
        let x = |seconds: u64| (LEFT + (RIGHT - LEFT) * seconds as f64 / span as f64).round();
        let y = |count: usize| {
            (BOTTOM - (BOTTOM - TOP) * count as f64 / (step * GRID_LINES) as f64).round()
        };

        let steps = found
            .iter()
            .zip(1..)
            .map(|((at, _), count)| format!("H{}V{}", x(at.0 - start), y(count)));
        let line = format!("M{LEFT} {BOTTOM}{}H{RIGHT}", steps.collect::<String>());
        html! {
            section.panel {
                h2 { "Findings over time " span.tag.new { "new" } " " span.tag { "known" } }
                @if found.is_empty() { p.quiet { "There is no report to plot." } } @else {
                    svg #plot viewBox="0 0 560 250" role="img" aria-label="Distinct findings over time" {
                        @for count in (0..=GRID_LINES).map(|line| line * step) {
                            line x1=(LEFT) x2=(RIGHT) y1=(y(count)) y2=(y(count)) {}
                            text x=(LEFT - 8.0) y=(y(count) + 4.0) text-anchor="end" { (count) }
                        }
                        path.area d={ (line) "V" (BOTTOM) "Z" } {}
                        path.line d=(line) {}
                        @for ((at, entry), count) in found.iter().zip(1..) {
                            circle class=(entry.status()) cx=(x(at.0 - start)) cy=(y(count)) r="4" {
                                title { (entry.report.signature()) ", " (at) }
                            }
                        }
                        text x=(LEFT) y=(BOTTOM + 20.0) { (Moment(start)) }
                        text x=(RIGHT) y=(BOTTOM + 20.0) text-anchor="end" { "+" (rough_duration(span)) }
                    }
                }
            }
        }
    }
}
