//! Finding, measuring and extending the states of a tree.

use proc_macro2::Ident;
use syn::ext::IdentExt;

use crate::Diagnostics;
use crate::syntax::{Initial, State, StatePath};

/// Gives `state` the children, variables and rules of `more`. Any other line gets the error `mend`.
pub fn add(state: &mut State, more: State, mend: &str, diagnostics: &mut Diagnostics) {
    for (keyword, span) in more.lines {
        match keyword {
            "initial" if state.initial.is_empty() => state.lines.push((keyword, span)),
            "initial" | "enter" | "exit" | "tick" | "gate" | "sequence" | "embed" | "cooldown"
            | "signals" | "commands" | "random" => diagnostics.error(span, mend),
            _ => state.lines.push((keyword, span)),
        }
    }
    let only_child = state
        .implicit_initial()
        .filter(|it| !it.needs_arguments() && it.is_final.is_none());
    let only_child = only_child.map(|it| it.name.clone());
    state.rules.splice(..0, more.rules);
    if state.initial.is_empty() {
        state.initial = more.initial;
    }
    // An only child stays the initial state when it gets siblings.
    if let Some(name) = only_child.filter(|_| state.implicit_initial().is_some()) {
        state.initial.push(Initial {
            keyword: name.span(),
            target: StatePath::bare(name),
            condition: None,
        });
    }
    state.arguments.extend(more.arguments);
    state.lets.extend(more.lets);
    state.children.extend(more.children);
}

pub fn find<'a>(parent: &'a mut State, name: &Ident) -> Option<&'a mut State> {
    parent.children.iter_mut().find_map(|child| {
        if child.name.unraw() == name.unraw() {
            Some(child)
        } else {
            find(child, name)
        }
    })
}

pub fn add_names(parent: &State, names: &mut Vec<String>) {
    for child in &parent.children {
        names.push(child.name.unraw().to_string());
        add_names(child, names);
    }
}

/// How many descendants it has, and how deep they nest.
pub fn size(state: &State) -> (usize, usize) {
    let sizes = state.children.iter().map(size);
    sizes.fold((0, 0), |all, child| {
        (all.0 + child.0 + 1, all.1.max(child.1 + 1))
    })
}
