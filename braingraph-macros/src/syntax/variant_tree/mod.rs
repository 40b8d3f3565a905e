//! The tree of a variant: a copy of its base's, with the changes made.

mod head;
mod states;

use proc_macro2::Ident;
use syn::ext::IdentExt;

use self::states::{add, add_names, find, size};
use super::tree::{Change, Routine, State, Variant};
use super::{Brain, compiled_out_message, limit};
use crate::{Diagnostics, suggest};

impl Brain {
    /// Takes the variants out of this block, and makes a whole block of each.
    pub fn split_variants(&mut self, diagnostics: &mut Diagnostics) -> Vec<Self> {
        let mut trees: Vec<Self> = Vec::new();
        for variant in std::mem::take(&mut self.variants) {
            let name = &variant.header.name;
            if trees
                .iter()
                .chain([&*self])
                .any(|it| it.header.name.unraw() == name.unraw())
            {
                diagnostics.error(
                    name.span(),
                    format!("`{name}` already names a brain of this block: rename this variant"),
                );
                continue;
            }
            let mut editor = Editor {
                tree: self.clone(),
                replaced: Vec::new(),
                diagnostics,
            };
            editor.apply(variant);
            trees.push(editor.tree);
        }
        trees
    }
}

struct Editor<'a> {
    tree: Brain,
    /// The kind and the name of each state and routine that is replaced so far.
    replaced: Vec<(&'static str, Ident)>,
    diagnostics: &'a mut Diagnostics,
}

impl Editor<'_> {
    fn apply(&mut self, mut variant: Variant) {
        let (mut all, added) = (
            std::mem::take(&mut self.tree.declarations),
            variant.declarations,
        );
        self.record(&mut all.params, added.params, ("params", "Params", "p"));
        self.record(
            &mut all.blackboard,
            added.blackboard,
            ("blackboard", "Blackboard", "bb"),
        );
        self.tree.declarations = all;
        self.header(variant.header);

        for change in variant.changes {
            match change {
                Change::Replace(state) => self.replace(*state),
                Change::Extend(state) => self.extend(*state),
                Change::ReplaceRoutine(routine) => self.replace_routine(*routine),
            }
        }
        variant.routines.retain(|it| self.is_new_routine(&it.name));
        self.tree.routines.extend(variant.routines);
        let added = std::mem::take(&mut variant.root.children).into_iter();
        variant.root.children = added.filter_map(|state| self.if_new(state)).collect();
        let root = &mut self.tree.root;
        (root.name, root.notes) = (
            variant.root.name.clone(),
            std::mem::take(&mut variant.root.notes),
        );
        variant
            .root
            .lines
            .retain(|line| !matches!(line.0, "params" | "blackboard"));
        let mend = "a variant adds states, routines, rules, params and blackboard fields: move this into the base";
        add(root, variant.root, mend, self.diagnostics);

        let (states, depth) = size(root);
        if (states > limit::STATES || depth > limit::STATE_DEPTH) && self.tree.is_sound {
            let message = format!(
                "with its base's, `{}` has more than {} states, or they nest more than {} deep: move some into another brain, and `embed` it",
                root.name,
                limit::STATES,
                limit::STATE_DEPTH
            );
            self.diagnostics.error(root.name.span(), message);
            self.tree.is_sound = false;
        }
    }

    /// Gives `state` back, unless the base has one of its name, which it was meant to replace.
    fn if_new(&mut self, state: State) -> Option<State> {
        let Some(old) = find(&mut self.tree.root, &state.name) else {
            return Some(state);
        };
        let name = &state.name;
        let message = format!(
            "the base has a state `{name}`: write `replace` or `extend` before this one, or rename it"
        );
        self.diagnostics.error(name.span(), message);
        *old = state;
        None
    }

    fn is_new_routine(&mut self, name: &Ident) -> bool {
        let is_new = self
            .tree
            .routines
            .iter()
            .all(|it| it.name.unraw() != name.unraw());
        if !is_new {
            let message = format!(
                "the base has a routine `{name}`: write `replace` before this one, or rename it"
            );
            self.diagnostics.error(name.span(), message);
        }
        is_new
    }

    fn replace(&mut self, state: State) {
        if self.is_first_replacement("state", &state.name) {
            match find(&mut self.tree.root, &state.name) {
                Some(old) => *old = state,
                None => self.unknown_state(&state.name),
            }
        }
    }

    fn extend(&mut self, mut more: State) {
        let Some(state) = find(&mut self.tree.root, &more.name) else {
            // Other lines may name the children that it adds.
            add_names(&more, &mut self.tree.skipped);
            return self.unknown_state(&more.name);
        };
        let name = &more.name;
        let mend = format!(
            "`extend` adds children, variables and rules: to change more, write `replace state {name}`"
        );
        let modifiers = [
            (more.is_final, state.is_final),
            (more.committed, state.committed),
            (more.parallel, state.parallel),
        ];
        if let Some(span) = modifiers
            .into_iter()
            .find_map(|(new, old)| new.filter(|_| old.is_none()))
        {
            self.diagnostics.error(span, &mend);
        }
        state.notes.was.append(&mut more.notes.was);
        state.notes.docs.append(&mut more.notes.docs);
        add(state, more, &mend, self.diagnostics);
    }

    fn replace_routine(&mut self, routine: Routine) {
        if !self.is_first_replacement("routine", &routine.name) {
            return;
        }
        let (routines, name) = (&mut self.tree.routines, routine.name.unraw());
        if let Some(old) = routines.iter_mut().find(|it| it.name.unraw() == name) {
            *old = routine;
            return;
        }
        let text = name.to_string();
        let names: Vec<_> = routines
            .iter()
            .map(|it| it.name.unraw().to_string())
            .collect();
        let message = if self.tree.compiled_out_routines.contains(&text) {
            format!(
                "routine `{text}` is compiled out by a `#[cfg]`: give this line the same `#[cfg]`"
            )
        } else {
            format!(
                "the base has no routine `{text}`: {}",
                advice(&text, &names, "routines")
            )
        };
        if !self.tree.skipped.contains(&text) {
            self.diagnostics.error(routine.name.span(), message);
        }
    }

    fn is_first_replacement(&mut self, kind: &'static str, name: &Ident) -> bool {
        let entry = (kind, name.unraw());
        let is_first = !self.replaced.contains(&entry);
        if !is_first {
            self.diagnostics.error(
                name.span(),
                format!("{kind} `{name}` is replaced twice: remove one"),
            );
        }
        self.replaced.push(entry);
        is_first
    }

    fn unknown_state(&mut self, name: &Ident) {
        let text = name.unraw().to_string();
        let mut names = Vec::new();
        add_names(&self.tree.root, &mut names);
        let message = if self.tree.compiled_out.contains(&text) {
            compiled_out_message(&text)
        } else {
            format!(
                "the base has no state `{text}`: {}",
                advice(&text, &names, "states")
            )
        };
        if !self.tree.skipped.contains(&text) {
            self.diagnostics.error(name.span(), message);
        }
        self.tree.skipped.push(text);
    }
}

fn advice(name: &str, known: &[String], what: &str) -> String {
    if known.is_empty() {
        return "to add one, remove the first word".to_owned();
    }
    let known: Vec<_> = known.iter().map(String::as_str).collect();
    suggest::advice(name, &known, what)
}
