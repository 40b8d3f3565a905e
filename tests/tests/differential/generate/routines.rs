//! Routines and their calls. One can be called only once it is whole, so none calls itself.

use super::steps::Place;
use super::{Feature, Generator};
use crate::chart::{
    Header, Picker, Routine, RoutineId, Signature, StateId, Step, StepKind, Variable,
};

/// Past this many, a routine is added only where none can be called.
const ENOUGH_ROUTINES: usize = 2;

impl Generator {
    pub fn call(&mut self, place: Place) -> Step {
        let state = place.state;
        let callable: Vec<_> = (0..self.chart.routines.len())
            .filter(|&routine| self.can_call(state, self.chart.routines[routine].signature))
            .collect();
        let is_enough = callable.len() >= ENOUGH_ROUTINES || self.chance(60);
        let routine = match self.rng.choice(callable) {
            Some(routine) if is_enough => routine,
            _ => self.new_routine(state),
        };

        let Routine {
            signature,
            arguments,
            ..
        } = &self.chart.routines[routine];
        let (output, arguments) = (signature.output, arguments.clone());
        let values = arguments
            .iter()
            .map(|argument| self.value(state, argument.ty))
            .collect();
        let sink = output.and_then(|ty| self.maybe(80, |this| this.sink(state, ty)));
        self.completed(place, StepKind::Call(routine, values), sink)
    }

    fn can_call(&self, state: StateId, callee: Signature) -> bool {
        match callee.owner {
            Some(root) => root == self.chart.root_of(state) && !self.is_exporting(),
            None => !callee.header.hears || self.header(state).hears,
        }
    }

    pub fn is_exporting(&self) -> bool {
        self.routine.is_some_and(|routine| routine.owner.is_none())
    }

    fn signature(&mut self, state: StateId) -> Signature {
        let (caller, output) = (self.header(state), self.maybe(50, Self::ty));
        if !self.is_exporting() && self.chance(60) {
            let owner = Some(self.chart.root_of(state));
            return Signature {
                owner,
                header: caller,
                output,
            };
        }
        let hears = caller.hears && self.chance(70);
        let header = Header {
            hears,
            raises: hears && self.chance(50),
            counts: false,
            pause: None,
            argument: None,
        };
        Signature {
            owner: None,
            header,
            output,
        }
    }

    fn new_routine(&mut self, state: StateId) -> RoutineId {
        let signature = self.signature(state);
        let argument = |name, this: &mut Self| {
            let ty = this.ty();
            Variable {
                name,
                ..this.variable(ty)
            }
        };
        let arguments: Vec<_> = (0..self.rng.u8(..3))
            .map(|name| argument(name, self))
            .collect();
        let caller = self.routine.replace(signature);
        let outer = std::mem::replace(&mut self.visible, arguments.clone());

        // A routine of a routine starts deeper, so that chains of calls end.
        let depth = 1 + u8::from(caller.is_some());
        let place = Place {
            state,
            depth,
            in_loop: false,
        };
        let mut steps = Vec::new();
        if self.uses(Feature::Defer, 40) {
            steps.push(self.defer(place));
        }
        if self.chance(35) {
            steps.push(self.step(place));
        }
        steps.push(match self.rng.u8(..10) {
            0..6 if caller.is_none() && self.has(Feature::Branches) => {
                let kind = self.fork(place.inner());
                self.completed(place, kind, None)
            }
            6 if caller.is_none() => self.call(place),
            7 | 8 if self.has(Feature::Cooldown) => {
                let kind = StepKind::Pick(Picker::Best, vec![self.arm(place.inner())]);
                self.completed(place, kind, None)
            }
            _ => self.pause(place),
        });
        if let Some(ty) = signature.output {
            let kind = StepKind::Return(Some(self.value(state, ty)));
            steps.push(self.tagged(state, kind));
        }

        (self.routine, self.visible) = (caller, outer);
        self.chart.routines.push(Routine {
            signature,
            arguments,
            steps,
        });
        self.chart.routines.len() - 1
    }
}
