//! The answer to "why isn't it attacking?".

use super::arms::{ChoiceWhy, Cooling};
use super::condition::ConditionWhy;
use super::fields::Field;
use super::initial::InitialWhy;
use super::running::Running;
use super::timeline::Transition;
use super::variables::Variable;
use super::why::RuleWhy;
use crate::std_prelude::*;

answers! {
    /// Why an agent is where it is.
    pub struct Explanation {
        /// The agent's id.
        pub agent: String,
        /// The gist of the rest, in sentences.
        pub summary: Vec<String>,
        /// The source file of its brain.
        pub file: &'static str,
        /// The time that this is about.
        pub time: f64,
        /// The active states with the roots, from the outside in. Rules are tried in this order.
        pub states: Vec<StateWhy>,
        /// The `initial` lines with a condition that led to those states, or that the transition read.
        pub initials: Vec<InitialWhy>,
        /// The last run of each `choose` and `best`, newest first. For a transition, those of its
        /// target are the ones that it led to.
        pub choices: Vec<ChoiceWhy>,
        /// Where each running sequence stands, branch by branch. Empty for a past transition.
        pub running: Vec<Running>,
        /// The variables of its states, sequences and routines. Empty for a past transition.
        pub variables: Vec<Variable>,
        /// The states that are cooling now, or were at the end of that transition's frame.
        pub cooling: Vec<Cooling>,
        /// The transition that was asked about.
        pub transition: Option<Transition>,
        /// The blackboard now, or at the end of that transition's frame.
        pub blackboard: Vec<Field>,
    }

    /// An active state, and what its rules came to.
    pub struct StateWhy {
        /// The state's id.
        pub id: String,
        /// Its name. A root has its brain's.
        pub name: &'static str,
        /// The source file of it and its rules.
        pub file: &'static str,
        /// Its source line.
        pub line: u32,
        /// Its gate, if it has one.
        pub gate: Option<ConditionWhy>,
        /// Whether that or an outer gate is false, so that only its `on` rules are tried.
        pub suspended: bool,
        /// In written order.
        pub rules: Vec<RuleWhy>,
    }
}
