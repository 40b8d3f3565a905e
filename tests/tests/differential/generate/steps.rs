//! Sequences.

use super::{Feature, Generator};
use crate::chart::{Arm, Picker, StateId, Step, StepKind};

const MAX_DEPTH: u8 = 3;
const WEIGHTS: [f32; 10] = [
    1.0,
    1.0,
    1.0,
    2.0,
    3.0,
    0.5,
    0.0,
    -1.0,
    f32::NAN,
    f32::INFINITY,
];

/// Where a step is written.
#[derive(Clone, Copy)]
struct Place {
    state: StateId,
    depth: u8,
    in_loop: bool,
}

impl Generator {
    pub fn sequence(&mut self, state: StateId) -> Vec<Step> {
        let mut steps = self.steps(Place {
            state,
            depth: 0,
            in_loop: false,
        });
        // What follows a command decides whether it beats an `after`.
        if self.has(Feature::After) && self.uses(Feature::Run, 40) {
            let place = self.rng.choice([0, steps.len()]).unwrap();
            steps.insert(place, self.tagged(state, StepKind::Run(None)));
            if self.chance(20) {
                let goto = StepKind::Goto(self.target(state, false));
                steps.insert(place + 1, self.tagged(state, goto));
            }
        }
        if let Some(block) = self.raising_block(state) {
            steps.push(self.tagged(state, StepKind::Rust(block)));
        }
        steps
    }

    fn tagged(&mut self, state: StateId, kind: StepKind) -> Step {
        Step {
            tag: self.tag(),
            mentions_params: matches!(kind, StepKind::Run(_) | StepKind::Repeat(..))
                && self.mentions_params(state),
            kind,
        }
    }

    fn steps(&mut self, place: Place) -> Vec<Step> {
        let count = if place.depth == 0 {
            self.rng.u8(1..4)
        } else {
            self.rng.choice([0, 1, 1, 2, 2]).unwrap()
        };
        let step = |_| {
            let kind = self.step(place);
            self.tagged(place.state, kind)
        };
        (0..count).map(step).collect()
    }

    fn step(&mut self, place: Place) -> StepKind {
        if self.chance(45 - 45 / MAX_DEPTH * place.depth) {
            return self.compound(Place {
                depth: place.depth + 1,
                ..place
            });
        }
        let state = place.state;
        match self.rng.u8(..20) {
            0..5 if self.has(Feature::Run) => StepKind::Run(None),
            5..9 if self.has(Feature::Wait) => StepKind::Wait(self.time(state)),
            9..11 if self.has(Feature::Wait) => {
                StepKind::WaitBetween(self.time(state), self.time(state))
            }
            11 => StepKind::WaitUntil(self.condition(state)),
            12 => StepKind::Goto(self.target(state, false)),
            13..16 if place.in_loop => StepKind::Break,
            _ => StepKind::Rust(self.block(state)),
        }
    }

    fn compound(&mut self, inner: Place) -> StepKind {
        let body = Place {
            in_loop: true,
            ..inner
        };
        match self.rng.u8(..12) {
            0..2 if self.has(Feature::Run) => StepKind::Run(Some(self.steps(inner))),
            2..4 => StepKind::Repeat(
                self.rng.choice([-1, 0, 1, 2, 2, 3]).unwrap(),
                self.steps(body),
            ),
            4..7 => StepKind::Loop(
                self.maybe(55, |this| this.condition(inner.state)),
                self.steps(body),
            ),
            7..10 => {
                let picker = self
                    .rng
                    .choice([Picker::Choose, Picker::NoRepeat, Picker::Best])
                    .unwrap();
                let arms = (0..self.rng.u8(1..4)).map(|_| self.arm(inner)).collect();
                StepKind::Pick(picker, arms, self.maybe(40, |this| this.steps(inner)))
            }
            _ => StepKind::If(
                self.condition(inner.state),
                self.steps(inner),
                self.steps(inner),
            ),
        }
    }

    fn arm(&mut self, place: Place) -> Arm {
        Arm {
            weight: self.rng.choice(WEIGHTS).unwrap(),
            mentions_params: self.mentions_params(place.state),
            condition: self.maybe(35, |this| this.condition(place.state)),
            steps: self.steps(place),
        }
    }
}
