//! Cuts a line of Rust into words, so that a name in a string or in a longer name is not found.

use std::string::String;
use std::vec::Vec;

/// Each word, literal, space and other character of `text`. Together they are `text` again.
pub(super) fn pieces(mut text: &str) -> Vec<&str> {
    let mut found = Vec::new();
    while let Some(first) = text.chars().next() {
        let length = literal_length(text).unwrap_or_else(|| match text.find(|c| !is_word(c)) {
            Some(0) => first.len_utf8(),
            end => end.unwrap_or(text.len()),
        });
        let (piece, rest) = text.split_at(length);
        found.push(piece);
        text = rest;
    }
    found
}

/// The pieces that are not spaces.
pub(super) fn tokens(text: &str) -> Vec<&str> {
    pieces(text).into_iter().filter(|it| *it != " ").collect()
}

/// Each place in `text` where `separator` begins, outside brackets and literals.
pub(super) fn outer_matches(text: &str, separator: &str) -> Vec<usize> {
    let (mut found, mut depth, mut at) = (Vec::new(), 0_usize, 0);
    for piece in pieces(text) {
        if depth == 0 && text[at..].starts_with(separator) {
            found.push(at);
        }
        match piece {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.saturating_sub(1),
            _ => {}
        }
        at += piece.len();
    }
    found
}

pub(super) fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// `text` with each word that `new_name` knows replaced, but for those in a path such as `Pose::A`.
pub(super) fn renamed<'a>(text: &'a str, new_name: impl Fn(&str) -> Option<&'a str>) -> String {
    let pieces = pieces(text);
    let rename = |(index, piece): (usize, &&'a str)| {
        let is_in_path =
            pieces[..index].ends_with(&[":", ":"]) || pieces[index + 1..].starts_with(&[":", ":"]);
        new_name(piece).filter(|_| !is_in_path).unwrap_or(piece)
    };
    pieces.iter().enumerate().map(rename).collect()
}

/// The length of the string or character literal that `text` begins with.
fn literal_length(text: &str) -> Option<usize> {
    let raw = ["r", "br", "cr"]
        .iter()
        .find_map(|it| text.strip_prefix(it));
    if let Some(raw) = raw
        && let Some(inside) = raw.trim_start_matches('#').strip_prefix('"')
    {
        let closing = ["\"", &raw[..raw.len() - inside.len() - 1]].concat();
        return Some(text.len() - inside.len() + inside.find(&closing)? + closing.len());
    }

    let mut chars = text.char_indices();
    let quote = chars
        .next()
        .map(|(_, c)| c)
        .filter(|c| "\"'".contains(*c))?;
    let is_lifetime = !text[1..].starts_with('\\') && text.chars().nth(2) != Some('\'');
    if quote == '\'' && is_lifetime {
        return None;
    }
    while let Some((index, c)) = chars.next() {
        if c == '\\' {
            chars.next();
        } else if c == quote {
            return Some(index + 1);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::{renamed, tokens};

    #[test]
    fn a_literal_is_one_token() {
        assert_eq!(
            tokens(r##"f("a \" b", '"', r#"c " d"#, &'a x)"##).join("|"),
            r##"f|(|"a \" b"|,|'"'|,|r#"c " d"#|,|&|'|a|x|)"##
        );
    }

    #[test]
    fn only_a_whole_word_outside_a_path_is_renamed() {
        let text = r#"in A && Pose::A == A::B && AB == "A""#;
        assert_eq!(
            renamed(text, |word| (word == "A").then_some("Z")),
            r#"in Z && Pose::A == A::B && AB == "A""#
        );
    }
}
