//! Variables, values, and the steps that make them.

use super::steps::Place;
use super::{Feature, Generator};
use crate::chart::{Action, Listener, Sink, StateId, Step, StepKind, Type, Value, Variable};
use crate::shared::world::SIGNALS;

pub const NAMES: u8 = 3;

impl Generator {
    pub fn ty(&mut self) -> Type {
        if self.chance(70) { Type::U8 } else { Type::U64 }
    }

    pub fn variable(&mut self, ty: Type) -> Variable {
        Variable {
            tag: self.tag(),
            name: self.rng.u8(..NAMES),
            ty,
            is_mut: self.chance(65),
        }
    }

    /// Brings `variable` into scope, in place of any of the same name.
    pub fn declare(&mut self, variable: Variable) {
        self.visible.retain(|other| other.name != variable.name);
        self.visible.push(variable);
    }

    pub fn any_visible(&mut self, fits: impl Fn(&Variable) -> bool) -> Option<Variable> {
        let fitting: Vec<_> = self.visible.iter().copied().filter(fits).collect();
        self.rng.choice(fitting)
    }

    pub fn value(&mut self, state: StateId, ty: Type) -> Value {
        Value {
            ty,
            from: self.any_visible(|_| true),
            mentions_params: self.mentions_params(state),
        }
    }

    pub fn sink(&mut self, state: StateId, ty: Type) -> Sink {
        match self.any_visible(|variable| variable.is_mut && variable.ty == ty) {
            Some(variable) if self.chance(80) => Sink::Variable(variable),
            _ if ty == Type::U8 && self.header(state).counts && self.chance(50) => Sink::Count,
            _ => Sink::Let(self.variable(ty)),
        }
    }

    /// A `let`, or a `run` whose answer is kept.
    pub fn binding(&mut self, place: Place) -> Step {
        let (state, ty) = (place.state, self.ty());
        let (kind, sink) = if self.uses(Feature::Run, 50) {
            (StepKind::Run, self.sink(state, ty))
        } else if self.chance(35) {
            (
                StepKind::Try(self.value(state, ty)),
                Sink::Let(self.variable(ty)),
            )
        } else {
            (
                StepKind::Let(self.value(state, ty)),
                Sink::Let(self.variable(ty)),
            )
        };
        self.completed(place, kind, Some(sink))
    }

    pub fn for_loop(&mut self, body: Place) -> StepKind {
        let (outer, ty) = (self.visible.clone(), self.ty());
        let variable = Variable {
            is_mut: false,
            ..self.variable(ty)
        };
        self.declare(variable);
        let steps = self.steps_and(body, |this| {
            Some(if this.chance(50) {
                this.pause(body)
            } else {
                this.rust(body.state)
            })
        });
        self.visible = outer;
        StepKind::For(variable, steps)
    }

    pub fn wait_on(&mut self, state: StateId) -> StepKind {
        let first = self.rng.u8(..SIGNALS - 2);
        StepKind::WaitOn(Listener {
            signals: first..=first + self.rng.u8(1..SIGNALS),
            condition: self.maybe(35, |this| this.condition(state)),
            effect: self.maybe(60, |this| {
                let mut block = this.block(state);
                let keeper = this.any_visible(|variable| variable.is_mut);
                block.actions.insert(0, Action::KeepSignal(keeper));
                block
            }),
        })
    }
}
