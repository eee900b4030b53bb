//! How the text changed between two emitters that may differ, and what has confirmed each change.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::Range;
use std::sync::LazyLock;

use naga_parity_emitters::BackEnd;
use naga_parity_pipeline::Change;
use naga_parity_support::counted;
use naga_parity_triage::printable;
use regex::Regex;
use serde::Serialize;
use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices};

/// Two releases differ in countless ways. Past this many groups, further ones are counted together.
const MOST_GROUPS: usize = 200;
const SHOWN_GROUPS: usize = 8;
const SHOWN_LINES: usize = 3;
const SHOWN_CHARACTERS: usize = 110;
const LABEL_CHARACTERS: usize = 40;

/// The cases whose output changed in one way.
#[derive(Clone, Debug, Serialize)]
pub struct ChangeGroup {
    /// The back end whose text changed.
    target: BackEnd,
    /// The piece of the example that changed.
    what: String,
    /// How many cases changed so.
    cases: u64,
    /// In how many a compiler or validator accepted the changed output.
    compiled: u64,
    /// In how many the changed output was executed, and agreed with the reference.
    agreed: u64,
    /// In how many a tool or a result failed it, whether or not the baseline fails too.
    failed: u64,
    /// Some case agreed.
    verified: bool,
    /// Where the case with the shortest diff came from.
    example: String,
    /// Its diff.
    diff: String,
    /// The lines of that diff that make it one of this group.
    #[serde(skip)]
    edit: Edit,
}

impl ChangeGroup {
    /// Such as ``hlsl: `floor` became `trunc` ``.
    pub fn title(&self) -> String {
        printable(&format!("{}: {}", self.target, self.what))
    }
}

/// The groups of one job, or of a run, by back end and gist.
#[derive(Clone, Debug, Default)]
pub struct Changes(BTreeMap<(BackEnd, String), ChangeGroup>);

impl Changes {
    /// Counts the changed outputs of one case. An edit is confirmed only by an output that has it.
    pub(crate) fn add(&mut self, changes: &[Change], example: &str) {
        let mut of_case = BTreeMap::<_, Vec<(&Change, Edit)>>::new();
        for change in changes {
            for edit in edits(&change.diff) {
                of_case.entry((change.back_end, edit.gist())).or_default().push((change, edit));
            }
        }
        for (key, mut outputs) in of_case {
            let any = |is: fn(&Change) -> bool| outputs.iter().any(|(change, _)| is(change));
            let (compiled, failed) = (any(|it| it.compiled), any(|it| it.failed));
            let verified = any(|it| it.agreed) && !failed;
            let (change, edit) = outputs.swap_remove(0);
            let [compiled, agreed, failed] = [compiled, verified, failed].map(u64::from);
            let (example, diff, what) = (example.into(), change.diff.clone(), edit.label());
            let target = change.back_end;
            self.put(
                key,
                ChangeGroup {
                    target,
                    what,
                    cases: 1,
                    compiled,
                    agreed,
                    failed,
                    verified,
                    example,
                    diff,
                    edit,
                },
            );
        }
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        other.0.clone().into_iter().for_each(|(key, group)| self.put(key, group));
    }

    fn put(&mut self, mut key: (BackEnd, String), mut group: ChangeGroup) {
        if self.0.len() >= MOST_GROUPS && !self.0.contains_key(&key) {
            // Unrelated changes cannot confirm each other.
            group.what = format!(
                "other changes that were {}",
                if group.verified { "executed" } else { "not executed" }
            );
            key.1.clone_from(&group.what);
        }
        if let Some(earlier) = self.0.remove(&key) {
            let sum = |count: fn(&ChangeGroup) -> u64| count(&earlier) + count(&group);
            let [cases, compiled, agreed, failed] = [
                sum(|it| it.cases),
                sum(|it| it.compiled),
                sum(|it| it.agreed),
                sum(|it| it.failed),
            ];
            let shorter =
                std::cmp::min_by_key(earlier, group, |it| (it.diff.len(), it.diff.clone()));
            group =
                ChangeGroup { cases, compiled, agreed, failed, verified: agreed > 0, ..shorter };
        }
        self.0.insert(key, group);
    }

