//! Sequences.

use super::{Feature, Generator, Theme};
use crate::chart::{Arm, Picker, Sink, StateId, Step, StepKind};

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
pub struct Place {
    pub state: StateId,
    pub depth: u8,
    pub in_loop: bool,
}

impl Place {
    pub fn may_nest(self) -> bool {
        self.depth < MAX_DEPTH
    }

    pub fn inner(self) -> Self {
        Self {
            depth: self.depth + 1,
            ..self
        }
    }
}

impl Generator {
    pub fn sequence(&mut self, state: StateId) -> Vec<Step> {
        let place = Place {
            state,
            depth: 0,
            in_loop: false,
        };
        let mut steps = Vec::new();
        if self.theme == Theme::Steps {
            for _ in 0..self.rng.u8(..2) {
                steps.push(self.binding(place));
            }
            steps.push(self.composed(place));
        }
        steps.extend(self.steps(place));
        // The steps below name no variable, since one of those above may hide it.
        self.visible.clear();
        // What follows a command decides whether it beats an `after`.
        if self.has(Feature::After) && self.uses(Feature::Run, 40) {
            let place = self.rng.choice([0, steps.len()]).unwrap();
            steps.insert(place, self.tagged(state, StepKind::Run));
            if self.chance(20) {
                let goto = StepKind::Goto(self.goto_target(state));
                steps.insert(place + 1, self.tagged(state, goto));
            }
        }
        if let Some(block) = self.raising_block(state) {
            steps.push(self.tagged(state, StepKind::Rust(block)));
        }
        steps
    }

    pub fn tagged(&mut self, state: StateId, kind: StepKind) -> Step {
        Step {
            tag: self.tag(),
            mentions_params: matches!(
                kind,
                StepKind::Run | StepKind::Repeat(..) | StepKind::For(..)
            ) && self.mentions_params(state),
            kind,
            sink: None,
            otherwise: None,
        }
    }

    pub fn rust(&mut self, state: StateId) -> Step {
        let kind = StepKind::Rust(self.block(state));
        self.tagged(state, kind)
    }

    /// Adds an `else` now and then to a step that takes one, and declares the step's variable.
    pub fn completed(&mut self, place: Place, kind: StepKind, sink: Option<Sink>) -> Step {
        let takes_else = matches!(
            kind,
            StepKind::Run
                | StepKind::Pick(..)
                | StepKind::Try(_)
                | StepKind::Race(_)
                | StepKind::Join(_)
                | StepKind::Timeout(..)
                | StepKind::Call(..)
        );
        let is_let = matches!(sink, Some(Sink::Let(_)));
        let otherwise = (takes_else && place.may_nest() && self.chance(35))
            .then(|| self.steps_and(place.inner(), |this| is_let.then(|| this.exit(place))));
        if let Some(Sink::Let(variable)) = sink {
            self.declare(variable);
        }
        Step {
            sink,
            otherwise,
            ..self.tagged(place.state, kind)
        }
    }

    pub fn steps(&mut self, place: Place) -> Vec<Step> {
        self.steps_and(place, |_| None)
    }

    /// Steps between braces. The `last` sees their variables.
    pub fn steps_and(
        &mut self,
        place: Place,
        last: impl FnOnce(&mut Self) -> Option<Step>,
    ) -> Vec<Step> {
        let count = if place.depth == 0 {
            self.rng
                .u8(1..if self.theme == Theme::States { 4 } else { 3 })
        } else {
            self.rng.choice([0, 1, 1, 1, 2]).unwrap()
        };
        let outer = self.visible.clone();
        let mut steps: Vec<_> = (0..count).map(|_| self.step(place)).collect();
        steps.extend(last(self));
        // A value that is never shown is not tested.
        if steps
            .last()
            .is_some_and(|step| matches!(step.sink, Some(Sink::Let(_) | Sink::Variable(_))))
        {
            steps.push(self.rust(place.state));
        }
        self.visible = outer;
        steps
    }

    pub fn step(&mut self, place: Place) -> Step {
        if place.may_nest() && self.chance(33 - 33 / MAX_DEPTH * place.depth) {
            if self.uses(Feature::Routines, 20) {
                return self.call(place);
            }
            let kind = self.compound(place.inner());
            return self.completed(place, kind, None);
        }
        let state = place.state;
        let kind = match self.rng.u8(..28) {
            0..4 if self.has(Feature::Run) => return self.completed(place, StepKind::Run, None),
            4..7 if self.has(Feature::Wait) => StepKind::Wait(self.time(state)),
            7..9 if self.has(Feature::Wait) => {
                StepKind::WaitBetween(self.time(state), self.time(state))
            }
            9 => StepKind::WaitUntil(self.condition(state)),
            10 | 11 => return self.exit(place),
            12..14 if place.in_loop => StepKind::Break,
            14..21 if self.has(Feature::Variables) => return self.binding(place),
            21..24 if self.has(Feature::Defer) => return self.defer(place),
            24 if self.header(state).hears => self.wait_on(state),
            _ => StepKind::Rust(self.block(state)),
        };
        self.tagged(state, kind)
    }

    fn compound(&mut self, inner: Place) -> StepKind {
        let body = Place {
            in_loop: true,
            ..inner
        };
        match self.rng.u8(..16) {
            0..4 if self.has(Feature::Branches) => self.fork(inner),
            4..6 if self.has(Feature::Variables) => self.for_loop(body),
            6..8 => StepKind::Repeat(
                self.rng.choice([-1, 0, 1, 2, 2, 3]).unwrap(),
                self.loop_body(body),
            ),
            8..11 => StepKind::Loop(
                self.maybe(55, |this| this.condition(inner.state)),
                self.loop_body(body),
            ),
            11..14 => {
                let picker = self
                    .rng
                    .choice([Picker::Choose, Picker::NoRepeat, Picker::Best])
                    .unwrap();
                let arms = (0..self.rng.u8(1..4)).map(|_| self.arm(inner)).collect();
                StepKind::Pick(picker, arms)
            }
            _ => StepKind::If(
                self.condition(inner.state),
                self.steps(inner),
                self.steps(inner),
            ),
        }
    }

    /// It often ends in branches, so that a `break` has some to cut off.
    fn loop_body(&mut self, body: Place) -> Vec<Step> {
        self.steps_and(body, |this| {
            if body.depth == 1 && this.uses(Feature::Branches, 30) {
                let kind = this.fork(body.inner());
                Some(this.completed(body, kind, None))
            } else {
                this.maybe(30, |this| this.pause(body))
            }
        })
    }

    pub fn arm(&mut self, place: Place) -> Arm {
        let mut arm = Arm {
            tag: self.tag(),
            weight: self.rng.choice(WEIGHTS).unwrap(),
            mentions_params: self.mentions_params(place.state),
            condition: self.maybe(35, |this| this.condition(place.state)),
            cooldown: self
                .uses(Feature::Cooldown, 45)
                .then(|| self.time(place.state)),
            steps: self.steps(place),
        };
        // Such an arm is eligible only while its target is ready.
        if self.routine.is_none() && self.has(Feature::Cooldown) {
            let target = self.goto_target(place.state);
            if target.state != place.state && self.chart.states[target.state].cooldown.is_some() {
                arm.steps = vec![self.tagged(place.state, StepKind::Goto(target))];
            }
        }
        arm
    }
}
