//! "Why isn't it attacking?"

use core::cmp::Reverse;

use super::arms::{ChoiceWhy, Cooling};
use super::condition::ConditionWhy;
use super::explanation::{Explanation, StateWhy};
use super::fields::Field;
use super::initial::InitialWhy;
use super::operation::Operation;
use super::running::Running;
use super::summary;
use super::timeline::Transition;
use super::variables::Variable;
use super::why::RuleWhy;
use crate::devtools::error::{Error, ErrorCode, Result};
use crate::devtools::history::{Cooldowns, Facts, History, Log, Moment};
use crate::devtools::live::Wait;
use crate::devtools::session::{Backend, Session};
use crate::std_prelude::*;
use crate::view::place::Place;

requests! {
    /// Explains why an agent does what it does, or fails to do something. Gives each rule of its
    /// active states, with its source line and what its last real evaluation came to, operand by
    /// operand, and why each arm of its last choices was or was not eligible. Also each
    /// score of a `best`, what is cooling, its variables, and where each branch stands.
    /// For an agent that has despawned, it explains the last moment. Read `summary` first.
    pub struct Explain {
        /// The agent's id or name, from `list_agents`.
        pub agent: String,
        /// The `number` of a past transition, to explain that moment and not the present.
        pub transition: Option<u64>,
        /// In a recording, the moment to look at. The default is its end.
        pub time: Option<f64>,
    }
}

fn states(root: &Place, facts: &Facts, cooldowns: &Cooldowns) -> Vec<StateWhy> {
    let closed = facts.closed_gates(root);
    // Before the start nothing is active, but the root's gate may be the reason.
    let unstarted = facts.stays.is_empty().then_some(root);
    let states = unstarted
        .into_iter()
        .chain(facts.stays.keys())
        .map(|place| {
            let gate = place.state.gate.map(|gate| &place.graph.conditions[gate]);
            let rules = place.graph.rules_of(place.state).iter();
            StateWhy {
                id: place.id(),
                name: place.state.name,
                file: place.graph.file,
                line: place.state.line,
                gate: gate.map(|gate| ConditionWhy::new(gate, facts.gate(place))),
                suspended: closed.iter().any(|(outer, _)| outer.contains(place)),
                rules: rules
                    .map(|rule| RuleWhy::new(place, rule, facts, cooldowns))
                    .collect(),
            }
        });
    states.collect()
}

fn moment(log: &Log, number: u64) -> Result<&Moment> {
    let found = log
        .moments
        .kept
        .iter()
        .find(|moment| moment.number == number);
    found.ok_or_else(|| {
        let kept = match (log.moments.kept.front(), log.moments.kept.back()) {
            (Some(first), Some(last)) => format!("{} to {} are kept", first.number, last.number),
            _ => "none has been heard".into(),
        };
        Error::new(
            ErrorCode::NotFound,
            format!("there is no transition {number}: {kept}"),
        )
    })
}

impl Explain {
    fn explain(&self, history: History<'_>, is_recorded: bool) -> Result<Explanation> {
        let History { id, log, now } = history;
        let moment = self.transition.map(|it| moment(log, it)).transpose()?;
        let (facts, time) = moment.map_or((&log.facts, now), |it| (&it.facts, it.time));
        let mut choices: Vec<_> = facts.choices.values().collect();
        choices.sort_by_key(|choice| Reverse(choice.at.order));
        let blackboard = moment.map_or(&log.samples.blackboard, |it| &it.blackboard);
        let cooldowns = &moment.map_or_else(|| log.cooldowns(now), |it| it.cooldowns.clone());
        let choices = choices
            .into_iter()
            .map(|it| ChoiceWhy::new(it, facts, cooldowns));
        let (running, variables) = match moment {
            Some(_) => Default::default(),
            None => (Running::all(log, now), Variable::all(log)),
        };
        let mut explanation = Explanation {
            agent: id,
            summary: Vec::new(),
            file: log.root.graph.file,
            time: time.as_secs_f64(),
            states: states(&log.root, facts, cooldowns),
            initials: moment.map_or_else(|| InitialWhy::of_present(facts), InitialWhy::of_moment),
            choices: choices.collect(),
            running,
            variables,
            cooling: Cooling::all(facts, cooldowns),
            transition: moment.map(Transition::new),
            blackboard: Field::all(log.root.graph.blackboard, blackboard),
        };
        if let (None, Some(slept)) = (moment, log.asleep_for(now)) {
            // A sleeper's timers run on, though nothing is heard of them.
            let running = explanation.states.iter_mut().filter(|it| !it.suspended);
            let rules = running.flat_map(|state| &mut state.rules);
            for left in rules.filter_map(|rule| rule.time_left.as_mut()) {
                *left = (*left - slept.as_secs_f64()).max(0.0);
            }
        }
        explanation.summary = match &explanation.transition {
            Some(transition) => [summary::transition(transition)].into(),
            None => summary::present(log, now, is_recorded),
        };
        explanation.summary.extend(summary::unread(log, time));
        explanation.summary.extend(summary::activity(&explanation));
        explanation.summary.extend(summary::reasons(&explanation));
        Ok(explanation)
    }
}

impl Operation for Explain {
    type Answer = Explanation;

    fn begin(&self, session: &mut Session<'_>) -> Result<Wait> {
        session.await_tick(&self.agent)
    }

    fn answer(self, session: &mut Session<'_>) -> Result<Explanation> {
        let time = session.time(self.time)?;
        let is_recorded = matches!(session.0, Backend::Recorded(_));
        self.explain(
            session.history(&self.agent, time, self.transition)?,
            is_recorded,
        )
    }
}
