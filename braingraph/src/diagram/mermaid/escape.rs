//! Keeps source text from being read as Mermaid's grammar, as HTML or as Markdown.
//!
//! `#58;` is drawn as the character 58. Since it is hard to read in a diff, a character is
//! replaced only where its neighbours make it mean something.

use alloc::format;
use alloc::string::{String, ToString};

use crate::diagram::id::{Id, starts_with_direction};

/// The statement that adds a line to the box `id`, in the form that needs the fewest escapes.
#[inline]
pub(super) fn box_line(text: &str, id: &Id) -> String {
    if text.contains('"') && !text.contains(';') {
        format!("{id} : {}", after_colon(text, &[id]))
    } else {
        format!("state \"{}\" as {id}", quoted(text, id))
    }
}

/// Text to follow `ids` and a colon. It may hold `"`, but `::` must be written as `∷`.
#[inline]
pub(super) fn after_colon(text: &str, ids: &[&Id]) -> String {
    let looks_like_style = is_style(text) || ids.iter().any(|id| is_style(&id.to_string()));
    let escaped = replace(text, |at| {
        let is_in_path = at.before.ends_with(':') != at.after.starts_with(':')
            && !at.before.ends_with("::")
            && !at.after.starts_with("::");
        let is_grammar = match at.c {
            ';' | '∷' => true,
            ':' if is_in_path => return false,
            ':' => looks_like_style || at.before.ends_with(':') || at.after.is_empty(),
            _ => false,
        };
        is_grammar || at.is_markup(text)
    });
    escaped.replace("::", "∷")
}

/// A title or a line of the box `id`, to stand between double quotes. It may hold `::` and `;`.
#[inline]
pub(super) fn quoted(text: &str, id: &Id) -> String {
    let looks_like_style = is_style(text) || is_style(&id.to_string());
    replace(text, |at| {
        let is_grammar = match at.c {
            '"' => true,
            ':' => looks_like_style && may_hold_hash(at.after),
            '[' => ["[fork]]", "[join]]", "[choice]]"]
                .iter()
                .any(|shape| starts_with_ignoring_case(at.after, shape)),
            _ => false,
        };
        is_grammar || at.is_markup(text)
    })
}

/// The text of a `%%` line.
#[inline]
pub(super) fn comment(text: &str) -> String {
    replace(text, |at| {
        // Mermaid rewrites the quotes in a tag, and one left open runs on into later lines.
        let opens_tag = at.c == '<' && at.after.starts_with(is_word) && !at.after.contains('>');
        opens_tag || at.is_read_before_parsing()
    })
}

/// Mermaid takes a `:` and a later `#` on such a line for a colour, and drops the last `;`.
#[inline]
fn is_style(text: &str) -> bool {
    text.contains("style") || text.contains("classDef")
}

/// Whether the word that `text` begins with may have a `#` in it, once it is escaped.
#[inline]
fn may_hold_hash(text: &str) -> bool {
    let word = text.split(' ').next().unwrap_or(text);
    let is_plain = |c: char| c.is_alphanumeric() || ":(),.".contains(c);
    !word.chars().all(is_plain) || word.to_ascii_lowercase().ends_with("direction")
}

fn replace(text: &str, must_escape: impl Fn(&Spot<'_>) -> bool) -> String {
    let mut escaped = String::with_capacity(text.len());
    for (index, c) in text.char_indices() {
        let (before, after) = (&text[..index], &text[index + c.len_utf8()..]);
        if must_escape(&Spot { before, c, after }) {
            escaped.extend(["#", &u32::from(c).to_string(), ";"]);
        } else {
            escaped.push(c);
        }
    }
    escaped
}

/// A character among its neighbours.
struct Spot<'a> {
    before: &'a str,
    c: char,
    after: &'a str,
}

impl Spot<'_> {
    /// Whether it ends the line, or begins a directive or an escape. Even a comment is not safe.
    #[inline]
    fn is_read_before_parsing(&self) -> bool {
        match self.c {
            '%' => self.before.ends_with('%'),
            '#' => is_name_then_semicolon(self.after),
            '\u{2028}' | '\u{2029}' => true,
            c => c.is_control(),
        }
    }

    /// Whether it would not be drawn as itself, as part of `paragraph`.
    #[inline]
    fn is_markup(&self, paragraph: &str) -> bool {
        let Self { before, c, after } = *self;
        let is_spaced = before.ends_with(' ') && after.starts_with(' ');
        match c {
            '<' => after.starts_with(|next| is_word(next) || "/!?".contains(next)),
            '&' => after.starts_with('#') || is_html_entity(after),
            '*' | '~' => !is_spaced && paragraph.matches(c).count() > 1,
            '_' => self.may_open_emphasis() && may_close_emphasis(paragraph),
            ']' => after.starts_with('('),
            '\\' => after.starts_with(|next: char| "nN".contains(next) || !next.is_alphanumeric()),
            '$' => before.ends_with('$'),
            ':' => after.starts_with("fa-"),
            '`' => true,
            ' ' => self.follows_direction(),
            _ => self.is_read_before_parsing(),
        }
    }

    #[inline]
    fn may_open_emphasis(&self) -> bool {
        let is_in_word = self
            .before
            .trim_end_matches('_')
            .ends_with(char::is_alphanumeric);
        !is_in_word && !self.after.trim_start_matches('_').starts_with(' ')
    }

    #[inline]
    fn follows_direction(&self) -> bool {
        self.before.to_ascii_lowercase().ends_with("direction")
            && starts_with_direction(&self.after.trim_start().to_ascii_lowercase())
    }
}

/// Whether `text` has two runs of `_`. Mermaid 13 pairs them even if one lies inside a word.
#[inline]
fn may_close_emphasis(text: &str) -> bool {
    text.split_once('_')
        .is_some_and(|(_, rest)| rest.trim_start_matches('_').contains('_'))
}

/// Whether a browser reads `&` and then `text` as an entity. The oldest ones need no `;`.
#[inline]
fn is_html_entity(text: &str) -> bool {
    const SIGNS: &str = "acute aelig amp brvbar cedil cent copy curren deg divide eth frac gt \
        iexcl iquest laquo lt macr micro middot nbsp not ordf ordm para plusmn pound quot raquo \
        reg sect shy sup1 sup2 sup3 szlig thorn times uml yen";
    const ACCENTS: &str = "acute cedil circ grave ring slash tilde uml";
    let begins = |text, names: &str| {
        names
            .split(' ')
            .any(|name| starts_with_ignoring_case(text, name))
    };

    is_name_then_semicolon(text)
        || begins(text, SIGNS)
        || (text.strip_prefix(char::is_alphabetic)).is_some_and(|rest| begins(rest, ACCENTS))
}

#[inline]
fn is_name_then_semicolon(text: &str) -> bool {
    text.starts_with(is_word) && text.trim_start_matches(is_word).starts_with(';')
}

#[inline]
fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

#[inline]
fn starts_with_ignoring_case(text: &str, prefix: &str) -> bool {
    (text.get(..prefix.len())).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
}
