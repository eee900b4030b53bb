//! Spells a signature.

use std::collections::BTreeMap;

use crate::files::digest;

/// The most characters of a signature that describe the bug.
const DESCRIPTION_LENGTH: usize = 44;

/// Words that would use those up and say little.
const FILLERS: &str = "according an as at back be been by came can does expected expression for \
    from has have id in internal invalid is it module must naga needs of on only or should spec \
    src that the to used valid validated vulkan with wrote";

/// `KIND-TARGET[-SIDE]-WORDS-HASH`. The words are cut short; the hash is of them all.
pub(super) fn name(head: &[&str], words: &[String], more: &[&str]) -> String {
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let hash = digest([head, &words, more].concat().join(" ").as_bytes(), 6);
    let description = describe(&[more, &words].concat(), head);
    [head.join("-"), description.join("-"), hash].join("-").replace("--", "-")
}

/// As many of `words` as fit, in their order. Names of opcodes and features go before prose.
fn describe(words: &[&str], taken: &[&str]) -> Vec<String> {
    let is_prose = |word: &str| word.chars().skip(1).all(|c| c.is_ascii_lowercase());
    let mut by_worth: Vec<_> = words.iter().enumerate().collect();
    by_worth.sort_by_key(|(_, word)| is_prose(word));

    let mut chosen = BTreeMap::new();
    let mut room = DESCRIPTION_LENGTH;
    for (place, word) in by_worth {
        let unqualified = word.rsplit(':').next().unwrap_or(word).to_ascii_lowercase();
        let part = unqualified.replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', "");
        let repeated = taken.contains(&&*part) || chosen.values().any(|other| *other == part);
        let filler = is_prose(word) && FILLERS.split_whitespace().any(|filler| filler == part);
        if (2..room).contains(&part.len()) && !repeated && !filler && !part.starts_with("vuid") {
            room -= part.len() + 1;
            chosen.insert(place, part);
        }
    }
    chosen.into_values().collect()
}
