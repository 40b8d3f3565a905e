//! "Why isn't it attacking?"

use core::cmp::Reverse;
use core::time::Duration;

use super::{ChoiceWhy, ConditionWhy, Cooling, Field, Operation, RuleWhy, Running};
use super::{Transition, Variable, summary};
use crate::devtools::error::{Error, ErrorCode, Result};
use crate::devtools::host::Subject;
use crate::devtools::place::Place;
use crate::devtools::prelude::*;
use crate::devtools::session::{Session, Wait};
use crate::devtools::watch::{Cooldowns, Facts, Log, Moment};

requests! {
    /// Explains why an agent does what it does, or fails to do something. Gives each rule of its
    /// active states, with its source line and what its last real evaluation came to, operand by
    /// operand, and why each arm of its last choices was or was not eligible. Also each
    /// score of a `best`, what is cooling, its variables, and where each branch stands.
    /// Read `summary` first.
    pub struct Explain {
        /// The agent's id or name, from `list_agents`.
        pub agent: String,
        /// The `number` of a past transition, to explain that moment and not the present.
        pub transition: Option<u64>,
    }
}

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
        /// The last run of each `choose` and `best`, newest first.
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
    let found = log.moments.iter().find(|moment| moment.number == number);
    found.ok_or_else(|| {
        let kept = match (log.moments.front(), log.moments.back()) {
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
    fn explain(
        &self,
        subject: &Subject<'_>,
        log: &Log,
        now: Duration,
        asleep_for: Option<Duration>,
    ) -> Result<Explanation> {
        let moment = self.transition.map(|it| moment(log, it)).transpose()?;
        let (facts, time) = moment.map_or((&log.facts, now), |it| (&it.facts, it.time));
        let mut choices: Vec<_> = facts.choices.values().collect();
        choices.sort_by_key(|choice| Reverse(choice.at.order));
        let blackboard = moment.and_then(|moment| moment.blackboard.clone());
        let cooldowns = &moment.map_or_else(|| Cooldowns::of(subject), |it| it.cooldowns.clone());
        let choices = choices
            .into_iter()
            .map(|it| ChoiceWhy::new(it, facts, cooldowns));
        let (running, variables) = match moment {
            Some(_) => Default::default(),
            None => (Running::all(subject, facts), Variable::all(subject)),
        };
        let mut explanation = Explanation {
            agent: subject.key.to_string(),
            summary: Vec::new(),
            file: subject.graph.file,
            time: time.as_secs_f64(),
            states: states(&log.root, facts, cooldowns),
            choices: choices.collect(),
            running,
            variables,
            cooling: Cooling::all(facts, cooldowns),
            transition: moment.map(Transition::new),
            blackboard: blackboard.unwrap_or_else(|| Field::all(subject.blackboard)),
        };
        if let (None, Some(slept)) = (moment, asleep_for) {
            // A sleeper's timers run on, though nothing is heard of them.
            let running = explanation.states.iter_mut().filter(|it| !it.suspended);
            let rules = running.flat_map(|state| &mut state.rules);
            for left in rules.filter_map(|rule| rule.time_left.as_mut()) {
                *left = (*left - slept.as_secs_f64()).max(0.0);
            }
        }
        explanation.summary = match &explanation.transition {
            Some(transition) => [summary::transition(transition)].into(),
            None => summary::present(subject, log, now, asleep_for.is_some()),
        };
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
        let (key, now) = (session.agent(&self.agent)?, session.recorder.now);
        let asleep_for = session.asleep_for(&key)?;
        session.guide.read(&key, |subject| {
            self.explain(subject, session.recorder.watch(subject), now, asleep_for)
        })?
    }
}
