//! The static tables that describe a brain to tools.
//!
//! `brain!` emits a [`Graph`] beside the code that runs. Diagrams, observers and coverage read
//! it; a tick does not walk it. Tables refer to each other by index, and every piece of source
//! text in them is printed in one canonical form, whatever its layout and comments were.
//!
//! Only the macro builds these values, and later releases may add fields. Each brain has one
//! `Graph`, at one address, so [`core::ptr::eq`] tells brains apart.
//!
//! ```
//! # use braingraph::prelude::*;
//! brain! {
//!     Door(pushed: &mut bool);
//!     initial Shut;
//!     state Shut { when *pushed => Open; }
//!     state Open { after 2s => Shut; }
//! }
//!
//! let graph = Door::GRAPH;
//! let open = graph.state_named("Open").unwrap();
//! let rule = &graph.rules_of(open)[0];
//! assert_eq!(rule.label, "after 2s");
//! assert_eq!(graph.states[rule.target.unwrap().state].name, "Shut");
//! ```

mod dependencies;
mod routine;
mod rule;
mod state;
mod step;

pub use routine::{Callee, Routine, Variable};
pub use rule::{BestArm, Condition, History, Rule, Target, Trigger};
pub use state::{Embed, Initial, State, StateKind};
pub use step::{Arm, Step, StepKind};

/// Everything that is written in one `brain!` or `routine!` block.
#[derive(Debug)]
pub struct Graph {
    /// The brain's type name.
    pub name: &'static str,
    /// The id from `#[brain(id = "…")]`, or else the name.
    pub id: &'static str,
    /// The names or ids that it had before, from `#[brain(was = "…")]`.
    pub was: &'static [&'static str],
    /// The source file, as [`file!`] gives it.
    pub file: &'static str,
    /// The header from the name on, such as `Grunt<C: Enemy>(c: &mut C)`.
    pub header: &'static str,
    /// What follows `signals`.
    pub signals: Option<&'static str>,
    /// What follows `commands`.
    pub commands: Option<&'static str>,
    /// What follows `random`.
    pub random: Option<&'static str>,
    /// The fields of `params`.
    pub params: &'static [Field],
    /// The fields of `blackboard`.
    pub blackboard: &'static [Field],
    /// The name that follows `blackboard`.
    pub blackboard_name: Option<&'static str>,
    /// The root at [`Graph::ROOT`], then every state in written order.
    pub states: &'static [State],
    /// The rules of each state in turn, in written order.
    pub rules: &'static [Rule],
    /// The steps of all routines and then of all sequences, each before the steps nested in it.
    pub steps: &'static [Step],
    /// The conditions of all gates, `initial` lines, rules, steps and arms.
    pub conditions: &'static [Condition],
    /// The variables of all routines, states and sequences.
    pub variables: &'static [Variable],
    /// The routines written in the root, in order.
    pub routines: &'static [Routine],
    /// The signature of a `routine!`. Its body is the sequence of the root's only child.
    pub exported: Option<Routine>,
    #[doc(hidden)]
    pub __non_exhaustive: (),
}

/// A param or a blackboard field.
#[derive(Debug)]
pub struct Field {
    /// The field's name.
    pub name: &'static str,
    /// The names that it had before, from `#[brain(was = "…")]` and `#[serde(alias = "…")]`.
    pub was: &'static [&'static str],
    /// Its doc comment.
    pub doc: &'static str,
    /// Its type, as written.
    pub ty: &'static str,
    /// What follows `=`.
    pub default: Option<&'static str>,
    #[doc(hidden)]
    pub __non_exhaustive: (),
}

impl Graph {
    /// The index of the root state, which is the block's body and bears the brain's name and docs.
    pub const ROOT: usize = 0;

    /// The root state.
    pub const fn root(&self) -> &'static State {
        &self.states[Self::ROOT]
    }

    /// The tables are a `static`, so each block has one address, even if two share a name and a line.
    #[inline]
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        core::ptr::eq(self, other)
    }

    /// The state with this name. The root is not a candidate.
    pub fn state_named(&self, name: &str) -> Option<&'static State> {
        self.states[1..].iter().find(|state| state.name == name)
    }

    /// The state that `state` is written in.
    pub fn parent(&self, state: &State) -> Option<&'static State> {
        state.parent.map(|index| &self.states[index])
    }

    /// The states around `state`, from its parent out to the root.
    pub fn ancestors(&self, state: &State) -> impl Iterator<Item = &'static State> + use<'_> {
        core::iter::successors(self.parent(state), |state| self.parent(state))
    }

    /// The states written directly in `state`, in order.
    pub fn children(&self, state: &State) -> impl Iterator<Item = &'static State> + use<> {
        let (states, end) = (self.states, state.descendants.end);
        let at = move |index: usize| (index < end).then(|| &states[index]);
        core::iter::successors(at(state.descendants.start), move |child| {
            at(child.descendants.end)
        })
    }

    /// The rules written in `state`, in order.
    pub fn rules_of(&self, state: &State) -> &'static [Rule] {
        &self.rules[state.rules.clone()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::row;

    static STATES: [State; 1] = [row::leaf(Graph::ROOT, "Twin", 7, Graph::ROOT, 0, 0)];

    const TWIN: Graph = Graph {
        name: "Twin",
        id: "Twin",
        was: &[],
        file: "twins.rs",
        header: "Twin(c: &mut ())",
        signals: None,
        commands: None,
        random: None,
        params: &[],
        blackboard: &[],
        blackboard_name: None,
        states: &STATES,
        rules: &[],
        steps: &[],
        conditions: &[],
        variables: &[],
        routines: &[],
        exported: None,
        __non_exhaustive: (),
    };

    #[test]
    fn two_brains_from_one_line_of_a_macro_are_not_the_same() {
        static ONE: Graph = TWIN;
        static OTHER: Graph = TWIN;
        assert!(ONE.is_same(&ONE));
        assert!(!ONE.is_same(&OTHER));
    }
}
