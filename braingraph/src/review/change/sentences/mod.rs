//! Says what a change means. Where the text does not settle a matter, nothing is said of it.

mod data;
mod fields;
mod rules;
mod states;
mod ways;

use std::format;
use std::string::String;
use std::vec::Vec;

use super::comparison::{Comparison, Placed};
use super::description::ROOT;
use super::markdown::code;

/// A list names no more than this many.
const MAX_LISTED: usize = 8;

pub(super) fn all(comparison: &Comparison<'_>) -> Vec<String> {
    let mut said = Vec::new();
    states::added_and_removed(comparison, &mut said);
    rules::all(comparison, &mut said);
    states::changed(comparison, &mut said);
    data::all(comparison, &mut said);
    ways::in_and_out(comparison, &mut said);
    said
}

/// "`Combat`", or "the root".
fn place(name: &str) -> String {
    if name == ROOT {
        "the root".into()
    } else {
        code(name)
    }
}

/// "`done => Chase` in `Combat`".
fn rule_in(placed: &Placed<'_>) -> String {
    format!(
        "{} in {}",
        code(&placed.rule.text()),
        place(&placed.state.name)
    )
}

/// "a, b and c", or `None` if there is nothing.
fn list(items: impl IntoIterator<Item = String>) -> Option<String> {
    let mut items: Vec<_> = items.into_iter().collect();
    if items.len() > MAX_LISTED {
        let more = items.split_off(MAX_LISTED - 1).len();
        items.push(format!("{more} more"));
    }
    let last = items.pop()?;
    Some(if items.is_empty() {
        last
    } else {
        format!("{} and {last}", items.join(", "))
    })
}

fn names<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> Option<String> {
    list(names.into_iter().map(|name| place(name.as_ref())))
}

/// What `a` has and `b` has not.
fn without<'a, T: PartialEq>(a: &'a [T], b: &'a [T]) -> impl Iterator<Item = &'a T> {
    a.iter().filter(|it| !b.contains(it))
}

/// Joins sentences, and leaves out those that have nothing to say.
fn paragraph(sentences: impl IntoIterator<Item = Option<String>>) -> String {
    let sentences: Vec<_> = sentences.into_iter().flatten().collect();
    let text = sentences.join(" ");
    match text.strip_prefix("the ") {
        Some(rest) => format!("The {rest}"),
        None => text,
    }
}
