//! Shrinks the text of a shader by its brackets and separators alone, so that it need not parse.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_128;

use crate::search::Limits;

/// The tokens to delete, all at once.
type Cut = Vec<Range<usize>>;
type Pass = fn(&[&str]) -> Vec<Cut>;

/// Reduces `text`, which is taken to fail. With `by_lines`, a statement is a line, as in SPIR-V
/// assembly. Also says whether it ended because nothing more could go.
pub fn reduce_text(
    text: &str,
    by_lines: bool,
    limits: Limits,
    mut still_fails: impl FnMut(&str) -> bool,
) -> (String, bool) {
    let must_stop = || {
        limits.deadline.is_some_and(|it| Instant::now() >= it)
            || limits.interrupt.is_some_and(|it| it.load(Relaxed))
    };
    let mut tried = FxHashSet::default();
    let mut fails =
        |text: &str| !must_stop() && tried.insert(xxh3_128(text.as_bytes())) && still_fails(text);
    let passes: &[Pass] =
        if by_lines { &[lines, runs] } else { &[comments, statements, wrappers, runs] };
    let mut best = text.to_owned();
    // The coarsest pass that can take anything comes first, since finer ones have far more to try.
    while passes.iter().any(|&pass| sweep(&mut best, pass, &mut fails, &must_stop)) {}
    let tidied: String = best
        .lines()
        .filter(|line| !line.trim().is_empty())
        .flat_map(|line| [line.trim_end(), "\n"])
        .collect();
    let finished = !must_stop();
    (if fails(&tidied) { tidied } else { best }, finished)
}

/// Tries a pass's cuts from the last to the first, so that a use goes before its declaration. After
/// a success it tries twice as many at once.
fn sweep(
    best: &mut String,
    pass: Pass,
    fails: &mut dyn FnMut(&str) -> bool,
    must_stop: &dyn Fn() -> bool,
) -> bool {
    let text = best.clone();
    let all = tokens(&text);
    let (mut cuts, mut kept, mut batch) = (pass(&all), vec![true; all.len()], 1);
    while !cuts.is_empty() && !must_stop() {
        let start = cuts.len().saturating_sub(batch);
        let mut fewer = kept.clone();
        cuts[start..].iter().flatten().for_each(|range| fewer[range.clone()].fill(false));
        let candidate: String = all.iter().zip(&fewer).filter(|it| *it.1).map(|it| *it.0).collect();
        if fewer == kept || fails(&candidate) {
            (*best, kept, batch) = (candidate, fewer, 2 * batch.min(cuts.len()));
            cuts.truncate(start);
            cuts.retain(|cut| cut.iter().all(|range| kept[range.clone()].contains(&true)));
        } else if batch == 1 {
            cuts.pop();
        } else {
            batch /= 2;
        }
    }
    best.len() < text.len()
}

/// Words, comments, runs of blank space, and single characters.
fn tokens(mut text: &str) -> Vec<&str> {
    let mut all = Vec::new();
    while let Some(first) = text.chars().next() {
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let length = match first {
            _ if text.starts_with("//") => text.find('\n'),
            _ if text.starts_with("/*") => text.find("*/").map(|end| end + 2),
            _ if first.is_whitespace() => text.find(|c: char| !c.is_whitespace()),
            _ if is_word(first) => text.find(|c| !is_word(c)),
            _ => Some(first.len_utf8()),
        };
        let (token, rest) = text.split_at(length.unwrap_or(text.len()));
        all.push(token);
        text = rest;
    }
    all
}

fn is_blank(token: &str) -> bool {
    token.starts_with(char::is_whitespace)
}

fn cuts(ranges: impl IntoIterator<Item = Range<usize>>) -> Vec<Cut> {
    ranges.into_iter().map(|range| vec![range]).collect()
}

fn comments(all: &[&str]) -> Vec<Cut> {
    let is_comment = |&at: &usize| all[at].starts_with("//") || all[at].starts_with("/*");
    cuts((0..all.len()).filter(is_comment).map(|at| at..at + 1))
}

fn lines(all: &[&str]) -> Vec<Cut> {
    let ends = (0..all.len()).filter(|&at| all[at].contains('\n')).map(|at| at + 1);
    cuts(ends.scan(0, |start, end| Some(std::mem::replace(start, end)..end)))
}

/// For each token that opens a bracket, the one that closes it.
fn partners(all: &[&str]) -> Vec<Option<usize>> {
    let (mut partners, mut open) = (vec![None; all.len()], Vec::new());
    for (at, &token) in all.iter().enumerate() {
        match token {
            "(" | "[" | "{" => open.push(at),
            ")" | "]" | "}" => open.pop().into_iter().for_each(|start| partners[start] = Some(at)),
            _ => {}
        }
    }
    partners
}

