//! Sentences about what has no arrow: declarations, blocks, routines and embedded brains.

use std::format;
use std::string::String;
use std::vec::Vec;

use super::{list, names, paragraph, place, without};
use crate::review::change::comparison::Comparison;
use crate::review::change::description::{Description, Field, ROOT, Routine, State};
use crate::review::change::markdown::code;
use crate::review::change::tokens::{is_word, tokens};

pub(super) fn all(comparison: &Comparison<'_>, said: &mut Vec<String>) {
    let (old, new) = (comparison.old.brain, comparison.new.brain);
    for (before, now) in comparison.kept_states() {
        said.extend(contents(new, before, now));
        said.extend(endings(before, now));
    }
    routines(old, new, said);
    fields(old, new, said);

    let quoted = |a, b| list(without(a, b).map(|line: &String| code(line)));
    said.extend(quoted(&new.header, &old.header).map(|it| format!("It now declares {it}.")));
    said.extend(quoted(&old.header, &new.header).map(|it| format!("It no longer declares {it}.")));
}

fn contents(brain: &Description, old: &State, new: &State) -> Option<String> {
    let parts: [(&[&str], &str); 6] = [
        (&["let"], "the variables"),
        (&["gate"], "the gate"),
        (&["enter"], "the `enter` block"),
        (&["tick"], "the `tick` block"),
        (&["exit"], "the `exit` block"),
        (&["›", "sequence"], "the sequence"),
    ];
    let differs = |starts: &[&str]| {
        let is_part = |line: &&String| starts.iter().any(|it| line.starts_with(it));
        !(old.lines.iter().filter(is_part)).eq(new.lines.iter().filter(is_part))
    };
    let embed = |state: &State| state.embed.as_ref().map(|it| it.text.clone());
    let changed = parts
        .iter()
        .map(|(starts, part)| (differs(starts), *part))
        .chain([
            (old.arguments != new.arguments, "the arguments"),
            (embed(old) != embed(new), "the `embed`"),
        ]);
    let changed = list(
        changed
            .filter(|(differs, _)| *differs)
            .map(|(_, part)| part.into()),
    )?;

    let has_gate = new.lines.iter().any(|line| line.starts_with("gate"));
    let leaves = brain.within(&new.name).into_iter().skip(1);
    let leaves = leaves.filter(|it| it.children.is_empty() && !it.is_final);
    let gated = names(leaves.map(|it| &it.name)).filter(|_| has_gate && differs(&["gate"]));
    Some(paragraph([
        Some(format!("In {}, {changed} changed.", place(&new.name))),
        gated.map(|it| format!("The gate also suspends {it}.")),
        names(without(&new.gotos, &old.gotos)).map(|it| format!("It can now go to {it}.")),
        names(without(&old.gotos, &new.gotos))
            .map(|it| format!("It has no `goto` to {it} any more.")),
    ]))
}

fn endings(old: &State, new: &State) -> Vec<String> {
    let (Some(before), Some(now)) = (&old.embed, &new.embed) else {
        return Vec::new();
    };
    let subject = format!("{}, embedded in {},", code(&now.brain), place(&new.name));
    let came = without(&now.endings, &before.endings).map(|ending| {
        let takers = (new.rules.iter())
            .filter(|it| it.keyword() == "done" && it.ending().is_none_or(|it| it == ending));
        let taken = match list(takers.map(|it| code(&it.text()))) {
            Some(rules) => format!("That is left to {rules}."),
            None => format!("No `done` rule of {} takes it.", place(&new.name)),
        };
        format!("{subject} has a new ending, {}. {taken}", code(ending))
    });
    let went = names(without(&before.endings, &now.endings));
    came.chain(went.map(|it| format!("{subject} no longer ends in {it}.")))
        .collect()
}

fn routines(old: &Description, new: &Description, said: &mut Vec<String>) {
    let find = |side: &Description, name: &str| side.routines.iter().any(|it| it.name == name);
    for routine in without(&new.routines, &old.routines) {
        let verb = if find(old, &routine.name) {
            "changed"
        } else {
            "is new"
        };
        said.push(paragraph([
            Some(format!("The routine {} {verb}.", code(&routine.name))),
            names(callers(new, routine)).map(|it| format!("It runs in {it}.")),
        ]));
    }
    for routine in old.routines.iter().filter(|it| !find(new, &it.name)) {
        said.push(format!("The routine {} is gone.", code(&routine.name)));
    }
}

/// The states that call the routine, directly or through others.
fn callers<'a>(brain: &'a Description, routine: &'a Routine) -> Vec<&'a str> {
    let calls = |lines: &[String], callees: &[&str]| {
        lines.iter().any(|line| {
            let words = tokens(line);
            let is_call = |it: &[&str]| it[0] == "call" && callees.contains(&it[1]) && it[2] == "(";
            words.windows(3).any(is_call)
        })
    };
    let mut callees = Vec::from([routine.name.as_str()]);
    while let Some(outer) = (brain.routines.iter())
        .find(|it| !callees.contains(&&*it.name) && calls(&it.lines, &callees))
    {
        callees.push(&outer.name);
    }
    let states = brain
        .within(ROOT)
        .into_iter()
        .filter(|it| calls(&it.lines, &callees));
    states.map(|it| it.name.as_str()).collect()
}

fn fields(old: &Description, new: &Description, said: &mut Vec<String>) {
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
