//! The `Debug` of every brain.

use alloc::vec::Vec;
use core::fmt::{Debug, Formatter, Result};

use super::View;
use crate::Brain;
use crate::graph::State;

/// Shows a brain by what a reader can use: its active states, what is in them, and its blackboard.
#[expect(clippy::missing_errors_doc, reason = "only generated code calls it")]
pub fn debug<B: Brain>(brain: &B, f: &mut Formatter<'_>) -> Result {
    let blackboard: &dyn Debug = brain.blackboard();
    show(View::of(brain), &brain.active(), blackboard, f)
}

fn show(
    view: View<'_>,
    active: &dyn Debug,
    blackboard: &dyn Debug,
    f: &mut Formatter<'_>,
) -> Result {
    let mut fields = f.debug_struct(view.graph().name);
    fields.field("active", active);
    let variables = ByState::of(view, |state| {
        Some(view.variables(state)).filter(|it| !it.is_empty())
    });
    if !variables.0.is_empty() {
        fields.field("variables", &variables);
    }
    let embedded = ByState::of(view, |state| view.embedded(state));
    if !embedded.0.is_empty() {
        fields.field("embedded", &embedded);
    }
    if !view.graph().blackboard.is_empty() {
        fields.field("blackboard", blackboard);
    }
    fields.finish_non_exhaustive()
}

struct ByState<T>(Vec<(&'static str, T)>);

impl<T> ByState<T> {
    fn of(view: View<'_>, value: impl Fn(&State) -> Option<T>) -> Self {
        Self(
            view.active()
                .filter_map(|state| Some((state.name, value(state)?)))
                .collect(),
        )
    }
}

impl<T: Debug> Debug for ByState<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let mut map = f.debug_map();
        for (state, value) in &self.0 {
            map.entry(&format_args!("{state}"), value);
        }
        map.finish()
    }
}
