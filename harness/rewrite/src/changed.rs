//! Which lines of a file hold changed code.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{TokenStream, TokenTree};
use similar::{Algorithm, DiffTag, capture_diff_slices};

/// The lines that are new in `text`, or that follow a removal, each with the offset of its first
/// name or literal. Comments, brackets and indentation are no change.
pub fn lines(old: &str, text: &str) -> BTreeMap<usize, usize> {
    let (before, after) = (code_lines(old), code_lines(text));
    let words = |lines: &BTreeMap<usize, usize>, text: &str| -> Vec<String> {
        let numbered = text.lines().zip(1..).filter(|(_, number)| lines.contains_key(number));
        numbered.map(|(line, _)| line.trim().to_owned()).collect()
    };
    let steps =
        capture_diff_slices(Algorithm::Patience, &words(&before, old), &words(&after, text));
    let changed: BTreeSet<_> = steps
        .iter()
        .flat_map(|step| match (step.tag(), step.new_range()) {
            (DiffTag::Equal, _) => 0..0,
            (DiffTag::Delete, gap) => gap.start..gap.start + 1,
            (_, new) => new,
        })
        .collect();
    let after = after.into_iter().enumerate();
    after.filter(|(index, _)| changed.contains(index)).map(|(_, line)| line).collect()
}

fn code_lines(text: &str) -> BTreeMap<usize, usize> {
    let mut lines = BTreeMap::new();
    note_lines(text.parse().unwrap_or_default(), text, &mut lines);
    lines
}

fn note_lines(tokens: TokenStream, text: &str, lines: &mut BTreeMap<usize, usize>) {
    for token in tokens {
        let (span, offset) = (token.span(), token.span().byte_range().start);
        match token {
            // The tokens that stand for a doc comment.
            _ if text[offset..].starts_with('/') => {}
            TokenTree::Group(group) => note_lines(group.stream(), text, lines),
            TokenTree::Punct(_) => {}
            TokenTree::Ident(_) | TokenTree::Literal(_) => {
                for line in span.start().line..=span.end().line {
                    lines.entry(line).or_insert(offset);
                }
            }
        }
    }
}
