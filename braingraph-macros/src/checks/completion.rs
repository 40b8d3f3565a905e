//! `done` and `failed` need something that can end.

use proc_macro2::Ident;
use syn::ext::IdentExt;

use super::TreeChecker;
use crate::suggest;
use crate::syntax::{State, Trigger, compiled_out_message};

impl TreeChecker<'_> {
    /// Another child may have taken its name, and an embedded brain has names of its own.
    fn is_compiled_out(&self, state: &State, name: &Ident) -> bool {
        self.compiled_out.contains(&name.unraw().to_string())
            && state.line("embed").is_none()
            && state
                .children
                .iter()
                .all(|child| child.name.unraw() != name.unraw())
    }

    pub fn completion(&mut self, state: &State) {
        if self.may_have_lost(&["state", "sequence", "embed"]) {
            return;
        }
        for rule in &state.rules {
            let (span, message) = match &rule.trigger {
                Trigger::Failed if state.sequence.is_none() => {
                    let name = &state.name;
                    (
                        rule.keyword,
                        Some(format!("only a `sequence` can fail, and `{name}` has none")),
                    )
                }
                Trigger::Done(Some(name)) if self.is_compiled_out(state, name) => (
                    name.span(),
                    Some(compiled_out_message(&name.unraw().to_string())),
                ),
                Trigger::Done(Some(name)) if endless(state).is_none() => {
                    (name.span(), unknown_final(state, name))
                }
                Trigger::Done(_) => (rule.keyword, never_done(state)),
                _ => continue,
            };
            if let Some(message) = message {
                self.diagnostics.error(span, message);
            }
        }
    }
}

/// The state that keeps `state` from ever being done: itself, or one of its regions.
fn endless(state: &State) -> Option<&State> {
    if state.parallel.is_some() {
        return state.children.iter().find_map(endless);
    }
    let can_end = state.sequence.is_some()
        || state.line("embed").is_some()
        || state.is_final.is_some()
        || state.children.iter().any(|child| child.is_final.is_some());
    (!can_end).then_some(state)
}

fn never_done(state: &State) -> Option<String> {
    let culprit = &endless(state)?.name;
    let mend = "give it a `sequence`, a `final` child or an `embed`";
    Some(match state.parallel {
        Some(_) => format!(
            "`{}` is never done, as its region `{culprit}` cannot end: {mend}",
            state.name
        ),
        None => format!("nothing in `{culprit}` can end, so it is never done: {mend}"),
    })
}

/// An embedded brain's states are not known here. The compiler checks those.
fn unknown_final(state: &State, name: &Ident) -> Option<String> {
    let finals = state
        .children
        .iter()
        .filter(|child| child.is_final.is_some());
    let finals: Vec<_> = finals.map(|child| child.name.unraw().to_string()).collect();
    let name = name.unraw().to_string();
    if state.line("embed").is_some() || finals.contains(&name) {
        return None;
    }
    let mend = if finals.is_empty() {
        "write `done` alone".to_owned()
    } else {
        let finals: Vec<_> = finals.iter().map(String::as_str).collect();
        suggest::advice(&name, &finals, "final children")
    };
    Some(format!(
        "`{name}` is not a final child of `{}`: {mend}",
        state.name
    ))
}
