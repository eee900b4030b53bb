//! Reads the logs of the compilers that descend from clang.

use std::sync::LazyLock;

use regex::Regex;

/// As much of a log as a report needs.
const MOST_BYTES: usize = 64 << 10;

/// The start of a compiler's output, as text.
pub fn log(output: &[u8]) -> String {
    String::from_utf8_lossy(&output[..output.len().min(MOST_BYTES)]).into_owned()
}

/// The text of each error, without its file and position.
pub fn errors(log: &str) -> impl Iterator<Item = &str> {
    static ERROR: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^(?:\S.*?: ?)??(?:fatal )?error: (.*\S)").unwrap());
    ERROR.captures_iter(log).map(|found| found.extract::<1>().1[0])
}

#[cfg(test)]
mod tests {
    #[test]
    fn errors_lose_their_position_and_quoted_source_is_not_an_error() {
        let log = "C:\\My Files\\a.metal:3:7: error: no member: x\r\n    case error: break;\r\n\
            a.metal:1:1: note: declared here\nfatal error: too many errors\n2 errors generated.";
        assert_eq!(super::errors(log).collect::<Vec<_>>(), ["no member: x", "too many errors"]);
    }
}
