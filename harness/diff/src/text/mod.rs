//! The canonical form of HLSL and MSL: the helpers that are called, sorted, and all else in order.

pub(crate) mod definitions;
mod language;
mod outline;

use std::collections::BTreeSet;

use crate::{ChangedHelper, Comparison, HelperKind};
pub(crate) use language::Language;
pub(crate) use outline::Outline;
use outline::{Helper, Item};

type LiveHelper<'o, 'a> = (Helper<'a>, &'o Item<'a>);
/// A change in words, and its line before and after if both sides have one.
type LineChange = (String, Option<[String; 2]>);

pub(crate) fn helper_kinds(outline: &Outline) -> BTreeSet<HelperKind> {
    outline.live_helpers().iter().map(|(helper, _)| helper.kind).collect()
}

pub(crate) fn canonical_text(outline: &Outline) -> String {
    let helpers = outline.live_helpers().into_iter().map(|(_, item)| item);
    outline.fixed().chain(helpers).flat_map(|item| [item.text, "\n"]).collect()
}

pub(crate) fn compare(baseline: &Outline, candidate: &Outline) -> Comparison {
    if !baseline.fixed().map(|item| item.text).eq(candidate.fixed().map(|item| item.text)) {
        let [old, new] = [baseline, candidate].map(|o| o.fixed().flat_map(|i| i.text.split('\n')));
        return Comparison::different(first_changed_line(old, new).0);
    }
    let (old, new) = (baseline.live_helpers(), candidate.live_helpers());
    let names: BTreeSet<&str> = old.iter().chain(&new).map(|(helper, _)| helper.name).collect();
    let mut callers = None;
    let mut result = Comparison::Same;
    for name in names {
        let (old, new) = (overloads(&old, name), overloads(&new, name));
        if let Some((summary, lines)) = changed_overload(name, old, new) {
            let helper = Some(ChangedHelper { name: name.into(), lines });
            return Comparison::Different { summary, helper };
        }
        let is_called_between = |from: usize, to: usize| {
            let callers = callers.get_or_insert_with(|| candidate.callers()).get(name);
            callers.is_some_and(|at| {
                at.get(at.partition_point(|&at| at < from)).is_some_and(|&at| at < to)
            })
        };
        if result == Comparison::Same && !same_overloads_in_scope(old, new, is_called_between) {
            result = Comparison::MissingOverload { name: name.to_owned() };
        }
    }
    result
}

fn overloads<'s, 'o, 'a>(sorted: &'s [LiveHelper<'o, 'a>], name: &str) -> &'s [LiveHelper<'o, 'a>] {
    let start = sorted.partition_point(|(helper, _)| helper.name < name);
    &sorted[start..sorted.partition_point(|(helper, _)| helper.name <= name)]
}

/// What differs among the overloads of one name, unless one side merely has more of them.
fn changed_overload(name: &str, old: &[LiveHelper], new: &[LiveHelper]) -> Option<LineChange> {
    match (old, new) {
        ([], _) => return Some((format!("only the candidate defines helper `{name}`"), None)),
        (_, []) => return Some((format!("only the baseline defines helper `{name}`"), None)),
        _ => {}
    }
    let (mut dropped, mut added) = (Vec::new(), Vec::new());
    let mut new = new.iter().peekable();
    for entry in old {
        while let Some(extra) = new.next_if(|new| order(new) < order(entry)) {
            added.push(extra);
        }
        if new.next_if(|new| order(new) == order(entry)).is_none() {
            dropped.push(entry);
        }
    }
    added.extend(new);
    let (helper, item) = added.first()?;
    let same_signature = |entry: &&LiveHelper| entry.0.signature == helper.signature;
    match dropped.iter().copied().find(same_signature).or(dropped.first().copied()) {
        Some((_, old)) => {
            let (change, lines) = first_changed_line(old.text.split('\n'), item.text.split('\n'));
            Some((format!("in helper `{name}`: {change}"), lines))
        }
        None => added
            .iter()
            .any(|(added, _)| {
                old.binary_search_by_key(&added.signature, |(old, _)| old.signature).is_ok()
            })
            .then(|| (format!("the candidate defines helper `{name}` twice"), None)),
    }
}

fn order<'a>((helper, item): &LiveHelper<'_, 'a>) -> (&'a str, &'a str) {
    (helper.signature, item.text)
}

/// Whether every call sees, in the candidate, each overload that it sees in the baseline. One that
/// comes too late is as good as missing: the call compiles, through an implicit conversion.
fn same_overloads_in_scope(
    old: &[LiveHelper],
    new: &[LiveHelper],
    mut is_called_between: impl FnMut(usize, usize) -> bool,
) -> bool {
    // A lone helper that comes too late is left to the check of definitions.
    old.len() == new.len()
        && (old.len() == 1
            || old.iter().zip(new).all(|((_, old), (_, new))| {
                new.position <= old.position || !is_called_between(old.position, new.position)
            }))
}

pub(crate) fn first_changed_line<'a>(
    mut old: impl Iterator<Item = &'a str>,
    mut new: impl Iterator<Item = &'a str>,
) -> LineChange {
    loop {
        return match (old.next(), new.next()) {
            (Some(old), Some(new)) if old == new => continue,
            (Some(old), Some(new)) => {
                let [old, new] = [old, new].map(excerpt);
                (format!("`{old}` became `{new}`"), Some([old.into(), new.into()]))
            }
            (Some(old), None) => (format!("`{}` is gone", excerpt(old)), None),
            (None, Some(new)) => (format!("`{}` is new", excerpt(new)), None),
            (None, None) => ("the same lines form other items".to_owned(), None),
        };
    }
}

fn excerpt(line: &str) -> &str {
    let line = line.trim();
    &line[..line.floor_char_boundary(120)]
}