    /// The most frequent first.
    pub fn groups(&self) -> Vec<&ChangeGroup> {
        let mut groups: Vec<_> = self.0.values().collect();
        groups.sort_by_key(|group| std::cmp::Reverse(group.cases));
        groups
    }

    /// The groups of which no case was executed and agreed.
    pub fn unverified(&self) -> impl Iterator<Item = &ChangeGroup> {
        self.groups().into_iter().filter(|group| !group.verified)
    }
}

/// Lines that a diff takes out, and those that it puts in their place.
#[derive(Clone, Debug, Default)]
struct Edit {
    lost: Vec<String>,
    gained: Vec<String>,
}

/// What tells the kinds of edit in one output apart.
pub(crate) fn gists(change: &Change) -> impl Iterator<Item = String> {
    edits(&change.diff).into_iter().map(|edit| edit.gist())
}

/// A run of changed lines is one edit, or one for each line if every line has its counterpart.
fn edits(diff: &str) -> Vec<Edit> {
    let lines: Vec<_> = diff.lines().skip_while(|line| !line.starts_with("@@")).collect();
    let runs = lines.split(|line| !line.starts_with(['-', '+'])).filter(|run| !run.is_empty());
    let of_run = |run: &[&str]| -> Vec<Edit> {
        let side = |sign| {
            Vec::from_iter(
                run.iter().filter_map(|it| Some(it.strip_prefix(sign)?.trim().to_owned())),
            )
        };
        let (lost, gained) = (side('-'), side('+'));
        if lost.len() != gained.len() {
            return vec![Edit { lost, gained }];
        }
        lost.into_iter()
            .zip(gained)
            .map(|(old, new)| Edit { lost: vec![old], gained: vec![new] })
            .collect()
    };
    runs.flat_map(of_run).collect()
}

fn tokens(text: &str) -> Vec<regex::Match<'_>> {
    static TOKEN: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\d+\.\d*|[\w%]+|\S").expect("it is valid"));
    TOKEN.find_iter(text).collect()
}

impl Edit {
    /// What the same edit has in every case: the tokens that only one side has, without numbers and
    /// SPIR-V's ids. Fractions stay, since a back end seldom takes them from the shader.
    fn gist(&self) -> String {
        let [lost, gained] = [&self.lost, &self.gained].map(|lines| {
            let mut counts = BTreeMap::<&str, usize>::new();
            lines
                .iter()
                .flat_map(|line| tokens(line))
                .for_each(|it| *counts.entry(it.as_str()).or_default() += 1);
            counts
        });
        let whole_lines = lost.is_empty() || gained.is_empty();
        let only = |ours: &BTreeMap<&str, usize>, theirs: &BTreeMap<&str, usize>| {
            let extra = ours.iter().filter(|&(token, count)| theirs.get(token) < Some(count));
            let plain = |token: &str| match token.contains('.') && !whole_lines {
                true => token.to_owned(),
                false => token.replace(|c: char| c.is_ascii_digit(), ""),
            };
            BTreeSet::from_iter(
                extra.filter(|it| !it.0.starts_with('%')).map(|(token, _)| plain(token)),
            )
        };
        let (lost, gained) = (only(&lost, &gained), only(&gained, &lost));
        format!("{:?} {:?}", lost.difference(&gained), gained.difference(&lost))
    }

    /// The pieces of its first line that changed.
    fn label(&self) -> String {
        let [old, new] =
            [&self.lost, &self.gained].map(|lines| lines.first().map_or("", String::as_str));
        let sides = [old, new].map(tokens);
        let [before, after] =
            sides.each_ref().map(|side| Vec::from_iter(side.iter().map(|it| it.as_str())));
        let mut steps = capture_diff_slices(Algorithm::Myers, &before, &after);
        steps.retain(|step| step.tag() != DiffTag::Equal);
        let pieces =
            |line: &str, tokens: &[regex::Match<'_>], range: fn(&DiffOp) -> Range<usize>| {
                let changed = steps.iter().map(|step| &tokens[range(step)]);
                let pieces =
                    changed.filter_map(|it| Some(&line[it.first()?.start()..it.last()?.end()]));
                clipped(&Vec::from_iter(pieces).join(" ... "), LABEL_CHARACTERS)
            };
        let (old, new) =
            (pieces(old, &sides[0], DiffOp::old_range), pieces(new, &sides[1], DiffOp::new_range));
        match (old.is_empty(), new.is_empty()) {
            (true, true) => "blank space".into(),
            (true, false) => format!("`{new}` is new"),
            (false, true) => format!("`{old}` is gone"),
            (false, false) => format!("`{old}` became `{new}`"),
        }
    }
}

