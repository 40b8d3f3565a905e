//! All that is known of one agent, but for the why.

use super::arms::Cooling;
use super::condition::ConditionWhy;
use super::fields::Fields;
use super::flip_flop::FlipFlop;
use super::list::AgentRow;
use super::operation::Operation;
use super::running::Running;
use super::timeline::Transition;
use super::variables::Variable;
use crate::devtools::error::Result;
use crate::devtools::history::History;
use crate::devtools::live::{Live, Wait};
use crate::devtools::session::{Backend, Session};
use crate::std_prelude::*;

const TRANSITIONS: usize = 10;

requests! {
    /// Gives one agent's active states and their ages, what suspends it, the step of each
    /// running branch with its calls and time left, its variables, its cooldowns, its
    /// last transitions, unhandled signals, blackboard and params, and what the game adds.
    /// For one that has despawned, it gives the last moment.
    pub struct GetAgent {
        /// The agent's id or name, from `list_agents`.
        pub agent: String,
        /// In a recording, the moment to look at. The default is its end.
        pub time: Option<f64>,
    }
}

answers! {
    /// One agent in full.
    pub struct AgentReport {
        /// Who it is.
        pub agent: AgentRow,
        /// The time that this is about.
        pub time: f64,
        /// Nothing is known of what it did before this time.
        pub watched_since: f64,
        /// Its active states, from the outside in.
        pub states: Vec<ActiveState>,
        /// The outermost gates that are false.
        pub suspended_by: Vec<Suspension>,
        /// Where each running sequence stands, branch by branch.
        pub running: Vec<Running>,
        /// The variables of its states, sequences and routines, from the outside in.
        pub variables: Vec<Variable>,
        /// The states that are cooling.
        pub cooling: Vec<Cooling>,
        /// Its last ten transitions, oldest first.
        pub transitions: Vec<Transition>,
        /// The last signals that no rule matched, oldest first.
        pub unhandled: Vec<Unhandled>,
        /// Whether it goes back and forth between states.
        pub flip_flop: Option<FlipFlop>,
        /// Its own memory.
        pub blackboard: Fields,
        /// True if it could not be read after its last frame, so that its blackboard and variables
        /// are from before that.
        pub values_are_older: bool,
        /// The params of its kind.
        pub params: Fields,
        /// Whether those are its own instead, as a Bevy entity's can be.
        pub has_own_params: bool,
        /// What the game adds.
        pub details: Vec<Detail>,
        /// When that was read. A recording reads it from time to time, and this is when it last differed.
        pub details_time: f64,
        /// Whether `send_signal` works on it.
        pub takes_signals: bool,
    }

    /// A state that is active.
    pub struct ActiveState {
        /// The state's id.
        pub id: String,
        /// The time since its entry, suspended or not.
        pub age: f64,
        /// False if the entry was not heard, and the state is at least so old.
        pub age_is_exact: bool,
    }

    /// A gate that is false.
    pub struct Suspension {
        /// The id of the state that it suspends, which is empty for the whole brain.
        pub state: String,
        /// Its last evaluation.
        pub gate: ConditionWhy,
    }

    /// A signal that was dropped.
    pub struct Unhandled {
        /// When.
        pub time: f64,
        /// Its `Debug` text.
        pub signal: String,
    }

    /// Something that the game says of an agent.
    pub struct Detail {
        /// What it is about.
        pub name: String,
        /// What it says.
        pub value: String,
    }
}

impl Operation for GetAgent {
    type Answer = AgentReport;

    fn begin(&self, session: &mut Session<'_>) -> Result<Wait> {
        session.await_tick(&self.agent)
    }

    fn answer(self, session: &mut Session<'_>) -> Result<AgentReport> {
        let time = session.time(self.time)?;
        let history = session.history(&self.agent, time, None)?;
        let (fields, now) = (history.log.root.graph.params, history.now);
        let mut report = AgentReport::new(&history);
        match &mut session.0 {
            Backend::Live(live) => report.add_what_can_be_changed(live),
            Backend::Recorded(_) if report.has_own_params => {}
            Backend::Recorded(recording) => {
                report.params = Fields::fixed(fields, &recording.params(&report.agent.kind, now)?);
            }
        }
        Ok(report)
    }
}

impl AgentReport {
    fn new(&History { ref id, log, now }: &History<'_>) -> Self {
        let (graph, samples) = (log.root.graph, &log.samples);
        let stays = log.facts.stays.iter().filter(|(it, _)| !it.is_root());
        let states = stays.map(|(place, stay)| ActiveState {
            id: place.id(),
            age: now.saturating_sub(stay.since.time).as_secs_f64(),
            age_is_exact: stay.is_exact,
        });
        let gates = log.facts.closed_gates(&log.root).into_iter();
        let gates = gates.map(|(place, gate)| Suspension {
            state: place.id(),
            gate: ConditionWhy::heard(gate),
        });
        let unhandled = log
            .happenings
            .unhandled
            .iter()
            .map(|(time, signal)| Unhandled {
                time: time.as_secs_f64(),
                signal: signal.clone(),
            });
        let moments = &log.moments.kept;
        let moments = moments.range(moments.len().saturating_sub(TRANSITIONS)..);
        let details = samples.details.iter().cloned();
        Self {
            agent: log.listed(id, &|| Some(log.flags(now)), AgentRow::new),
            time: now.as_secs_f64(),
            watched_since: log.since.as_secs_f64(),
            states: states.collect(),
            suspended_by: gates.collect(),
            running: Running::all(log, now),
            variables: Variable::all(log),
            cooling: Cooling::all(&log.facts, &log.cooldowns(now)),
            transitions: moments.map(Transition::new).collect(),
            unhandled: unhandled.collect(),
            flip_flop: FlipFlop::of(log, now),
            blackboard: Fields::fixed(graph.blackboard, &samples.blackboard),
            params: Fields::fixed(graph.params, &samples.own_params),
            values_are_older: log.is_unread(now),
            has_own_params: !samples.own_params.is_empty(),
            details: details
                .map(|(name, value)| Detail { name, value })
                .collect(),
            details_time: samples.details_time.as_secs_f64(),
            takes_signals: false,
        }
    }

    /// A kind's params outlast its agents.
    fn add_what_can_be_changed(&mut self, live: &mut Live<'_>) {
        let key = live.agent(&self.agent.id).ok();
        let (mut has_params, unsaved) = (false, &live.control.unsaved);
        live.game.sources(|source| {
            let key = key.as_ref().filter(|key| source.agent(key).is_some());
            if let Some(key) = key {
                self.takes_signals = source.takes_signals();
                if let Ok(blackboard) = source.blackboard_to_show(key) {
                    self.blackboard = Fields::of(blackboard);
                }
                if let Some(params) = source.own_params(key) {
                    self.params = Fields::of_params(params, unsaved, None);
                    self.has_own_params = true;
                }
            }
            // Lone brains of one kind may each have a copy.
            if !self.has_own_params
                && (!has_params || key.is_some())
                && let Some(params) = source.params_to_show(&self.agent.kind)
            {
                self.params = Fields::of_params(params, unsaved, Some(&self.agent.kind));
                has_params = true;
            }
        });
    }
}
