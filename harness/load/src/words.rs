//! The 32-bit words of a header line.

use std::fmt::Write;

/// The most words that one buffer may be given: 16 MiB.
const MAX_WORDS: usize = 1 << 22;

/// Appends the words of `text`. `None` stands for `_`.
pub fn parse(text: &str, words: &mut Vec<Option<u32>>) -> Result<(), String> {
    for token in text.split_whitespace() {
        let (word, count) = match token.split_once('*') {
            Some((word, count)) => {
                (word, count.parse().map_err(|_| format!("`{token}` has no count after its `*`"))?)
            }
            None => (token, 1usize),
        };
        if count > MAX_WORDS - words.len() {
            return Err(format!("a buffer may have at most {MAX_WORDS} words"));
        }
        let word = match word {
            "_" => None,
            _ => Some(number(word).ok_or_else(|| {
                format!(
                    "`{word}` is not a 32-bit word: write 7, -7, 0xff or 1.5, with spaces between"
                )
            })?),
        };
        words.extend(std::iter::repeat_n(word, count));
    }
    Ok(())
}

/// Whether `token` is a word, or a run of them.
pub fn is_word(token: &str) -> bool {
    let word = token.split('*').next().unwrap_or_default();
    word == "_" || number(word).is_some()
}

fn number(text: &str) -> Option<u32> {
    if let Some(digits) = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X")) {
        u32::from_str_radix(digits, 16).ok()
    } else if text.contains('.') {
        text.parse::<f32>().ok().filter(|float| float.is_finite()).map(f32::to_bits)
    } else {
        text.parse::<u32>().ok().or_else(|| text.parse::<i32>().ok().map(i32::cast_unsigned))
    }
}

/// The inverse of [`parse`], with a space before each word.
pub fn format(words: &[Option<u32>]) -> String {
    let mut text = String::new();
    for run in words.chunk_by(PartialEq::eq) {
        let word = match run[0] {
            None => " _".to_owned(),
            Some(word @ ..=9999) => format!(" {word}"),
            Some(word) => format!(" {word:#x}"),
        };
        match run.len() {
            ..=3 => text += &word.repeat(run.len()),
            count => write!(text, "{word}*{count}").expect("a string grows"),
        }
    }
    text
}

/// Little-endian words, the last one padded with zeros.
pub fn from_bytes(bytes: &[u8]) -> Vec<Option<u32>> {
    bytes
        .chunks(4)
        .map(|chunk| Some(chunk.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte))))
        .collect()
}

/// Little-endian bytes. `_` is an error, since an input cannot be just any word.
pub fn to_bytes(words: &[Option<u32>]) -> Result<Vec<u8>, String> {
    let known: Option<Vec<_>> = words.iter().map(|word| word.map(u32::to_le_bytes)).collect();
    known.map(Vec::into_flattened).ok_or_else(|| "`_` may stand only in `expect`".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(text: &str) -> Result<Vec<Option<u32>>, String> {
        let mut words = Vec::new();
        parse(text, &mut words).map(|()| words)
    }

    #[test]
    fn every_spelling_gives_its_bits() {
        let expected =
            [Some(7), Some(u32::MAX), Some(255), Some(0x3fc0_0000), None, Some(2), Some(2)];
        assert_eq!(parsed("7 -1\t0xFF 1.5 _ 2*2").unwrap(), expected);
    }

    #[test]
    fn what_is_not_a_word_is_named() {
        for bad in ["4294967296", "-2147483649", "1,5", "0x", "1.0e99", "seven"] {
            assert!(parsed(bad).unwrap_err().contains(bad), "{bad}");
        }
        assert!(parsed("0*99999999999").unwrap_err().contains("at most"));
    }

    #[test]
    fn formatted_words_read_back() {
        let words = [Some(0), Some(0), Some(0), Some(0), None, Some(1 << 31), Some(5), Some(5)];
        assert_eq!(format(&words), " 0*4 _ 0x80000000 5 5");
        assert_eq!(parsed(&format(&words)).unwrap(), words);
    }
}
