//! Running an agent's brain from outside.

use serde_json::{Map, Value};

use super::operation::Operation;
use crate::crowd::error::missing_argument;
use crate::devtools::error::{Error, ErrorCode, Result};
use crate::devtools::live::Live;
use crate::devtools::session::Session;
use crate::devtools::value::{try_readings, try_trees};
use crate::graph::{Graph, State};
use crate::observer::Event;
use crate::save::Editable;
use crate::serial::AnyFormat;
use crate::std_prelude::*;
use crate::view::place::state_ids;
use crate::view::{AgentKey, AgentRef, Source};
use crate::{Observer, Report};

requests! {
    /// Makes an agent go to a state at once. Commands are cancelled, and exits and entries run, as
    /// in any transition. Its rules may take it out again at its next tick.
    pub struct ForceState {
        /// The agent's id or name, from `list_agents`.
        pub agent: String,
        /// A state of its own brain, not of an embedded one.
        pub state: String,
        /// An object with the arguments of that state, and of those around it that are to be
        /// entered: `{"foe": 7}`, or `{"Combat.foe": 7}`. Those with a default may be left out.
        /// Each is JSON, or the text that is shown for it.
        pub arguments: Option<Value>,
    }

    /// Delivers a signal to an agent at once, and tells whether a rule matched it.
    pub struct SendSignal {
        /// The agent's id or name, from `list_agents`.
        pub agent: String,
        /// The signal as text, from `list_signals`: `"Damaged { amount: 5 }"`. Or as JSON that serde
        /// reads: `{"Damaged": {"amount": 5}}`.
        pub signal: Value,
    }
}

answers! {
    /// What came of a call to a brain.
    pub struct Outcome {
        /// Whether a state was entered or left.
        pub changed: bool,
        /// Whether a signal matched no rule.
        pub unhandled: bool,
        /// The states that are active now, from the outside in.
        pub states: Vec<String>,
    }
}

fn act(
    live: &mut Live<'_>,
    key: &AgentKey,
    mut call: impl FnMut(&mut dyn Source, &mut dyn Observer) -> Result<Report>,
) -> Result<Outcome> {
    live.watch(key)?;
    let Live { game, watcher, .. } = live;
    let report = game.source_of(key, |source| {
        call(source, &mut |event: Event<'_>| watcher.hear(key, event))
    })?;
    live.review();
    let states = live.game.read(key, |agent| {
        let active = agent.active().into_iter();
        active
            .filter(|it| !it.is_root())
            .map(|it| it.id())
            .collect()
    })?;
    Ok(Outcome {
        changed: report.changed,
        unhandled: report.unhandled,
        states,
    })
}

impl Operation for ForceState {
    type Answer = Outcome;

    fn answer(self, session: &mut Session<'_>) -> Result<Outcome> {
        let live = session.live()?;
        let (key, name) = (live.agent(&self.agent)?, &self.state);
        let graph = live.game.read(&key, |agent| agent.graph)?;
        let state = graph
            .state_named(name)
            .ok_or_else(|| match name.split_once('/') {
                Some((host, _)) if state_ids(graph).contains(name) => Error::new(
                    ErrorCode::Unsupported,
                    format!(
                        "`{name}` is in an embedded brain, and cannot be forced: force `{host}`"
                    ),
                ),
                _ => {
                    let names: Vec<_> = graph.states.iter().skip(1).map(|it| it.name).collect();
                    Error::unknown("state", name, &names)
                }
            })?;
        let given = self.arguments.unwrap_or_default();
        // Some clients send an object as its JSON text.
        let inner = given.as_str().and_then(|it| serde_json::from_str(it).ok());
        let arguments = match inner.unwrap_or(given) {
            Value::Null => Map::new(),
            Value::Object(arguments) => arguments,
            _ => return Err(Error::invalid("`arguments` must be an object, by name")),
        };
        // A `force` that is refused still starts the brain, so it is not made.
        if arguments.is_empty() && live.game.read(&key, |it| needs_argument(it, state))? {
            return Err(refusal(graph, state));
        }
        act(live, &key, |source, observer| {
            if !arguments.is_empty() {
                let brain = source.editable(&key)?;
                stage(
                    brain.ok_or_else(|| unstageable(graph, state))?,
                    state,
                    &arguments,
                )?;
            }
            let report = source.force(&key, state, observer);
            // A call that never reached the brain must not leave them for the game's next `force`.
            if let Ok(Some(brain)) = source.editable(&key) {
                brain.unstage();
            }
            report.map_err(Error::from).and_then(|it| {
                if it.refused {
                    Err(refusal(graph, state))
                } else {
                    Ok(it)
                }
            })
        })
    }
}

fn needs_argument(agent: &AgentRef<'_>, target: &'static State) -> bool {
    let (graph, view) = (agent.graph, agent.brain.view());
    let way = [target].into_iter().chain(graph.ancestors(target));
    let mut arguments = way.filter(|it| !view.is_in(it)).flat_map(|it| it.arguments);
    arguments.any(|&id| graph.variables[id].value.is_none())
}

fn refusal(graph: &Graph, target: &State) -> Error {
    let (name, (owner, argument)) = (target.name, missing_argument(graph, target.index));
    Error::invalid(format_args!(
        "`{name}` cannot be forced without the argument `{argument}` of `{owner}`, which has no default"
    ))
}

fn unstageable(graph: &Graph, target: &'static State) -> Error {
    let mut way = [target].into_iter().chain(graph.ancestors(target));
    if way.all(|it| it.arguments.is_empty()) {
        return Error::invalid(format_args!("`{}` takes no arguments", target.name));
    }
    Error::not_editable("give arguments")
}

fn stage(brain: &mut dyn Editable, target: &State, arguments: &Map<String, Value>) -> Result<()> {
    try_trees(&arguments.values().collect::<Vec<_>>(), |trees| {
        let named = arguments.keys().zip(trees);
        let named = named.map(|(name, tree)| (name.as_str(), tree as _));
        brain.stage(target.index, &named.collect::<Vec<_>>())
    })
}

impl Operation for SendSignal {
    type Answer = Outcome;

    fn answer(self, session: &mut Session<'_>) -> Result<Outcome> {
        let live = session.live()?;
        let key = live.agent(&self.agent)?;
        act(live, &key, |source, observer| {
            try_readings(&self.signal, |signal| {
                Ok(source.signal(&key, &mut <AnyFormat<'_, '_>>::erase(signal), observer)?)
            })
        })
    }
}
