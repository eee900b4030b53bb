//! Rewrites the text of a stored case for a later format.
//!
//! The types that wrote it are gone by then, and RON's own `Value` drops the names of variants.
//! So an [`Edit`] works on tokens.

use std::sync::LazyLock;

use regex::Regex;

/// One change to the IR, or to anything else in a case.
///
/// A place is named by the last fields and variants on the way to it, such as
/// `expressions.Select.accept` or `global_variables.binding`. Lists and `Some` have no name.
/// A field that was dropped from the IR needs no edit, since reading passes over it.
#[derive(Clone, Copy, Debug)]
pub enum Edit {
    /// The field or variant `at` is now called `to`.
    Rename { at: &'static str, to: &'static str },
    /// The struct or variant `at` has gained a field, such as `clamp_to_edge: false`.
    Add { at: &'static str, field: &'static str },
    /// The field or variant `at` has another form. `with` maps its text, the name included.
    Replace { at: &'static str, with: fn(&str) -> String },
}

impl Edit {
    /// Text that is no RON stays so, for the reader to refuse.
    pub(crate) fn apply(self, text: &str) -> String {
        let (Self::Rename { at, .. } | Self::Add { at, .. } | Self::Replace { at, .. }) = self;
        let at: Vec<_> = at.split('.').collect();
        let tokens = tokens(text);
        let word = |index: usize| tokens.get(index).map_or("", |token| token.as_str());
        let (mut edited, mut copied) = (String::new(), 0);
        let mut put = |start: usize, end: usize, new: &str| {
            edited.extend([&text[copied..start], new]);
            copied = end;
        };
        // The names that lead here, and how many of them lead to each open bracket.
        let (mut path, mut brackets) = (Vec::new(), Vec::new());
        let mut index = 0;
        while let Some(token) = tokens.get(index) {
            match token.as_str() {
                "(" | "[" | "{" => {
                    brackets.push(path.len());
                    let opens_struct = word(index) == "(" && word(index + 2) == ":";
                    if let Self::Add { field, .. } = self
                        && opens_struct
                        && path.ends_with(&at)
                    {
                        put(token.end(), token.end(), &format!("{field}, "));
                    }
                }
                ")" | "]" | "}" => path.truncate(brackets.pop().unwrap_or_default()),
                "," => path.truncate(brackets.last().copied().unwrap_or_default()),
                name if name != "Some" && name.starts_with(char::is_alphabetic) => {
                    path.push(name);
                    match self {
                        _ if !path.ends_with(&at) => {}
                        Self::Rename { to, .. } => put(token.start(), token.end(), to),
                        Self::Replace { with, .. } => {
                            index += length(&tokens[index..]) - 1;
                            let (start, end) = (token.start(), tokens[index].end());
                            put(start, end, &with(&text[start..end]));
                        }
                        Self::Add { .. } => {}
                    }
                }
                _ => {}
            }
            index += 1;
        }
        edited + &text[copied..]
    }
}

/// Strings, words and marks, without comments.
fn tokens(text: &str) -> Vec<regex::Match<'_>> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?s)//[^\n]*|/\*.*?\*/|"(?:[^"\\]|\\.)*"|\w+|\S"#).expect("a valid pattern")
    });
    TOKEN.find_iter(text).filter(|token| !token.as_str().starts_with('/')).collect()
}

/// How many of `tokens` come before the comma or bracket that ends the item of the first.
fn length(tokens: &[regex::Match<'_>]) -> usize {
    let mut depth = 0;
    let ends = |token: &regex::Match<'_>| {
        match token.as_str() {
            "," | ")" | "]" | "}" if depth == 0 => return true,
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            _ => {}
        }
        false
    };
    tokens.iter().position(ends).unwrap_or(tokens.len())
}
