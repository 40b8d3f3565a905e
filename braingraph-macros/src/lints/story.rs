//! Telling what the explorer found, in the words of the source.

use proc_macro2::Span;

use super::Linter;
use crate::diagnostics::Levels;
use crate::explore::{Cause, Move};
use crate::model::StateId;

/// The most moves that are told of the way to a state.
const MOST_MOVES: usize = 4;

/// The rule or the `goto` that makes a move.
pub struct Origin<'a> {
    pub state: StateId,
    pub label: &'a str,
    pub span: Span,
    pub levels: &'a Levels,
}

impl<'a> Linter<'a> {
    pub fn origin(&self, made: Move) -> Origin<'a> {
        let (state, label, span, levels) = match made.cause {
            Cause::Rule(id) => {
                let rule = &self.model.rules[id];
                (rule.state, &rule.label, rule.keyword, &rule.notes.levels)
            }
            Cause::Goto(id) => {
                let step = &self.model.steps[id];
                (step.state, &step.label, step.span, &step.levels)
            }
        };
        Origin {
            state,
            label,
            span,
            levels,
        }
    }

    /// Such as `` → `Chase` (`when c.sees`)``.
    pub fn tell(&self, made: Move) -> String {
        let origin = self.origin(made);
        let name = &self.model.states[made.target.unwrap_or(origin.state)].name;
        format!(" → `{name}` (`{}`)", origin.label)
    }

    /// A sentence with the shortest way to `state`. It is empty if the brain starts there.
    pub fn way_to(&self, state: StateId) -> String {
        let (mut story, mut from) = (String::new(), state);
        let way_in = |state: StateId| self.reached?.ways_in[state];
        for _ in 0..MOST_MOVES {
            let Some(made) = way_in(from) else { break };
            story.insert_str(0, &self.tell(made));
            from = self.origin(made).state;
        }
        if story.is_empty() {
            return story;
        }
        let before = if way_in(from).is_some() {
            "… → "
        } else {
            ""
        };
        format!(
            ". The way there: {before}`{}`{story}",
            self.model.states[from].name
        )
    }
}