fn clipped(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or(text.into(), |(end, _)| format!("{}...", &text[..end]))
}

impl Serialize for Changes {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.groups())
    }
}

impl fmt::Display for Changes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut groups = self.groups();
        groups.sort_by_key(|group| group.verified);
        for group in groups.into_iter().take(SHOWN_GROUPS) {
            let ChangeGroup { cases, compiled, agreed, failed, example, edit, .. } = group;
            let state = if group.verified { "changed" } else { "UNVERIFIED" };
            writeln!(f, "{state} {}", group.title())?;
            let counts =
                format!("{compiled} compiled, {agreed} executed and agreed, {failed} failed");
            writeln!(
                f,
                "    {}: {counts}. For example {}:",
                counted(*cases, "case"),
                printable(example)
            )?;
            for (sign, lines) in [('-', &edit.lost), ('+', &edit.gained)] {
                for line in lines.iter().take(SHOWN_LINES) {
                    writeln!(f, "    {sign} {}", clipped(&printable(line), SHOWN_CHARACTERS))?;
                }
            }
        }
        if let more @ 1.. = self.0.len().saturating_sub(SHOWN_GROUPS) {
            writeln!(f, "`--format json` has {} of change", counted(more as u64, "more kind"))?;
        }
        if self.0.is_empty() { Ok(()) } else { writeln!(f) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn change(edits: &[(&str, &str)], agreed: bool) -> Change {
        let hunks =
            edits.iter().map(|(old, new)| format!("@@ -1 +1 @@\n context\n-{old}\n+{new}\n"));
        let diff = format!("--- baseline\n+++ candidate\n{}", String::from_iter(hunks));
        Change { back_end: BackEnd::Hlsl, diff, compiled: true, agreed, failed: false }
    }

    fn groups(changes: &Changes) -> Vec<(&str, [u64; 2], &str)> {
        changes.groups().iter().map(|it| (&*it.what, [it.cases, it.agreed], &*it.example)).collect()
    }

    #[test]
    fn one_edit_to_a_back_end_makes_one_group_that_is_named_by_its_shortest_example() {
        let mut changes = Changes::default();
        let edits = [
            ("long", "total = floor(_e12) + other;", "total = trunc(_e12) + other;"),
            ("short", "x = floor(y);", "x = trunc(y);"),
            ("number", "f(a / 127.0)", "f(a / 128.0)"),
        ];
        edits
            .iter()
            .for_each(|&(name, old, new)| changes.add(&[change(&[(old, new)], false)], name));
        let expected = [
            ("`floor` became `trunc`", [2, 0], "short"),
            ("`127.0` became `128.0`", [1, 0], "number"),
        ];
        assert_eq!(groups(&changes), expected);
    }

    #[test]
    fn a_label_leaves_out_what_an_edit_only_wraps() {
        let edits =
            edits(&change(&[("a[min(uint(i + j), 3u)] = 1;", "a[i + j] = 1;")], false).diff);
        assert_eq!(edits[0].label(), "`min(uint( ... ), 3u)` is gone");
    }

    #[test]
    fn an_edit_is_verified_only_by_an_output_that_has_it() {
        let (floor, derivative) = (("floor(x)", "trunc(x)"), ("ddx(x)", "ddy(x)"));
        let mut changes = Changes::default();
        changes.add(&[change(&[floor], true), change(&[floor, derivative], false)], "case");
        let unverified: Vec<_> = changes.unverified().map(ChangeGroup::title).collect();
        assert_eq!(unverified, ["hlsl: `ddx` became `ddy`"]);
    }
}
