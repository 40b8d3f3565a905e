//! All that is known of one agent, but for the why.

use super::{AgentRow, ConditionWhy, Cooling, Fields, Operation, Running, Transition, Variable};
use crate::devtools::error::Result;
use crate::devtools::host::Details;
use crate::devtools::prelude::*;
use crate::devtools::session::{Session, Wait};
use crate::devtools::watch::Cooldowns;

const TRANSITIONS: usize = 10;

requests! {
    /// Gives one agent's active states and their ages, what suspends it, the step of each
    /// running branch with its calls and time left, its variables, its cooldowns, its
    /// last transitions, unhandled signals, blackboard and params, and what the game adds.
    pub struct GetAgent {
        /// The agent's id or name, from `list_agents`.
        pub agent: String,
    }
}

answers! {
    /// One agent in full.
    pub struct AgentReport {
        /// Who it is.
        pub agent: AgentRow,
        /// The time now.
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
        /// The params of its kind.
        pub params: Fields,
        /// Whether those are its own instead, as a Bevy entity's can be.
        pub has_own_params: bool,
        /// What the game adds.
        pub details: Vec<Detail>,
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

    /// Two states or more that were each left three times or more in the last second.
    pub struct FlipFlop {
        /// Their ids.
        pub states: Vec<String>,
        /// How often they were left in all.
        pub transitions: usize,
        /// The time from the first of those transitions to the last.
        pub within: f64,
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
        let key = session.agent(&self.agent)?;
        let recorder = &mut *session.recorder;
        session.guide.host_of(&key, |host| {
            let subject = host.subject(&key).ok_or_else(|| key.gone())?;
            recorder.watch(&subject);
            let agent = AgentRow::new(host, &subject, recorder);
            let (log, now) = (recorder.log(&key).ok_or_else(|| key.gone())?, recorder.now);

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
            let unhandled = log.unhandled.iter().map(|(time, signal)| Unhandled {
                time: time.as_secs_f64(),
                signal: signal.clone(),
            });
            let moments = log
                .moments
                .range(log.moments.len().saturating_sub(TRANSITIONS)..);
            let mut details = Details::default();
            host.describe(&key, &mut details);

            Ok(AgentReport {
                time: now.as_secs_f64(),
                watched_since: log.since.as_secs_f64(),
                states: states.collect(),
                suspended_by: gates.collect(),
                running: Running::all(&subject, &log.facts),
                variables: Variable::all(&subject),
                cooling: Cooling::all(&log.facts, &Cooldowns::of(&subject)),
                transitions: moments.map(Transition::new).collect(),
                unhandled: unhandled.collect(),
                flip_flop: log.flip_flop(now),
                blackboard: Fields::of(host.blackboard_to_show(&key)?),
                params: match host.own_params(&key) {
                    Some(params) => Fields::of(params),
                    None => Fields::of(host.params_to_show(&agent.kind).unwrap_or(&mut ())),
                },
                has_own_params: host.own_params(&key).is_some(),
                details: details.0,
                takes_signals: host.takes_signals(),
                agent,
            })
        })
    }
}
