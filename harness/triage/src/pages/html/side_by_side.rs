//! Two texts side by side, with the lines and words that differ marked.

use maud::{Markup, html};
use similar::{ChangeTag, DiffTag, TextDiff};

pub(super) fn of_texts(baseline: &str, candidate: &str) -> Markup {
    let (old, new): (Vec<&str>, Vec<&str>) =
        (baseline.lines().collect(), candidate.lines().collect());
    let operations = similar::capture_diff_slices(similar::Algorithm::Patience, &old, &new);
    html! {
        div.scroll { table.sides {
            tr { th { "baseline" } th { "candidate" } }
            @for (tag, left, right) in operations.iter().map(|operation| operation.as_tag_tuple()) {
                @let (left, right) = (&old[left], &new[right]);
                @for line in 0..left.len().max(right.len()) {
                    tr { (cells(tag, left.get(line).copied(), right.get(line).copied())) }
                }
            }
        } }
    }
}

/// The two sides of each hunk of a unified diff.
pub(super) fn of_unified_diff(diff: &str) -> Markup {
    let side = |other: char| {
        let hunks = diff.lines().skip_while(|line| !line.starts_with("@@"));
        let lines = hunks.skip(1).filter(|line| !line.starts_with(other));
        let lines = lines.map(|line| match line.starts_with("@@") {
            true => "⋯",
            false => line.strip_prefix([' ', '+', '-']).unwrap_or(line),
        });
        lines.collect::<Vec<_>>().join("\n")
    };
    of_texts(&side('+'), &side('-'))
}

fn cells(tag: DiffTag, old: Option<&str>, new: Option<&str>) -> Markup {
    let words = TextDiff::from_words(old.unwrap_or_default(), new.unwrap_or_default());
    let paired = old.is_some() && new.is_some();
    let side = |own: ChangeTag| {
        html! {
            @for change in words.iter_all_changes() {
                @if change.tag() == own && paired { mark { (change.value()) } }
                @else if [own, ChangeTag::Equal].contains(&change.tag()) { (change.value()) }
            }
        }
    };
    let differs = tag != DiffTag::Equal;
    html! {
        td.removed[differs && old.is_some()] { (side(ChangeTag::Delete)) }
        td.added[differs && new.is_some()] { (side(ChangeTag::Insert)) }
    }
}
