//! Markdown in which a shader's names and a tool's words stay text.

/// `text` for one line of prose or one cell of a table.
pub(crate) fn text(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        // `:` and `@` would start a link or a mention on GitHub.
        if "\\`*_[]<>&|#!~$@:".contains(c) {
            escaped.push('\\');
        }
        escaped.push(if c.is_control() { ' ' } else { c });
    }
    escaped
}

/// A link, if `address` is a plain web address, and otherwise text.
pub(crate) fn link(address: &str) -> String {
    let is_plain = |c: char| c.is_ascii_graphic() && !"<>".contains(c);
    if address.starts_with("https://") && address.chars().all(is_plain) {
        format!("<{address}>")
    } else {
        text(address)
    }
}

/// One paragraph in which only `code spans` keep their meaning.
pub(crate) fn prose(paragraph: &str) -> String {
    let paragraph = paragraph.trim().replace(char::is_control, " ");
    if paragraph.contains("``") || paragraph.matches('`').count() % 2 == 1 {
        return text(&paragraph);
    }
    let parts = paragraph.split('`').zip([false, true].into_iter().cycle());
    parts.map(|(part, is_code)| if is_code { format!("`{part}`") } else { text(part) }).collect()
}

/// A block of code, in a fence that nothing in it can close.
pub(crate) fn block(language: &str, code: &str) -> String {
    let longest_run = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}", code.trim_end())
}

/// A table whose cells are already Markdown.
pub(crate) fn table<const N: usize>(
    header: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let head = [header.join(" | "), ["---"; N].join(" | ")];
    let lines = head.into_iter().chain(rows.into_iter().map(|row| row.join(" | ")));
    lines.map(|line| format!("| {line} |")).collect::<Vec<_>>().join("\n")
}

/// The first lines of `text`, and how many were left out.
pub(crate) fn head(text: &str, lines: usize) -> String {
    let kept = text.lines().take(lines).collect::<Vec<_>>().join("\n");
    match text.lines().count().saturating_sub(lines) {
        0 => kept,
        rest => format!("{kept}\n... {rest} more lines"),
    }
}

/// `text` on one line, without the control characters that would command a terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// The same, for text of several lines.
pub fn printable_lines(text: &str) -> String {
    text.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), " ")
}

#[cfg(test)]
mod tests {
    use super::link;

    #[test]
    fn only_a_plain_web_address_becomes_a_link() {
        assert_eq!(link("https://www.w3.org/TR/WGSL/#a_b"), "<https://www.w3.org/TR/WGSL/#a_b>");
        assert_eq!(link("https://a><b"), r"https\://a\>\<b");
        assert_eq!(link("javascript:a"), r"javascript\:a");
    }
}
