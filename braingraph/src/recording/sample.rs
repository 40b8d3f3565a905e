//! What no observer is told, and so is read from an agent after its calls.

use core::time::Duration;

use serde::{Deserialize, Serialize};

use super::brains::{Address, Brains};
use super::format::{Part, nanos, put};
use crate::graph::Graph;
use crate::inspect::{self, Frame, Pause, Sequence};
use crate::record::Record;
use crate::std_prelude::*;
use crate::view::place::{Place, called_routines};
use crate::view::{AgentRef, Details, Source, text};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Identity {
    pub brain: usize,
    pub kind: String,
    /// If it is empty, the name stays as it was.
    pub name: String,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Status {
    pub tier: Option<u8>,
    pub is_finished: bool,
    /// If it is asleep, when its brain last ran.
    pub asleep_since: Option<u64>,
    /// If it is asleep in a pause, the time at which its clocks stand.
    pub paused_at: Option<u64>,
    /// Whether it could not be read after its last calls, so that its values are from before them.
    /// Its tier and whether it has finished then stay as the reader knows them.
    pub is_unread: bool,
}

/// Where a sequence stands, or one branch of it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Branch {
    /// Each `call`, `race`, `join` and `timeout` on the way, and last the step that has paused.
    pub steps: Vec<PausedStep>,
    pub command: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct PausedStep {
    pub state: Address,
    pub step: usize,
    /// Which branch of a `race` or a `join` leads on, from 1.
    pub branch: Option<usize>,
    /// When a `wait` or a `timeout` ends, if no gate holds it.
    pub deadline: Option<u64>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Cooldown {
    pub state: Address,
    /// The step and its arm, if it is not the state's own.
    pub arm: Option<(usize, usize)>,
    pub deadline: u64,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Variable {
    /// With the `routine!` that declares it, if one does.
    pub state: Address,
    pub index: usize,
    pub value: String,
}

/// Reads the parts of one agent.
pub struct Sampler<'a> {
    /// There is none at a last look, which cannot tell the agent's name or details.
    pub source: Option<&'a dyn Source>,
    pub agent: &'a AgentRef<'a>,
    pub brains: &'a mut Brains,
    /// A buffer.
    pub text: &'a mut String,
    pub now: Duration,
    /// The time that the clocks in its brain have reached.
    pub clock: Duration,
    /// Its active states, once a part has needed them.
    pub active: Option<Vec<Place>>,
}

impl Sampler<'_> {
    /// Adds the items of a part to `row`. [`Part::Calls`] are heard, and not read.
    pub fn read(&mut self, part: Part, row: &mut Vec<u8>) {
        let agent = self.agent;
        match part {
            Part::Calls => {}
            Part::Identity => {
                let identity = Identity {
                    brain: self.brains.number(agent.graph),
                    kind: agent.kind.into(),
                    name: (self.source).map_or_else(String::new, |it| text::clip(it.name(agent))),
                };
                put(row, &identity);
            }
            Part::Status => {
                let is_held =
                    agent.asleep_for.is_some() && self.source.is_some_and(Source::is_paused);
                let status = Status {
                    tier: agent.tier,
                    is_finished: agent.is_finished,
                    asleep_since: (agent.asleep_for).map(|it| nanos(self.now.saturating_sub(it))),
                    paused_at: is_held.then(|| nanos(self.now)),
                    is_unread: false,
                };
                put(row, &status);
            }
            Part::States => self.each_active(|this, place| put(row, &this.brains.address(place))),
            Part::Branches => self.each_active(|this, place| this.branches(place, row)),
            Part::Cooldowns if !self.brains.has_cooldowns(agent.graph) => {}
            Part::Cooldowns => {
                Place::root(agent.graph).walk(&mut |place| self.cooldowns(place, row));
            }
            Part::Variables => self.each_active(|this, place| this.variables(place, row)),
            Part::Blackboard => put_values(row, agent.blackboard, self.text),
            Part::OwnParams => put_values(row, agent.own_params.unwrap_or(&()), self.text),
            Part::Details => {
                let mut details = Details::default();
                if let Some(source) = self.source {
                    source.describe(&agent.key, &mut details);
                }
                for line in &details.0 {
                    put(row, line);
                }
            }
        }
    }

    fn each_active(&mut self, mut visit: impl FnMut(&mut Self, &Place)) {
        let active = self.active.take().unwrap_or_else(|| self.agent.active());
        for place in &active {
            visit(self, place);
        }
        self.active = Some(active);
    }

    /// Unlike the time left, it stays the same as the clock runs.
    fn deadline(&self, left: Duration) -> u64 {
        nanos(self.clock.saturating_add(left))
    }

    fn branches(&mut self, place: &Place, row: &mut Vec<u8>) {
        let view = place.view(self.agent.brain.view());
        if let Some(Sequence::Paused(branch)) = view.and_then(|it| it.sequence(place.state)) {
            self.branch(place, &branch, Vec::new(), row);
        }
    }

    fn branch(
        &mut self,
        place: &Place,
        branch: &inspect::Branch<'_>,
        mut steps: Vec<PausedStep>,
        row: &mut Vec<u8>,
    ) {
        steps.extend(branch.frames.iter().map(|frame: &Frame<'_>| PausedStep {
            state: self.brains.address(&place.reading(frame.graph)),
            step: frame.step.index,
            branch: None,
            deadline: None,
        }));
        let (Some(frame), Some(last)) = (branch.frames.last(), steps.len().checked_sub(1)) else {
            return;
        };
        let mut command = None;
        match &branch.pause {
            Pause::Branches { branches, left } => {
                let is_numbered = !frame.step.kind.branches().is_empty();
                steps[last].deadline = left.map(|left| self.deadline(left));
                for (number, inner) in (1..).zip(branches) {
                    steps[last].branch = is_numbered.then_some(number);
                    if let Some(inner) = inner {
                        self.branch(place, inner, steps.clone(), row);
                    }
                }
                return;
            }
            Pause::Command(running) => command = Some(text::debug(*running)),
            Pause::Time(left) => steps[last].deadline = Some(self.deadline(*left)),
            Pause::Condition | Pause::Signal | Pause::Turn => {}
        }
        put(row, &Branch { steps, command });
    }

    fn cooldowns(&mut self, place: &Place, row: &mut Vec<u8>) {
        let Some(view) = place.view(self.agent.brain.view()) else {
            return;
        };
        let own = place
            .state
            .cooldown
            .and_then(|_| view.cooldown(place.state));
        let own = own.map(|left| (place.clone(), None, left));
        let arms = view.arm_cooldowns(place.state).into_iter();
        let arms = arms.map(|it| {
            (
                place.reading(it.graph),
                Some((it.step.index, it.arm)),
                it.left,
            )
        });
        for (place, arm, left) in own.into_iter().chain(arms) {
            let cooldown = Cooldown {
                state: self.brains.address(&place),
                arm,
                deadline: self.deadline(left),
            };
            put(row, &cooldown);
        }
    }

    fn variables(&mut self, place: &Place, row: &mut Vec<u8>) {
        let view = place.view(self.agent.brain.view());
        for live in view.map(|it| it.variables(place.state)).unwrap_or_default() {
            let declares = |graph: &&'static Graph| {
                let own = graph.variables.get(live.declared.index);
                own.is_some_and(|own| core::ptr::eq(own, live.declared))
            };
            let graph = (Some(place.graph).filter(declares))
                .or_else(|| called_routines(place.graph).into_iter().find(declares));
            let variable = Variable {
                state: self
                    .brains
                    .address(&place.reading(graph.unwrap_or(place.graph))),
                index: live.declared.index,
                value: text::debug(live.value),
            };
            put(row, &variable);
        }
    }
}

/// Adds the text of each field to `row`. `text` is a buffer.
pub fn put_values(row: &mut Vec<u8>, record: &dyn Record, text: &mut String) {
    for field in record.fields() {
        let value = record.find(field.name).unwrap_or(&"");
        text::clip_into(text, format_args!("{value:?}"));
        put(row, text);
    }
}
