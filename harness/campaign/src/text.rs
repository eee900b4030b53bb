//! A summary as text. The verdict comes first and last, and what needs attention next to it.

use std::fmt;

use naga_parity_pipeline::{Relation, Target};
use naga_parity_support::counted;

use crate::{Conclusion, Listed, Summary};

/// A sentence names at most this many fixes or changes.
const MOST_NAMED: usize = 3;

impl Summary {
    /// The verdict, in a sentence.
    pub fn sentence(&self) -> String {
        let Self { baseline, candidate, .. } = self;
        let count = |relation| self.failing().filter(|it| it.relation == relation).count() as u64;
        let [worse, apart, shared] =
            [Relation::Regression, Relation::Different, Relation::Shared].map(count);
        let no_worse = if baseline == candidate {
            format!("{candidate} has no new finding")
        } else {
            format!("{candidate} does nothing worse than {baseline}")
        };
        let cases = counted(self.tally.cases, "case");
        match self.verdict {
            Conclusion::Failed if worse > 0 => {
                format!(
                    "FAILED: {candidate} does worse than {baseline} in {}.",
                    counted(worse, "way")
                )
            }
            Conclusion::Failed if apart > 0 => {
                format!(
                    "FAILED: {candidate} fails differently from {baseline} in {}.",
                    counted(apart, "way")
                )
            }
            Conclusion::Failed if shared > 0 => {
                format!(
                    "FAILED: {} on both sides, and none of {candidate}'s alone.",
                    counted(shared, "finding")
                )
            }
            Conclusion::Failed => {
                format!("FAILED: {candidate} changes output that nothing has verified.")
            }
            Conclusion::Incomplete if self.cut_short => {
                format!("INCOMPLETE: an error ended the run, after {cases}.")
            }
            Conclusion::Incomplete if !self.errors.is_empty() => {
                format!(
                    "INCOMPLETE: {} could not be read.",
                    counted(self.errors.len() as u64, "input")
                )
            }
            Conclusion::Incomplete if self.judged_nothing() => {
                format!("INCOMPLETE: no check judged anything in {cases}.")
            }
            Conclusion::Incomplete => {
                format!(
                    "INCOMPLETE: {} is required, and judged nothing in {cases}.",
                    named(self.unmet.iter())
                )
            }
            Conclusion::Passed => {
                let fixes: Vec<_> =
                    self.fixes().filter(|it| !it.flaky).map(|it| self.name_of_fix(it)).collect();
                let fixes = if fixes.is_empty() {
                    String::new()
                } else {
                    format!(", and fixes {}", named(fixes.iter()))
                };
                format!("PASSED: {no_worse} in {cases}{fixes}.")
            }
        }
    }

    fn fixes(&self) -> impl Iterator<Item = &Listed> {
        self.findings.iter().filter(|listed| listed.relation == Relation::Fix)
    }

    fn name_of_fix(&self, fix: &Listed) -> String {
        let remains =
            |other: &Listed| other.signature == fix.signature && other.relation != Relation::Fix;
        let part = if self.findings.iter().any(remains) { " in part" } else { "" };
        format!("{}{part}", fix.signature)
    }

    /// What a green verdict does not cover.
    fn caveats(&self) -> String {
        let unverified: Vec<_> = self.changes.unverified().map(|it| it.title()).collect();
        let unverified = match unverified.is_empty() {
            true => String::new(),
            false => format!(" Unverified: {}.", named(unverified.iter())),
        };
        let missed = Target::all().filter(|part| !self.entered.contains(part)).map(Target::title);
        let lines =
            String::from_iter(self.changed_lines.iter().map(|it| format!(" {}", it.caveat())));
        let missed: Vec<_> = missed.collect();
        if missed.is_empty() {
            return lines + &unverified;
        }
        format!("{lines}{unverified} Not entered: {}.", missed.join(", "))
    }

    fn write_known(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quiet = |it: &&Listed| it.relation != Relation::Fix && !it.fails(self.include_known);
        let known: Vec<_> = self.findings.iter().filter(quiet).collect();
        if self.list_known {
            known.iter().try_for_each(|listed| writeln!(f, "{listed}"))?;
        } else if !known.is_empty() {
            let hits = counted(known.iter().map(|listed| listed.hits).sum(), "hit");
            writeln!(
                f,
                "{}, {hits}; `--list-known` names them",
                counted(known.len() as u64, "known finding")
            )?;
        }
        if self.passed_over > 0 {
            let hits = counted(self.passed_over, "hit");
            writeln!(
                f,
                "{hits} on both sides looked known, and went without a reduction to make sure"
            )?;
        }
        Ok(())
    }

    /// The text, with a command's own table before the closing line.
    pub fn write_with(&self, f: &mut fmt::Formatter<'_>, table: &dyn fmt::Display) -> fmt::Result {
        let Self { baseline, candidate, seconds, tally, .. } = self;
        let sentence = self.sentence();
        writeln!(f, "{sentence}\n")?;
        let listed: Vec<_> = self.failing().chain(self.fixes()).collect();
        listed.iter().try_for_each(|listed| writeln!(f, "{listed}"))?;
        write!(f, "{}{}", if listed.is_empty() { "" } else { "\n" }, self.changes)?;
        self.changed_lines.iter().try_for_each(|lines| write!(f, "{lines}"))?;
        write!(f, "{} in {seconds:.1} s", counted(tally.cases, "case"))?;
        if self.steered > 0 {
            write!(f, ", {} of them made to show the change", self.steered)?;
        }
        if self.compared_only > 0 {
            write!(f, ", and {} more that were only compared", self.compared_only)?;
        }
        write!(f, ": {candidate} against {baseline}\n{tally}")?;
        self.tools.iter().try_for_each(|(check, tool)| writeln!(f, "{check} used {tool}"))?;
        self.write_known(f)?;
        writeln!(f, "{table}\n{sentence}{}", self.caveats())
    }
}

fn named(items: impl ExactSizeIterator<Item = impl ToString>) -> String {
    let more = items.len().saturating_sub(MOST_NAMED);
    let shown = items.take(MOST_NAMED).map(|item| item.to_string());
    Vec::from_iter(shown.chain((more > 0).then(|| format!("{more} more")))).join("; ")
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_with(f, &"")
    }
}
