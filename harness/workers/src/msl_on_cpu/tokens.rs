//! Splits MSL into tokens.

use std::sync::LazyLock;

use regex::Regex;

/// A piece of the source. Comments and `#include` lines are none.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    /// Its offset in the source.
    pub start: usize,
}

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let kinds = [
        r"//.*|#include.*",
        r#""(?:[^"\\]|\\.)*""#,
        r"\[\[[a-z][^\]]*\]\]",
        r"[0-9][0-9A-Za-z.]*",
        r"[0-9A-Za-z_]+",
        r"::|->|<<|>>|&&|\S",
    ];
    Regex::new(&kinds.join("|")).expect("a valid pattern")
});

pub fn split(source: &str) -> Vec<Token<'_>> {
    let all =
        TOKEN.find_iter(source).map(|found| Token { text: found.as_str(), start: found.start() });
    all.filter(|token| !token.text.starts_with("//") && !token.text.starts_with('#')).collect()
}

impl<'a> Token<'a> {
    /// Whether it is an identifier or a keyword.
    pub fn is_word(self) -> bool {
        self.text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
    }

    /// What stands between `[[` and `]]`, if it is an attribute.
    pub fn attribute(self) -> Option<&'a str> {
        self.text.strip_prefix("[[")?.strip_suffix("]]")
    }

    fn depth_change(self) -> i32 {
        match self.text {
            "(" | "[" | "{" => 1,
            ")" | "]" | "}" => -1,
            _ => 0,
        }
    }
}

/// The tokens inside the bracket that `tokens` starts with, and those after its end.
pub fn bracketed<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<(&'t [Token<'a>], &'t [Token<'a>])> {
    let mut depth = 0;
    let end = tokens.iter().position(|token| {
        depth += token.depth_change();
        depth <= 0
    })?;
    Some((tokens.get(1..end)?, &tokens[end + 1..]))
}

/// Splits at each `separator` outside brackets and template arguments.
pub fn separated<'t, 'a>(tokens: &'t [Token<'a>], separator: &str) -> Vec<&'t [Token<'a>]> {
    let (mut depth, mut templates, mut previous_end) = (0, 0, 0);
    let parts = tokens.split(|token| {
        // naga puts spaces around operators, and none before the brackets of a template.
        if token.start == previous_end {
            templates += i32::from(token.text == "<");
            templates -= token.text.bytes().take_while(|&byte| byte == b'>').count() as i32;
        }
        previous_end = token.start + token.text.len();
        depth += token.depth_change();
        depth == 0 && templates == 0 && token.text == separator
    });
    parts.filter(|part| !part.is_empty()).collect()
}
