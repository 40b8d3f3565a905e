//! The names of states, and the paths that lead to them.

use proc_macro2::Ident;
use quote::format_ident;
use syn::ext::IdentExt;

use super::Builder;
use crate::model::{Arguments, Reference, StateId};
use crate::suggest;
use crate::syntax::{self, Segment, StatePath};

/// What a line needs to know of a state that may be written after it.
pub struct Declared {
    pub name: Ident,
    arguments: Vec<String>,
    pub has_cooldown: bool,
    parent: StateId,
}

impl Builder<'_> {
    pub fn declare_children(&mut self, parent: &mut syntax::State, last_id: &mut StateId) {
        let parent_id = *last_id;
        for child in &mut parent.children {
            *last_id += 1;
            let name = child.name.unraw().to_string();
            if let Some(&first) = self.names.get(&name) {
                let mend = "names are unique in a brain, so rename one";
                let (here, there) = (child.name.span(), self.declared[&first].name.span());
                self.diagnostics
                    .error(here, format!("duplicate state `{name}`: {mend}"));
                self.diagnostics
                    .error(there, format!("`{name}` is first declared here"));
                child.name = format_ident!("{name}Duplicate{last_id}");
                self.doubtful.push(name);
            } else {
                self.doubtful.retain(|other| *other != name);
                self.names.insert(name, *last_id);
            }
            let id = *last_id;
            self.declared.insert(
                id,
                Declared {
                    name: child.name.clone(),
                    arguments: child
                        .arguments
                        .iter()
                        .map(|it| it.name.to_string())
                        .collect(),
                    has_cooldown: child.cooldown.is_some(),
                    parent: parent_id,
                },
            );
            self.declare_children(child, last_id);
        }
    }

    pub fn resolve(&mut self, name: Ident) -> Option<Reference> {
        let text = name.unraw().to_string();
        if self.doubtful.contains(&text) {
            return None;
        }
        if let Some(&state) = self.names.get(&text) {
            return Some(Reference {
                state,
                name,
                given: Vec::new(),
            });
        }
        if self.compiled_out.contains(&text) {
            self.diagnostics
                .error(name.span(), syntax::compiled_out_message(&text));
            return None;
        }
        let names: Vec<_> = self.names.keys().map(String::as_str).collect();
        let advice = suggest::advice(&text, &names, "states");
        self.diagnostics
            .error(name.span(), format!("unknown state `{text}`: {advice}"));
        None
    }

    pub fn target(&mut self, path: StatePath) -> Option<Reference> {
        let first = path.outer.first().unwrap_or(&path.last);
        let text = first.name.unraw().to_string();
        let is_known = self.names.contains_key(&text)
            || self.doubtful.contains(&text)
            || self.compiled_out.contains(&text);
        if first.arguments.is_some() && text.starts_with(char::is_lowercase) && !is_known {
            self.diagnostics
                .error(first.name.span(), syntax::CODE_AS_TARGET);
            return None;
        }
        let mut segments = Vec::new();
        for Segment { name, arguments } in path.outer.into_iter().chain([path.last]) {
            segments.push((self.resolve(name)?, arguments));
        }
        for pair in segments.windows(2) {
            let (outer, inner) = (&pair[0].0, &pair[1].0);
            if !self.lies_in(inner.state, outer.state) {
                self.diagnostics.error(inner.name.span(), format!(
                    "`{}` is not inside `{}`: a target names states from the outside in, and ends with where it goes",
                    inner.name, outer.name
                ));
                return None;
            }
        }
        let (mut target, arguments) = segments.pop()?;
        for (outer, arguments) in segments {
            let arguments = self.outer_arguments(&outer, arguments, &target.name)?;
            self.give(&outer, arguments, &mut target.given);
            self.model.other_mentions.push(outer.name);
        }
        let mut given = std::mem::take(&mut target.given);
        if let Some(arguments) = arguments {
            self.give(&target, arguments, &mut given);
        }
        Some(Reference { given, ..target })
    }

    fn lies_in(&self, inner: StateId, outer: StateId) -> bool {
        let parent = |state: &StateId| Some(self.declared.get(state)?.parent);
        std::iter::successors(parent(&inner), parent).any(|state| state == outer)
    }

    /// A state stands before a `.` only to be given arguments.
    fn outer_arguments(
        &mut self,
        outer: &Reference,
        arguments: Option<Arguments>,
        last: &Ident,
    ) -> Option<Arguments> {
        if arguments.is_none() {
            let (name, wanted) = (&outer.name, &self.declared[&outer.state].arguments);
            let message = if wanted.is_empty() {
                format!("names are unique in a brain, so leave out `{name}.`")
            } else {
                format!(
                    "`{name}` is named only to give it arguments: write `{name}({}).{last}`",
                    wanted.join(", ")
                )
            };
            self.diagnostics.error(name.span(), message);
        }
        arguments
    }

    /// Too few are left to the checks, which know the defaults.
    fn give(
        &mut self,
        state: &Reference,
        mut arguments: Arguments,
        given: &mut Vec<(StateId, Arguments)>,
    ) {
        let (name, wanted) = (&state.name, &self.declared[&state.state].arguments);
        let (most, count) = (wanted.len(), arguments.values.len());
        if most == 0 || count > most {
            let plural = if most == 1 { "" } else { "s" };
            let message = match most {
                0 => format!(
                    "`{name}` has no arguments: remove these, or declare them, as in `state {name}(name: Type)`"
                ),
                _ => format!(
                    "`{name}` takes {most} argument{plural}, not {count}: write `{name}({})`",
                    wanted.join(", ")
                ),
            };
            // A mistake that is already reported may have hidden an argument.
            if self.model.is_sound {
                self.diagnostics.error(arguments.written.first, message);
            }
            arguments.values.truncate(most);
        }
        if most > 0 {
            given.push((state.state, arguments));
        }
    }
}
