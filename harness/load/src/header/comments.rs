//! The lines of a shader's comments, and where each stands.

use crate::Language;

/// What may come before a header without ending it.
const DIRECTIVES: [&str; 5] = ["#", "enable ", "requires ", "diagnostic", "precision "];
/// What ends a line in WGSL. The text has no carriage returns left.
const BREAKS: [char; 6] = ['\n', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// Before the first declaration.
    Top,
    /// On a line of its own, between or after declarations.
    Between,
    /// Inside braces, or behind code.
    InCode,
}

/// One line of a comment, without the marks that make it one.
pub struct Comment<'a> {
    pub line: usize,
    pub place: Place,
    pub text: &'a str,
}

pub fn comments(text: &str, language: Language) -> Vec<Comment<'_>> {
    let mut found = Vec::new();
    let (mut open_blocks, mut open_braces, mut declared) = (0usize, 0usize, false);
    for (line, mut rest) in (1..).zip(text.split(BREAKS)) {
        let mut after_code = false;
        while !rest.is_empty() {
            let mut comment = None;
            if open_blocks > 0 {
                let end = block_end(rest, &mut open_blocks, language == Language::Wgsl);
                let inside = if open_blocks == 0 { &rest[..end - 2] } else { rest };
                comment = Some(inside.trim().trim_matches(['*', '!']));
                rest = &rest[end..];
            } else {
                let (code, from) = rest.split_at(comment_start(rest, language));
                let code = code.trim();
                if !code.is_empty() && !DIRECTIVES.iter().any(|it| code.starts_with(it)) {
                    (declared, after_code) = (true, true);
                    open_braces += code.matches('{').count();
                    open_braces = open_braces.saturating_sub(code.matches('}').count());
                }
                if let Some(inside) = from.strip_prefix("/*") {
                    (open_blocks, rest) = (1, inside);
                } else {
                    comment = (!from.is_empty()).then(|| from.trim_start_matches(['/', ';', '!']));
                    rest = "";
                }
            }
            let place = match declared {
                false => Place::Top,
                true if after_code || open_braces > 0 => Place::InCode,
                true => Place::Between,
            };
            found.extend(comment.map(|text| Comment { line, place, text: text.trim() }));
        }
    }
    found
}

fn comment_start(line: &str, language: Language) -> usize {
    match language {
        Language::Spvasm => line.find(';'),
        _ => line.as_bytes().windows(2).position(|pair| matches!(pair, b"//" | b"/*")),
    }
    .unwrap_or(line.len())
}

/// How much of `line` the `open` block comments take, which it closes as it goes.
fn block_end(line: &str, open: &mut usize, nests: bool) -> usize {
    let mut at = 0;
    while *open > 0 && at < line.len() {
        match line.as_bytes().get(at..at + 2) {
            Some(b"*/") => (*open, at) = (*open - 1, at + 2),
            Some(b"/*") if nests => (*open, at) = (*open + 1, at + 2),
            _ => at += 1,
        }
    }
    at
}
