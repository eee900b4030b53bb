//! GLSL has no helpers to reorder, so only comments and blank space may differ.

use crate::Comparison;
use crate::text::first_changed_line;

fn lines(text: &str) -> impl Iterator<Item = &str> {
    let code = text.lines().map(|line| line.split_once("//").map_or(line, |it| it.0).trim());
    // A backslash joins the next line to a comment, so it must stay in sight.
    code.zip(text.lines())
        .map(|(code, line)| if line.ends_with('\\') { line } else { code })
        .filter(|line| !line.is_empty())
}

pub(crate) fn compare(baseline: &str, candidate: &str) -> Comparison {
    if lines(baseline).eq(lines(candidate)) {
        return Comparison::Same;
    }
    Comparison::different(first_changed_line(lines(baseline), lines(candidate)).0)
}
