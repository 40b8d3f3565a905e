//! The key that an error belongs to, and the likely cause of a syntax error.

use std::format;
use std::string::String;

use toml::de::{DeTable, DeValue};

use crate::serial::{duration_text, typing};

/// The innermost key whose name or value covers `offset`, as in `eyes.beats[1]`.
pub fn key_at(text: &str, offset: usize) -> Option<String> {
    let document = DeValue::Table(DeTable::parse(text).ok()?.into_inner());
    Some(path_within(&document, offset)?.strip_prefix('.')?.into())
}

fn path_within(value: &DeValue<'_>, offset: usize) -> Option<String> {
    // A table's span is only its header, so its entries are searched wherever the offset is.
    let rest = |value: &toml::Spanned<DeValue<'_>>| {
        path_within(value.get_ref(), offset)
            .or_else(|| value.span().contains(&offset).then(String::new))
    };
    match value {
        DeValue::Table(table) => table.iter().find_map(|(key, value)| {
            let rest = rest(value).or_else(|| key.span().contains(&offset).then(String::new))?;
            Some(format!(".{}{rest}", key.get_ref()))
        }),
        DeValue::Array(items) => (items.iter().enumerate())
            .find_map(|(index, item)| Some(format!("[{index}]{}", rest(item)?))),
        _ => None,
    }
}

/// What to mend in the line at `offset`, which does not parse.
pub fn syntax_cause(text: &str, offset: usize) -> Option<String> {
    let start = text.get(..offset)?.rfind('\n').map_or(0, |end| end + 1);
    // Any character is right in a string or a comment, and a comma is in a list.
    let (mut bare, mut quote) = (String::new(), None);
    for c in text[start..].lines().next()?.chars() {
        match (quote, c) {
            (None, '#') => break,
            (None, '"' | '\'') => quote = Some(c),
            (None, _) => bare.push(c),
            (Some(open), _) if open == c => quote = None,
            (Some(_), _) => {}
        }
    }
    if bare.trim_start().starts_with("```") {
        return Some("this line is a Markdown fence: remove it".into());
    }
    let value = bare.split_once('=').map(|(_, value)| value.trim());
    let is_in_list = value.is_none_or(|value| value.starts_with(['[', '{']));
    let suspect = if is_in_list {
        bare.replace(',', " ")
    } else {
        bare.clone()
    };
    if let Some(cause) = typing::cause(&suspect) {
        return Some(format!("this line has {cause}"));
    }
    if value.is_some_and(|value| value.eq_ignore_ascii_case("none") || value == "null") {
        return Some("to switch an option off, write \"none\", in quotes".into());
    }
    let is_duration = |word: &&str| {
        word.starts_with(|c: char| c.is_ascii_digit() || c == '.')
            && word.ends_with(char::is_alphabetic)
            && duration_text::parse(word).is_some()
    };
    let duration = bare
        .split(['=', ',', '[', ']', '{', '}'])
        .skip(usize::from(value.is_some()))
        .map(str::trim)
        .find(is_duration)?;
    Some(format!(
        "a duration with a unit needs quotes: write \"{duration}\""
    ))
}

/// The key that was being written at `offset`, in text that does not parse.
pub fn key_before(text: &str, offset: usize) -> Option<String> {
    let is_key = |word: &&str| {
        !word.is_empty()
            && word
                .chars()
                .all(|c| c.is_alphanumeric() || "_-.".contains(c))
    };
    let line_end = text
        .get(offset..)?
        .find('\n')
        .map_or(text.len(), |length| offset + length);

    let (mut table, mut key) = (None, None);
    for line in text[..line_end].lines().map(str::trim) {
        if line.starts_with('[') {
            if let Some(name) = line
                .split(['[', ']'])
                .map(str::trim)
                .find(|part| !part.is_empty())
                .filter(is_key)
            {
                (table, key) = (Some(name), None);
            }
        } else {
            let first_word = line
                .split(['=', ':', ' ', '\t', '\u{A0}'])
                .next()
                .filter(is_key);
            key = first_word
                .filter(|word| word.starts_with(|c: char| !c.is_ascii_digit()))
                .or(key);
        }
    }
    match (table, key) {
        (Some(table), Some(key)) => Some(format!("{table}.{key}")),
        (table, key) => table.or(key).map(String::from),
    }
}
