//! How the text changed between two emitters that may differ: grouped, with one small example each.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use naga_parity_pipeline::{Change, Target};
use naga_parity_triage::printable;
use serde::Serialize;

/// Two releases differ in countless ways. Past this many groups, further ones are counted together.
const MOST_GROUPS: usize = 200;
const SHOWN_GROUPS: usize = 10;
const SHOWN_WORDS: usize = 6;
const SHOWN_LINES: usize = 16;

/// The cases whose output changed in one way.
#[derive(Clone, Debug, Serialize)]
struct ChangeGroup {
    /// The target whose text changed.
    target: Target,
    /// The words that the first hunk loses and gains.
    what: String,
    /// How many cases changed so.
    cases: u64,
    /// Where the case with the shortest diff came from.
    example: String,
    /// Its diff.
    diff: String,
}

/// The groups of one job, or of a run.
#[derive(Clone, Debug, Default)]
pub struct Changes(BTreeMap<(Target, String), ChangeGroup>);

impl Changes {
    pub(crate) fn add(&mut self, change: &Change, example: String) {
        self.put(ChangeGroup {
            target: change.target,
            what: gist(&change.diff),
            cases: 1,
            example,
            diff: change.diff.clone(),
        });
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        other.0.values().cloned().for_each(|group| self.put(group));
    }

    fn put(&mut self, mut group: ChangeGroup) {
        if self.0.len() >= MOST_GROUPS && !self.0.contains_key(&(group.target, group.what.clone()))
        {
            group.what = "other changes".into();
        }
        let key = (group.target, group.what.clone());
        if let Some(earlier) = self.0.remove(&key) {
            let cases = earlier.cases + group.cases;
            group = ChangeGroup {
                cases,
                ..std::cmp::min_by_key(earlier, group, |it| (it.diff.len(), it.diff.clone()))
            };
        }
        self.0.insert(key, group);
    }

    /// The most frequent first.
    fn groups(&self) -> Vec<&ChangeGroup> {
        let mut groups: Vec<_> = self.0.values().collect();
        groups.sort_by_key(|group| std::cmp::Reverse(group.cases));
        groups
    }
}

/// The tokens that only one side of a diff's first change has, without their numbers.
fn gist(diff: &str) -> String {
    let changed = |line: &&str| line.starts_with(['-', '+']);
    let body = diff.lines().skip_while(|line| !line.starts_with("@@"));
    let first: Vec<_> = body.skip_while(|line| !changed(line)).take_while(changed).collect();
    let [lost, gained] =
        ['-', '+'].map(|sign| tokens(first.iter().filter_map(|line| line.strip_prefix(sign))));
    let only = |ours: &BTreeSet<String>, theirs| {
        ours.difference(theirs).take(SHOWN_WORDS).cloned().collect::<Vec<_>>().join(" ")
    };
    match (only(&lost, &gained), only(&gained, &lost)) {
        (lost, gained) if lost.is_empty() && gained.is_empty() => {
            "numbers, or the order of words".into()
        }
        (lost, gained) => format!("`{lost}` became `{gained}`"),
    }
}

fn tokens<'a>(lines: impl Iterator<Item = &'a str>) -> BTreeSet<String> {
    let in_word = |c: char| c.is_alphanumeric() || c == '_';
    let pieces = lines.flat_map(|line| {
        line.split(move |c| !in_word(c)).chain(line.matches(|c: char| c.is_ascii_punctuation()))
    });
    let pieces = pieces.map(|piece| piece.replace(|c: char| c.is_ascii_digit(), ""));
    pieces.filter(|piece| !piece.is_empty()).collect()
}

impl Serialize for Changes {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.groups())
    }
}

impl fmt::Display for Changes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for ChangeGroup { target, what, cases, example, diff } in
            self.groups().into_iter().take(SHOWN_GROUPS)
        {
            writeln!(
                f,
                "changed in {cases} cases, {target}: {what}. For example {}:",
                printable(example)
            )?;
            diff.lines()
                .skip(2)
                .take(SHOWN_LINES)
                .try_for_each(|line| writeln!(f, "    {}", printable(line)))?;
        }
        match self.0.len().saturating_sub(SHOWN_GROUPS) {
            0 => Ok(()),
            more => writeln!(f, "`--format json` has {more} more kinds of change"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_edit_to_a_back_end_makes_one_group_with_the_shortest_example() {
        let mut changes = Changes::default();
        let edits = [
            ("long", "total = floor(_e12) + other;", "total = trunc(_e12) + other;"),
            ("short", "x = floor(y);", "x = trunc(y);"),
            ("else", "a + b", "a - b"),
        ];
        for (example, before, after) in edits {
            let diff = format!(
                "--- baseline\n+++ candidate\n@@ -1 +1 @@\n context\n-{before}\n+{after}\n"
            );
            changes.add(&Change { target: Target::Hlsl, diff }, example.into());
        }
        let groups: Vec<_> = changes
            .groups()
            .iter()
            .map(|group| (group.what.as_str(), group.cases, group.example.as_str()))
            .collect();
        assert_eq!(groups, [("`floor` became `trunc`", 2, "short"), ("`+` became `-`", 1, "else")]);
    }
}
