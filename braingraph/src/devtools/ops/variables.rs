//! Reading and writing the variables of states, sequences and routines.

use serde_json::Value;

use super::fields::Change;
use super::operation::Operation;
use crate::devtools::error::{Error, ErrorCode, Result};
use crate::devtools::history::Log;
use crate::devtools::session::Session;
use crate::devtools::value::try_trees;
use crate::graph::Graph;
use crate::std_prelude::*;
use crate::view::place::{Place, state_ids};

requests! {
    /// Sets a `mut` variable of an active state, of its sequence, or of a routine that it has called.
    pub struct SetVariable {
        /// The agent's id or name, from `list_agents`.
        pub agent: String,
        /// The variable's `state`, from `get_agent`.
        pub state: String,
        /// The variable's `id`, which is its name unless the state has two of that name.
        pub name: String,
        /// The new value, as JSON or as the text that is shown for it: `1.5`, `"400ms"`, `"Some(3)"`.
        pub value: Value,
    }
}

answers! {
    /// A variable that is alive.
    pub struct Variable {
        /// The id of the state that has it, or whose sequence does.
        pub state: String,
        /// Its name. If that state has several of the name, with a number from 1: `spot#2`.
        pub id: String,
        /// Its name.
        pub name: &'static str,
        /// Its type, as written.
        #[serde(rename = "type")]
        pub ty: &'static str,
        /// Whether it is `mut`.
        pub mutable: bool,
        /// Its `Debug` text.
        pub value: String,
    }

    /// An argument or a `let` of a state.
    pub struct ChartVariable {
        /// Its name.
        pub name: &'static str,
        /// Its type, as written.
        #[serde(rename = "type")]
        pub ty: &'static str,
        /// Whether it is `mut`.
        pub mutable: bool,
        /// What follows `=`.
        pub value: Option<&'static str>,
    }
}

impl Variable {
    pub(super) fn all(log: &Log) -> Vec<Self> {
        log.facts
            .stays
            .keys()
            .flat_map(|it| Self::of(log, it))
            .collect()
    }

    fn of(log: &Log, place: &Place) -> Vec<Self> {
        let live: Vec<_> = (log.samples.variables.iter().filter(|it| it.place == *place)).collect();
        let variables = live.iter().enumerate().map(|(position, it)| {
            let name = it.declared.name;
            let namesakes = |end| {
                live[..end]
                    .iter()
                    .filter(|it| it.declared.name == name)
                    .count()
            };
            Self {
                state: place.id(),
                id: match namesakes(live.len()) {
                    1 => name.into(),
                    _ => format!("{name}#{}", namesakes(position) + 1),
                },
                name,
                ty: it.declared.ty,
                mutable: it.declared.is_mut,
                value: it.value.clone(),
            }
        });
        variables.collect()
    }
}

impl ChartVariable {
    pub(super) fn all(graph: &Graph, ids: &[usize]) -> Vec<Self> {
        let variables = ids.iter().map(|&id| &graph.variables[id]).map(|it| Self {
            name: it.name,
            ty: it.ty,
            mutable: it.is_mut,
            value: it.value,
        });
        variables.collect()
    }
}

impl SetVariable {
    /// The variable's state, its place among the variables there, and its text.
    fn find(&self, log: &Log) -> Result<(Place, usize, String)> {
        let (state, name, ids) = (&self.state, &self.name, state_ids(log.root.graph));
        if !ids.contains(state) {
            return Err(Error::unknown("state", state, &ids));
        }
        let Some(place) = log.facts.stays.keys().find(|it| it.id() == *state).cloned() else {
            let message = format!("`{state}` is not active, so it has no variables");
            return Err(Error::new(ErrorCode::NotFound, message));
        };
        let mut live = Variable::of(log, &place);
        if let Some(position) = live.iter().position(|it| it.id == *name) {
            return Ok((place, position, live.swap_remove(position).value));
        }
        Err(match live.iter().filter(|it| it.name == name).count() {
            0 => {
                let ids: Vec<_> = live.iter().map(|it| &it.id).collect();
                Error::unknown("live variable", name, &ids)
            }
            count => Error::invalid(format_args!(
                "`{state}` has {count} variables `{name}`: name one, from `{name}#1` to `{name}#{count}`"
            )),
        })
    }
}

impl Operation for SetVariable {
    type Answer = Change;

    fn answer(self, session: &mut Session<'_>) -> Result<Change> {
        let live = session.live()?;
        let key = live.agent(&self.agent)?;
        let (place, position, before) = self.find(live.history(&key)?.log)?;
        live.game.source_of(&key, |source| {
            let brain = source
                .editable(&key)?
                .ok_or_else(|| Error::not_editable("set a variable"))?;
            try_trees(&[&self.value], |trees| {
                brain.edit_variable(&place.hosts(), place.state.index, position, &trees[0])
            })?;
            source.edited();
            Ok(())
        })?;
        let (.., after) = self.find(live.history(&key)?.log)?;
        Ok(Change {
            name: self.name,
            before,
            after,
        })
    }
}
