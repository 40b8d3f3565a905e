//! The calls, and the steps of a tick.

use std::time::Duration;

use super::Run;
use super::arguments::Arguments;
use crate::chart::{Kind, ROOT, StateId, Target, Trigger};
use crate::coverage::Situation;
use crate::shared::script::{Call, Subject};

/// What a pass does after it has been to a state.
#[derive(PartialEq)]
pub enum Next {
    Inwards,
    /// The state made a transition, so nothing inside it gets a turn.
    Onwards,
    /// Nothing more inside this state gets a turn.
    Past(StateId),
}

impl Run<'_, '_> {
    pub fn make(mut self, call: Call) -> braingraph::Report {
        match call {
            Call::Tick(dt) => self.tick(dt),
            Call::Start => self.start(),
            Call::Signal(signal) => {
                self.start();
                self.deliver(signal);
                self.deliver_raised();
            }
            Call::Force(place) => {
                self.start();
                let target = self.chart.own_descendants(ROOT).nth(place).unwrap();
                self.report.refused = self.lacks_default(target);
                self.cover_if(self.report.refused, Situation::ForceRefused);
                if !self.report.refused {
                    self.transition(&Target::bare(target), Arguments::new(), None);
                    self.deliver_raised();
                }
            }
            Call::Stop => {
                if self.brain.is_active(ROOT) {
                    self.leave(ROOT);
                }
                self.brain.reset();
            }
        }
        self.report.finished = self.brain.has_finished(ROOT);
        self.report
    }

    fn start(&mut self) {
        if !self.brain.is_active(ROOT) {
            self.enter_root();
            self.deliver_raised();
        }
    }

    fn tick(&mut self, dt: Duration) {
        self.cool(ROOT, dt);
        if self.brain.has_finished(ROOT) {
            return;
        }
        if !self.holds(ROOT, self.chart.states[ROOT].gate.as_ref()) {
            self.report.suspended = true;
            return;
        }
        self.start();
        for (&state, visit) in &mut self.brain.active {
            visit.gate = (state == ROOT).then_some(true);
            visit.loops_begun.clear();
        }

        self.pass(true, |run, state| run.advance(state, dt));
        self.has_advanced = true;
        self.pass(true, Self::poll_rules);
        self.deliver_raised();
        self.pass(true, |run, state| run.act(state, dt));
        self.deliver_raised();
    }

    /// Goes from the outside in, through the states that were active when it began and still are.
    pub fn pass(&mut self, heeds_gates: bool, mut turn: impl FnMut(&mut Self, StateId) -> Next) {
        let began = self.brain.entries;
        let mut pending = vec![ROOT];
        while let Some(state) = pending.pop() {
            let is_due = self
                .brain
                .active
                .get(&state)
                .is_some_and(|visit| visit.serial < began)
                && !self.brain.has_finished(state)
                && (!heeds_gates || self.is_open(state));
            if !is_due {
                continue;
            }
            match turn(self, state) {
                Next::Inwards => pending.extend(self.chart.states[state].children.iter().rev()),
                Next::Onwards => {}
                Next::Past(outer) => pending.retain(|&inner| !self.chart.contains(outer, inner)),
            }
        }
    }

    fn is_open(&mut self, state: StateId) -> bool {
        let known = self.visit(state).gate;
        let is_open =
            known.unwrap_or_else(|| self.holds(state, self.chart.states[state].gate.as_ref()));
        self.visit(state).gate = Some(is_open);
        is_open
    }

    fn advance(&mut self, state: StateId, dt: Duration) -> Next {
        let written = &self.chart.states[state];
        if written.kind == Kind::Embed {
            self.cool(written.children[0], dt);
        }
        let visit = self.visit(state);
        if !std::mem::take(&mut visit.skips_advance) {
            visit.clock += dt;
        }
        for rule in &self.chart.states[state].rules {
            if let Trigger::When(Some(_)) = rule.trigger {
                let is_true = self.holds(state, rule.condition.as_ref());
                let spans = &mut self.visit(state).spans;
                if is_true {
                    spans
                        .entry(rule.tag)
                        .and_modify(|span| *span += dt)
                        .or_default();
                } else {
                    spans.remove(&rule.tag);
                }
            }
        }
        Next::Inwards
    }

    fn act(&mut self, state: StateId, dt: Duration) -> Next {
        if let Some(block) = &self.chart.states[state].tick {
            self.read_argument(state, block.mentions_params());
            self.world.tick_block(block.tag, dt);
            self.perform(state, &block.actions);
        }
        if self.chart.states[state].kind == Kind::Sequence && !self.brain.is_done(state) {
            self.resume(state, dt);
        }
        Next::Inwards
    }

    fn deliver_raised(&mut self) {
        loop {
            if let Some(signal) = self.queue.pop_front() {
                self.deliver(signal);
            } else if let Some(state) = self.pending.pop_first() {
                self.resume_completion(state);
            } else {
                break;
            }
        }
        self.report.overrun = self.raised > super::code::MAX_RAISED;
    }
}
