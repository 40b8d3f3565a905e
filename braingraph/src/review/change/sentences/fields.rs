//! Sentences about params and blackboard fields.

use std::format;
use std::string::String;
use std::vec::Vec;

use super::{list, paragraph, place, without};
use crate::review::change::description::{Description, Field, ROOT};
use crate::review::change::markdown::code;
use crate::review::change::tokens::{is_word, tokens};

pub(super) fn all(old: &Description, new: &Description, said: &mut Vec<String>) {
    let is_same = |a: &Field, b: &Field| (a.kind, &a.name) == (b.kind, &b.name);
    for field in without(&new.fields, &old.fields) {
        let subject = format!("the {} {}", field.kind, code(&field.name));
        let Some(before) = old.fields.iter().find(|it| is_same(it, field)) else {
            said.push(paragraph([Some(format!("{subject} is new."))]));
            continue;
        };
        let default = |it: &Field| it.default.as_deref().map_or("the type's own".into(), code);
        let first = if before.ty != field.ty {
            format!(
                "The type of {subject} is now {}, not {}.",
                code(&field.ty),
                code(&before.ty)
            )
        } else if before.parts.is_empty() && field.parts.is_empty() {
            format!(
                "The default of {subject} is now {}, not {}.",
                default(field),
                default(before)
            )
        } else {
            let parts = without(&field.parts, &before.parts);
            match list(parts.map(|it| code(it.trim_start_matches(['·', ' '])))) {
                Some(parts) => format!("The default of {subject} now has {parts}."),
                None => format!("The default of {subject} changed."),
            }
        };
        let users = list(users(new, field)).map(|it| format!("It is used by {it}."));
        said.push(paragraph([Some(first), users]));
    }
    for field in &old.fields {
        if !new.fields.iter().any(|it| is_same(it, field)) {
            said.push(format!("The {} {} is gone.", field.kind, code(&field.name)));
        }
    }
}

/// The rules, states and routines that name the field.
///
/// The text does not say what the params are called. So a name counts as theirs only if all that
/// is ever done with it is to take one of their fields, which is not so for a variable or the context.
fn users(brain: &Description, field: &Field) -> Vec<String> {
    let code_by_user = code_by_user(brain);
    let lines = code_by_user
        .iter()
        .flat_map(|(_, lines)| lines)
        .chain(&brain.header);
    let lines: Vec<_> = lines.map(|line| tokens(line)).collect();
    let is_field =
        |name: &str| (brain.fields.iter()).any(|it| it.kind == field.kind && it.name == name);
    let only_has_fields = |owner: &&str| {
        lines.iter().all(|words| {
            let mut uses = (0..words.len()).filter(|&at| words[at] == *owner);
            uses.all(|at| matches!(words[at + 1..], [".", name, ..] if is_field(name)))
        })
    };

    let mut owners: Vec<_> = lines
        .iter()
        .flat_map(|it| owners(it, &field.name))
        .collect();
    owners.sort_unstable();
    owners.dedup();
    owners.retain(only_has_fields);
    let is_unique = brain
        .fields
        .iter()
        .filter(|it| it.name == field.name)
        .count()
        == 1;
    let (&[owner], true) = (&owners[..], is_unique) else {
        return Vec::new();
    };
    let names_it = |line: &String| self::owners(&tokens(line), &field.name).contains(&owner);
    let users = code_by_user
        .iter()
        .filter(|(_, lines)| lines.iter().any(names_it));
    users.map(|(user, _)| user.clone()).collect()
}

/// The `x` of each `x.field` that begins an expression and is no call.
fn owners<'a>(words: &[&'a str], field: &str) -> Vec<&'a str> {
    let owner = |at: usize| match words[at..] {
        [_, ".", _, "(", ..] => None,
        [owner, ".", name, ..] if name == field => {
            let is_range = words[..at].ends_with(&[".", "."]);
            let is_first = is_range || !words[..at].ends_with(&["."]);
            let is_variable = owner.starts_with(|c: char| is_word(c) && !c.is_uppercase());
            (is_first && is_variable).then_some(owner)
        }
        _ => None,
    };
    (0..words.len()).filter_map(owner).collect()
}

fn code_by_user(brain: &Description) -> Vec<(String, Vec<String>)> {
    let mut found = Vec::new();
    for state in brain.within(ROOT) {
        let name = place(&state.name);
        let initial = state
            .initial
            .iter()
            .flat_map(|it| [it.text.clone(), it.choice.clone()]);
        found.push((
            name.clone(),
            state.own_lines().into_iter().chain(initial).collect(),
        ));
        let rules = state.rules.iter();
        found.extend(rules.map(|it| (format!("{} in {name}", code(&it.text())), it.lines())));
    }
    let routines = brain.routines.iter();
    found.extend(routines.map(|it| (format!("the routine {}", code(&it.name)), it.lines.clone())));
    found
}
