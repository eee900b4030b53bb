//! Tells a header line from prose. A slip in one must not pass for prose, or nothing is checked.

use std::collections::HashSet;

use naga::ResourceBinding;

use super::comments::{Comment, Place};
use super::keys::{KEYS, Shape};
use crate::words;

/// Other words that people reach for.
const SYNONYMS: [(&str, &str); 5] = [
    ("output", "expect"),
    ("result", "expect"),
    ("dispatch", "workgroups"),
    ("entrypoint", "entry"),
    ("pushconstants", "immediates"),
];

/// `KEY [ARGUMENT]: VALUE`.
pub struct Line<'a> {
    pub key: &'static str,
    pub argument: Option<&'a str>,
    pub value: &'a str,
}

/// What a comment is meant as.
pub enum Meant<'a> {
    Prose,
    Line(Line<'a>),
    /// A line with this key, which is not written as one.
    Slip(&'static str),
}

impl Line<'_> {
    /// The number before its colon, or 0.
    pub fn number(&self) -> Result<u32, String> {
        self.argument
            .map_or(Ok(0), str::parse)
            .map_err(|_| format!("write it as `{} NUMBER:`", self.key))
    }

    pub fn binding(&self, bare: Option<ResourceBinding>) -> Result<ResourceBinding, String> {
        self.argument
            .map_or(bare, binding)
            .ok_or_else(|| format!("write the binding as `{} GROUP.BINDING:`", self.key))
    }
}

fn binding(text: &str) -> Option<ResourceBinding> {
    let (group, binding) = text.split_once('.')?;
    Some(ResourceBinding { group: group.parse().ok()?, binding: binding.parse().ok()? })
}

/// The names that a shader declares or calls as functions.
pub fn functions(text: &str) -> HashSet<&str> {
    let is_name = |c: char| c.is_alphanumeric() || c == '_';
    text.split('(').filter_map(|before| before.rsplit(|c| !is_name(c)).next()).collect()
}

pub fn meant<'a>(comment: &Comment<'a>, functions: &HashSet<&str>) -> Meant<'a> {
    let text = comment.text.trim_start_matches(['@', '#', '-', ' ']);
    let (word, rest) =
        text.split_at(text.find(|c: char| !c.is_alphabetic() && c != '_').unwrap_or(text.len()));
    let Some((key, shape)) = key_like(word) else { return Meant::Prose };
    let bare = matches!(shape, Shape::Record) && rest.trim_start().starts_with('(');
    let (head, value) = rest.split_once([':', '=', '：']).filter(|_| !bare).unwrap_or(("", rest));
    let (head, value) = (head.trim(), value.trim());
    let numbered = head.starts_with(|c: char| c.is_ascii_digit() || "([".contains(c));
    let named = matches!(shape, Shape::Override);
    if !(head.is_empty() || numbered || key == "expect" || named) {
        return Meant::Prose;
    }

    let has_colon = rest.split_once(':').is_some_and(|(before, _)| before.trim() == head);
    let argument = Some(head).filter(|head| !head.is_empty());
    let well_formed = word.eq_ignore_ascii_case(key)
        && has_colon
        && text.len() == comment.text.len()
        && !head.contains(char::is_whitespace)
        && (numbered || argument.is_none() || named);
    let (plain, fits) = (word == key, shape.fits(value, functions));
    let is_meant = match comment.place {
        Place::Top if well_formed => {
            let terse = plain && value.split_whitespace().nth(1).is_none();
            fits || terse || binding(head).is_some() || shape.is_attempted_by(value)
        }
        // `Input 0` and `Workgroup: 64` describe a shader, and `Expected: 5` hardly does.
        Place::Top => {
            fits && (key == "expect" || !word.starts_with(char::is_uppercase) || numbered)
        }
        Place::Between => fits && (well_formed || word.to_lowercase().starts_with("exp")),
        Place::InCode => fits && well_formed && plain,
    };
    match (is_meant, well_formed) {
        (false, _) => Meant::Prose,
        (true, true) => Meant::Line(Line { key, argument, value }),
        (true, false) => Meant::Slip(key),
    }
}

/// The key that `word` is, but for its letter case, an ending or one slip of the hand.
fn key_like(word: &str) -> Option<(&'static str, Shape)> {
    let word = word.to_lowercase().replace('_', "");
    let is_like = |known: &str| {
        let ending = word.strip_prefix(known);
        ending.is_some_and(|it| ["", "s", "ed", "ing", "ation", "ations"].contains(&it))
            || word.len().abs_diff(known.len()) < 2 && strsim::osa_distance(&word, known) < 2
    };
    let synonym = SYNONYMS.into_iter().find(|(other, _)| is_like(other)).map(|(_, key)| key);
    let exact = KEYS.into_iter().find(|&(key, _)| key == word);
    exact.or_else(|| KEYS.into_iter().find(|&(key, _)| is_like(key) || synonym == Some(key)))
}

fn tokens(value: &str) -> impl Iterator<Item = &str> {
    value.split(|c: char| c.is_whitespace() || ",;[](){}".contains(c)).filter(|it| !it.is_empty())
}

fn is_numeric(token: &str) -> bool {
    let digits = token.trim_start_matches(['-', '+', '.']);
    digits.starts_with(|c: char| c.is_ascii_digit()) || token.split('*').next() == Some("_")
}

/// Whether `text` holds words and nothing else.
pub fn is_words(text: &str) -> bool {
    let is_word = |token: &str| words::is_word(token.trim_end_matches(['u', 'i', '.']));
    tokens(text).next().is_some() && tokens(text).all(is_word)
}

impl Shape {
    /// Whether `value` is of this shape and could hardly be prose.
    fn fits(self, value: &str, functions: &HashSet<&str>) -> bool {
        match self {
            Self::Words => is_words(value),
            Self::Override => value.parse::<f64>().is_ok() || value.parse::<bool>().is_ok(),
            Self::Record => value.starts_with('(') && value.contains(':'),
            Self::Function => !value.is_empty() && functions.contains(value),
            Self::Settings(is_first) => tokens(value).next().is_some_and(is_first),
            Self::Text => false,
        }
    }

    /// Whether `value`, behind a key and its colon, is more like a wrong value than like prose.
    fn is_attempted_by(self, value: &str) -> bool {
        match self {
            Self::Words => {
                let numeric = tokens(value).filter(|token| is_numeric(token)).count();
                numeric > 0 && 2 * numeric >= tokens(value).count()
                    || value.split_once("//").is_some_and(|(words, _)| is_words(words))
            }
            Self::Override => tokens(value).next().is_some_and(is_numeric),
            Self::Record => value.starts_with(['(', '{']) || value.contains([':', '=']),
            Self::Function | Self::Settings(_) => false,
            Self::Text => true,
        }
    }
}
