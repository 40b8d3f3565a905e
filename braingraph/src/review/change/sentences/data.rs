//! Sentences about what has no arrow: declarations, blocks, routines and embedded brains.

use std::format;
use std::string::String;
use std::vec::Vec;

use super::{fields, list, names, paragraph, place, without};
use crate::review::change::comparison::Comparison;
use crate::review::change::description::{Description, ROOT, Routine, State};
use crate::review::change::markdown::code;
use crate::review::change::tokens::tokens;

pub(super) fn all(comparison: &Comparison<'_>, said: &mut Vec<String>) {
    let (old, new) = (comparison.old.brain, comparison.new.brain);
    for (before, now) in comparison.kept_states() {
        said.extend(contents(new, before, now));
        said.extend(endings(before, now));
    }
    routines(old, new, said);
    fields::all(old, new, said);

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
    let has = |state: &State, starts: &[&str]| {
        (state.lines.iter()).any(|line| starts.iter().any(|it| line.starts_with(it)))
    };
    let embed = |state: &State| state.embed.as_ref().map(|it| it.text.clone());
    let (mut changed, mut came, mut went) = (Vec::new(), Vec::new(), Vec::new());
    for (starts, part) in parts.into_iter().filter(|(starts, _)| differs(starts)) {
        match (has(old, starts), has(new, starts)) {
            (false, _) => came.push(part),
            (_, false) => went.push(part),
            _ => changed.push(part),
        }
    }
    changed.extend((old.arguments != new.arguments).then_some("the arguments"));
    changed.extend((embed(old) != embed(new)).then_some("the `embed`"));
    let clause = |parts: Vec<&str>, one: &str, many: &str| {
        let is_plural = parts.len() > 1 || parts.contains(&"the variables");
        let verb = if is_plural { many } else { one };
        list(parts.into_iter().map(String::from)).map(|it| format!("{it} {verb}"))
    };
    let clauses = [
        clause(changed, "changed", "changed"),
        clause(came, "is new", "are new"),
        clause(went, "is gone", "are gone"),
    ];
    let clauses =
        (clauses.into_iter().flatten()).reduce(|all, next| format!("{all}, and {next}"))?;

    let leaves = brain.within(&new.name).into_iter().skip(1);
    let leaves = leaves.filter(|it| it.children.is_empty() && !it.is_final);
    let gated =
        names(leaves.map(|it| &it.name)).filter(|_| has(new, &["gate"]) && differs(&["gate"]));
    Some(paragraph([
        Some(format!("In {}, {clauses}.", place(&new.name))),
        gated.map(|it| format!("The gate can suspend {it}.")),
        names(without(&new.gotos, &old.gotos)).map(|it| format!("It now has a `goto` to {it}.")),
        names(without(&old.gotos, &new.gotos))
            .map(|it| format!("It has no `goto` to {it} any more.")),
    ]))
}

fn endings(old: &State, new: &State) -> Vec<String> {
    let (Some(before), Some(now)) = (&old.embed, &new.embed) else {
        return Vec::new();
    };
    let subject = if before.brain == now.brain {
        format!("{}, embedded in {},", code(&now.brain), place(&new.name))
    } else {
        format!("What {} embeds", place(&new.name))
    };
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
            let is_call = |it: &[&str]| it[0] == "call" && callees.contains(&it[1]);
            words.windows(2).any(is_call)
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
