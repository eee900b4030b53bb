//! Which of the lines that the candidate changes have been reached.

use std::collections::BTreeSet;
use std::fmt;

use naga_parity_emitters::ChangedLine;
use naga_parity_support::counted;
use naga_parity_triage::printable;
use serde::Serialize;

const SHOWN_PLACES: usize = 20;

/// What a run made of the changed lines of code.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ChangedLines {
    /// How many there are.
    changed: u64,
    /// Those that no case ran.
    unreached: Places,
    /// Those in declarations, macros and constant functions, which take no probe.
    unmeasured: Places,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
struct Places {
    lines: u64,
    /// Such as `src/back/mod.rs:7-9`.
    places: Vec<String>,
}

impl Places {
    fn of(lines: &[ChangedLine], wanted: impl Fn(&ChangedLine) -> bool) -> Self {
        let adjoin = |one: &ChangedLine, next: &ChangedLine| {
            one.file == next.file && next.line - one.line <= 2 && wanted(one) == wanted(next)
        };
        let runs = Vec::from_iter(lines.chunk_by(adjoin).filter(|run| wanted(&run[0])));
        let place = |run: &&[ChangedLine]| match run {
            [first, .., last] => format!("{}:{}-{}", first.file, first.line, last.line),
            _ => format!("{}:{}", run[0].file, run[0].line),
        };
        Self { lines: runs.concat().len() as u64, places: runs.iter().map(place).collect() }
    }
}

impl ChangedLines {
    pub(crate) fn new(lines: &[ChangedLine], fired: &BTreeSet<usize>) -> Self {
        Self {
            changed: lines.len() as u64,
            unreached: Places::of(lines, |it| {
                it.probe.is_some_and(|probe| !fired.contains(&probe))
            }),
            unmeasured: Places::of(lines, |it| it.probe.is_none()),
        }
    }

    /// The sentence that goes with the verdict.
    pub(crate) fn caveat(&self) -> String {
        let Self { changed, unreached, unmeasured } = self;
        let reached = changed - unreached.lines - unmeasured.lines;
        match unmeasured.lines {
            0 => format!("Reached {reached} of {}.", counted(*changed, "changed line")),
            unknown => format!(
                "Reached {reached} of {}, with {unknown} not measured.",
                counted(*changed, "changed line")
            ),
        }
    }
}

impl fmt::Display for ChangedLines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (state, Places { lines, places }) in
            [("UNREACHED", &self.unreached), ("not measured:", &self.unmeasured)]
        {
            if *lines > 0 {
                writeln!(f, "{state} {}", counted(*lines, "changed line"))?;
                places
                    .iter()
                    .take(SHOWN_PLACES)
                    .try_for_each(|it| writeln!(f, "    {}", printable(it)))?;
                if let more @ 1.. = places.len().saturating_sub(SHOWN_PLACES) {
                    writeln!(f, "    `--format json` has {}", counted(more as u64, "more place"))?;
                }
                writeln!(f)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_listed_as_places_and_only_a_probe_that_fired_counts_as_reached() {
        let lines = [
            ("a", 1, Some(0)),
            ("a", 2, Some(0)),
            ("a", 3, Some(1)),
            ("a", 4, Some(2)),
            ("b", 1, Some(3)),
            ("b", 2, None),
        ];
        let lines = lines.map(|(file, line, probe)| ChangedLine {
            file: file.into(),
            line,
            probe,
            approach: Vec::new(),
        });
        let changed = ChangedLines::new(&lines, &[1].into());
        assert_eq!(changed.unreached.places, ["a:1-2", "a:4", "b:1"]);
        assert_eq!(changed.unmeasured.places, ["b:2"]);
        assert_eq!(changed.caveat(), "Reached 1 of 6 changed lines, with 1 not measured.");
    }
}
