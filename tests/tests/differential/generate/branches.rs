//! `race`, `join` and `timeout`, with branches that have something to cut off.

use super::steps::Place;
use super::{Feature, Generator};
use crate::chart::{Step, StepKind};

impl Generator {
    /// Branches, by themselves or in a loop, or a call.
    pub fn composed(&mut self, place: Place) -> Step {
        let body = Place {
            in_loop: true,
            ..place.inner()
        };
        let kind = match self.rng.u8(..10) {
            0..4 => return self.call(place),
            4..6 => self.fork(place.inner()),
            6 => self.for_loop(body),
            _ => {
                let fork = self.fork(body.inner());
                StepKind::Repeat(2, vec![self.completed(body, fork, None)])
            }
        };
        self.completed(place, kind, None)
    }

    pub fn fork(&mut self, inner: Place) -> StepKind {
        if self.chance(30) {
            return StepKind::Timeout(self.time(inner.state), self.branch(inner));
        }
        let count = self.rng.choice([1, 2, 2, 2, 2, 2, 3, 3]).unwrap();
        let branches = (0..count).map(|_| self.branch(inner)).collect();
        if self.chance(50) {
            StepKind::Race(branches)
        } else {
            StepKind::Join(branches)
        }
    }

    fn branch(&mut self, place: Place) -> Vec<Step> {
        let outer = self.visible.clone();
        let mut steps = Vec::new();
        if self.uses(Feature::Defer, 45) {
            steps.push(self.defer(place));
        }
        if self.chance(25) {
            steps.push(self.step(place));
        }
        steps.push(match self.rng.u8(..20) {
            0..4 if place.may_nest() && self.has(Feature::Routines) => self.call(place),
            // A `return` should have a routine to cut off.
            7..11 if place.may_nest() && self.routine.is_some() => self.call(place),
            4..7 if place.may_nest() => {
                let kind = self.fork(place.inner());
                self.completed(place, kind, None)
            }
            _ => self.pause(place),
        });
        let may_jump = place.in_loop || self.routine.is_some();
        if self.chance(if may_jump { 50 } else { 25 }) {
            steps.push(self.exit(place));
        }
        self.visible = outer;
        steps
    }

    pub fn defer(&mut self, place: Place) -> Step {
        let kind = StepKind::Defer(self.block(place.state));
        self.tagged(place.state, kind)
    }

    /// A step that is likely to take time.
    pub fn pause(&mut self, place: Place) -> Step {
        let state = place.state;
        let kind = match self.rng.u8(..10) {
            0..2 if self.header(state).hears => self.wait_on(state),
            0..7 if self.has(Feature::Run) => StepKind::Run,
            _ if self.has(Feature::Wait) => StepKind::Wait(self.time(state)),
            _ => StepKind::WaitUntil(self.condition(state)),
        };
        self.tagged(state, kind)
    }

    /// A step that leaves the braces around it.
    pub fn exit(&mut self, place: Place) -> Step {
        let routine = self.routine;
        let kind = match routine {
            _ if place.in_loop && self.chance(70) => StepKind::Break,
            _ if self.chance(25) => StepKind::Fail,
            Some(signature) => {
                StepKind::Return(signature.output.map(|ty| self.value(place.state, ty)))
            }
            None => StepKind::Goto(self.goto_target(place.state)),
        };
        self.tagged(place.state, kind)
    }
}
