//! Splits the printer's own text into tokens, and knows the names that the printer gives.

/// The printer's names are one of these and a number.
const STEMS: [&str; 11] = ["A", "S", "a", "c", "fun", "g", "k", "m", "o", "t", "v"];

const OPERATORS: [&str; 21] = [
    "<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++", "--", "->", "+=", "-=",
    "*=", "/=", "%=", "&=", "|=", "^=",
];

pub fn is_word(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphanumeric() || c == '_')
        || token.len() > 1 && token.starts_with('.')
}

/// The stem of a name that the printer gave.
pub fn stem(token: &str) -> Option<&str> {
    let stem = token.trim_end_matches(|c: char| c.is_ascii_digit());
    (stem.len() < token.len() && STEMS.contains(&stem)).then_some(stem)
}

/// Every token of a text without comments. A run of blank space is a token too.
pub fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = text.chars().next()?;
        let run = |goes_on: fn(char) -> bool| text.find(|c| !goes_on(c)).unwrap_or(text.len());
        let length = if first.is_whitespace() {
            run(char::is_whitespace)
        } else if text.strip_prefix('.').unwrap_or(text).starts_with(|c: char| c.is_ascii_digit()) {
            number_length(text)
        } else if is_word(&text[..first.len_utf8()]) {
            run(|c| c.is_alphanumeric() || c == '_')
        } else {
            OPERATORS
                .iter()
                .find(|&it| text.starts_with(it))
                .map_or(first.len_utf8(), |it| it.len())
        };
        let (token, rest) = text.split_at(length);
        text = rest;
        Some(token)
    })
}

fn number_length(text: &str) -> usize {
    let exponent = if text.starts_with("0x") || text.starts_with("0X") { b'p' } else { b'e' };
    let bytes = text.as_bytes();
    let goes_on = |at: usize| match bytes[at] {
        b'+' | b'-' => bytes[at - 1].to_ascii_lowercase() == exponent,
        byte => byte == b'.' || byte.is_ascii_alphanumeric(),
    };
    (1..bytes.len()).find(|&at| !goes_on(at)).unwrap_or(bytes.len())
}

pub fn mentions(text: &str, name: &str) -> bool {
    tokens(text).any(|token| token == name)
}

/// A message about a spelled text, without the names that change from one spelling to the next.
pub fn without_names(message: &str) -> String {
    let is_name = |token: &str| stem(token).is_some() || is_word(token) && !token.is_ascii();
    tokens(message).map(|token| if is_name(token) { "_" } else { token }).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_sign_belongs_to_a_number_only_in_its_exponent() {
        let tokens: Vec<_> = super::tokens("0x1e-.5e-3>>=0x1.8p+2f+v1.x").collect();
        assert_eq!(tokens, ["0x1e", "-", ".5e-3", ">>=", "0x1.8p+2f", "+", "v1", ".", "x"]);
    }
}
