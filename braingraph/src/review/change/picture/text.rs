//! Fits text into a box of a flowchart, and keeps Mermaid from reading anything into it.

use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

/// The diff has the rest of a longer box or line.
const MAX_LINES: usize = 10;
const MAX_LINE_LENGTH: usize = 120;

/// Mermaid breaks a line only at a space, and makes room for no more than about this many characters.
const WIDTH: usize = 24;

/// A character that is not seen.
const WORD_JOINER: char = '\u{2060}';

/// A bold title above its lines.
pub(super) fn label(title: &str, lines: &[String]) -> String {
    let more = (lines.len() > MAX_LINES).then(|| format!("… and {} more", lines.len() - MAX_LINES));
    let lines = lines.iter().take(MAX_LINES).chain(&more);
    let rows = |text: &str| {
        rows(text)
            .iter()
            .map(|row| escaped(row))
            .collect::<Vec<_>>()
            .join("<br>")
    };
    let title = format!("<b>{}</b>", rows(title));
    [title]
        .into_iter()
        .chain(lines.map(|line| rows(line)))
        .collect::<Vec<_>>()
        .join("<br>")
}

/// `text`, broken within each word that is too long for a box, after a mark where there is one.
fn rows(text: &str) -> Vec<String> {
    let mut chars: Vec<_> = text.chars().collect();
    if chars.len() > MAX_LINE_LENGTH {
        chars.splice(MAX_LINE_LENGTH - 1.., ['…']);
    }
    let (mut rows, mut rest) = (Vec::new(), &chars[..]);
    while let Some(start) = rest.windows(WIDTH + 1).position(|it| !it.contains(&' ')) {
        let mark = (rest[start..start + WIDTH].iter()).rposition(|c| "(.:_,".contains(*c));
        let (row, next) = rest.split_at(start + mark.map_or(WIDTH, |at| at + 1));
        rows.push(String::from_iter(row));
        rest = next;
    }
    rows.push(String::from_iter(rest));
    rows
}

/// No one reads this text as a diff, so every mark that could mean something is given by its number.
pub(super) fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for (index, c) in text.char_indices() {
        let follows_direction = text[..index].to_ascii_lowercase().ends_with("direction");
        if c.is_control() || matches!(c, '\u{2028}' | '\u{2029}') {
            escaped.push('\u{fffd}');
        } else if c.is_ascii_punctuation() && !"(),".contains(c) || c == ' ' && follows_direction {
            escaped.extend(["#", &u32::from(c).to_string(), ";"]);
        } else {
            escaped.push(c);
        }
        // Mermaid 11 looks for `\n`, `$$` and `fa:fa-` after it has put the marks back.
        if matches!(c, '\\' | '$') || text[index..].starts_with(":fa-") {
            escaped.push(WORD_JOINER);
        }
    }
    escaped
}