/// The statements, members or arguments that lie directly within `range`, each with its separator.
fn items(all: &[&str], partners: &[Option<usize>], range: Range<usize>) -> Vec<Range<usize>> {
    let mut outer = Vec::new();
    let mut at = range.start;
    while at < range.end {
        at = partners[at].unwrap_or(at);
        outer.push(at);
        at += 1;
    }
    // A comma may also stand in a template, so it counts only where nothing else parts things.
    let has_statements = outer.iter().any(|&at| [";", "}"].contains(&all[at]));
    let (mut found, mut start, mut in_directive) = (Vec::new(), range.start, false);
    for at in outer {
        in_directive |= all[at] == "#";
        let ends_directive = in_directive && all[at].contains('\n');
        if ends_directive
            || if has_statements { [";", "}"].contains(&all[at]) } else { all[at] == "," }
        {
            found.push(start..at + 1);
            (start, in_directive) = (at + 1, false);
        }
    }
    found
        .extend((!all[start..range.end].iter().all(|it| is_blank(it))).then_some(start..range.end));
    found
}

/// Every item, with the outermost last.
fn statements(all: &[&str]) -> Vec<Cut> {
    let partners = partners(all);
    let insides = partners.iter().enumerate().filter_map(|(open, close)| Some(open + 1..(*close)?));
    let mut found: Vec<_> = insides
        .chain(std::iter::once(0..all.len()))
        .flat_map(|it| items(all, &partners, it))
        .collect();
    found.sort_by_key(|item| (item.end, std::cmp::Reverse(item.start)));
    cuts(found)
}

/// Leaves the body of a block in place of its statement, or one argument in place of its call.
fn wrappers(all: &[&str]) -> Vec<Cut> {
    let (partners, mut found) = (partners(all), Vec::new());
    for (open, close) in
        partners.iter().enumerate().filter_map(|(open, close)| Some((open, (*close)?)))
    {
        if all[open] == "{" {
            let head = all[..open]
                .iter()
                .rposition(|it| [";", "{", "}"].contains(it))
                .map_or(0, |at| at + 1);
            found.push(vec![head..open + 1, close..close + 1]);
            continue;
        }
        let is_called = open > 0 && all[open - 1].starts_with(char::is_alphabetic);
        for item in items(all, &partners, open + 1..close) {
            let end = item.end - usize::from(all[item.end - 1] == ",");
            found.push(vec![open - usize::from(is_called)..item.start, end..close + 1]);
        }
    }
    found
}

/// Up to four tokens in a row, of which a pair of brackets and what it holds is one.
fn runs(all: &[&str]) -> Vec<Cut> {
    let partners = partners(all);
    let starts = (0..all.len()).filter(|&at| !is_blank(all[at]));
    let ends = |start: usize| {
        let next = |&from: &usize| {
            let at = (from..all.len()).find(|&at| !is_blank(all[at]))?;
            (![")", "]", "}"].contains(&all[at])).then(|| partners[at].unwrap_or(at) + 1)
        };
        Vec::from_iter(std::iter::successors(Some(start), next).skip(1).take(4))
    };
    cuts(starts.flat_map(|start| ends(start).into_iter().map(move |end| start..end)))
}

#[cfg(test)]
mod tests {
    use super::*;

    const UNLIMITED: Limits = Limits { deadline: None, jobs: 1, interrupt: None };

    #[test]
    fn a_text_that_does_not_parse_comes_down_to_what_matters() {
        let filler =
            |index| format!("fn f{index}(a: i32) {{\n  // é\n  let b = g(a, {index});\n}}\n");
        let fillers: String = (0..125).map(filler).collect();
        let text = format!(
            "{fillers}fn main() {{ if x {{ y = max(1, (bad(z) + 2)) ?? 3; }} }}\n{fillers}) }}"
        );
        let mut tests = 0;
        let (small, finished) = reduce_text(&text, false, UNLIMITED, |text| {
            tests += 1;
            text.contains("bad(z)")
        });
        assert_eq!((small.trim(), finished), ("bad(z)", true));
        assert!(tests < 400, "{tests}");
    }

    #[test]
    fn assembly_goes_by_lines() {
        let text = "%1 = OpTypeVoid\n%2 = OpTypeInt 32 0\n%3 = OpUndef %2\nOpNop\n";
        let (small, _) =
            reduce_text(text, true, UNLIMITED, |text| text.contains("%3 = OpUndef %2"));
        assert_eq!(small.trim(), "%3 = OpUndef %2");
    }
}
