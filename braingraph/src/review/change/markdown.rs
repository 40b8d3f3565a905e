//! Puts users' text into Markdown, so that it stays text.

use std::format;
use std::string::String;

/// `text` as a code span on one line.
pub(in crate::review) fn code(text: &str) -> String {
    let mut line = String::new();
    for c in text.chars() {
        if c.is_control() || matches!(c, '\u{2028}' | '\u{2029}') {
            line.extend(c.escape_default());
        } else {
            line.push(c);
        }
    }
    let longest_run = line.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run + 1);
    let pad = if longest_run > 0 || line.is_empty() {
        " "
    } else {
        ""
    };
    format!("{fence}{pad}{line}{pad}{fence}")
}

#[cfg(test)]
mod tests {
    use super::code;

    #[test]
    fn no_text_ends_its_span_or_its_line() {
        assert_eq!(code("a | <b>"), "`a | <b>`");
        assert_eq!(code("`a`\n```"), "```` `a`\\n``` ````");
    }
}
