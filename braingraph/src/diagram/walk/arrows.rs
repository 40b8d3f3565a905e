//! The arrows that leave a state, and those by which entry goes on.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;

use super::Brain;
use crate::diagram::chart::Arrow;
use crate::diagram::id::Id;
use crate::graph::{State, StateKind, StepKind, Trigger};

impl Brain<'_> {
    /// Where the arrows from the dot go. If a `best` picks, that is the box which holds it.
    #[inline]
    pub(super) fn initial(&self, state: &State) -> BTreeSet<Id> {
        let targets = (state.initial.iter()).map(|line| &self.graph.states[line.target]);
        let own = self.enters_by_best(state).then_some(state);
        targets.chain(own).map(|state| self.id(state)).collect()
    }

    /// Whether a `best` rule stands in for the state's `initial`.
    #[inline]
    pub(super) fn enters_by_best(&self, state: &State) -> bool {
        state.initial.is_empty()
            && matches!(state.kind, StateKind::Composite)
            && (self.graph.rules_of(state).iter()).any(|rule| !rule.arms.is_empty())
    }

    #[inline]
    pub(super) fn arrows(&self, state: &State) -> BTreeSet<Arrow> {
        let mut arrows: BTreeSet<_> = self.gotos(state.index, None).collect();
        for rule in self.graph.rules_of(state) {
            let targets = rule.arms.iter().map(|arm| arm.target).chain(rule.target);
            arrows.extend(targets.map(|to| self.arrow(state.index, to.state, word(rule.trigger))));
        }
        arrows
    }

    /// The arrows of the `goto`s in a state's sequence, or in a routine.
    #[inline]
    pub(super) fn gotos(
        &self,
        state: usize,
        routine: Option<usize>,
    ) -> impl Iterator<Item = Arrow> {
        (self.graph.steps.iter()).filter_map(move |step| match step.kind {
            StepKind::Goto(to) if step.state == state && step.routine == routine => {
                Some(self.arrow(state, to, "goto".into()))
            }
            _ => None,
        })
    }

    /// Mermaid 11 draws only the last loop on a state. With no label, all its loops are one.
    #[inline]
    fn arrow(&self, from: usize, to: usize, label: String) -> Arrow {
        Arrow {
            to: self.id(&self.graph.states[to]),
            label: if from == to { String::new() } else { label },
        }
    }
}

/// Most arrows have no label: Mermaid 11 piles up the labels of arrows that cross a frame, and the
/// rule stands in the box anyway.
#[inline]
fn word(trigger: Trigger) -> String {
    match trigger {
        Trigger::On(_) | Trigger::When(_) | Trigger::After(_) => String::new(),
        Trigger::Done(None) => "done".into(),
        Trigger::Done(Some(ending)) => format!("done {ending}"),
        Trigger::Failed => "failed".into(),
        Trigger::Best(_) => "best".into(),
    }
}
