//! Calls must come to an end when they are written out: no recursion, and not too many steps.
//!
//! A call that breaks this is replaced, so later stages can follow every call that is left.

use super::routines::placeholder;
use crate::Diagnostics;
use crate::model::{Callee, Model, RoutineId, StepId, StepKind};
use crate::syntax::limit;

pub fn bound(model: &mut Model, diagnostics: &mut Diagnostics) {
    let mut walk = Walk {
        sizes: vec![None; model.routines.len()],
        stack: Vec::new(),
        is_past_limit: false,
        model,
        diagnostics,
    };
    for routine in 0..walk.model.routines.len() {
        walk.routine(routine, 0);
    }
    let mut size = Size::default();
    for state in 0..walk.model.states.len() {
        let steps = walk.model.states[state]
            .sequence()
            .unwrap_or_default()
            .to_vec();
        walk.steps(&steps, 0, 1, &mut size);
    }
}

/// Of some steps, with their calls written out.
#[derive(Clone, Copy, Default)]
struct Size {
    steps: usize,
    depth: usize,
}

struct Walk<'a> {
    model: &'a mut Model,
    diagnostics: &'a mut Diagnostics,
    sizes: Vec<Option<Size>>,
    /// The routines that led here, from the outside in.
    stack: Vec<RoutineId>,
    is_past_limit: bool,
}

impl Walk<'_> {
    /// `base` is how deep the call stands that led here.
    fn routine(&mut self, id: RoutineId, base: usize) -> Size {
        if let Some(size) = self.sizes[id] {
            return size;
        }
        let mut size = Size::default();
        self.stack.push(id);
        self.steps(&self.model.routines[id].steps.clone(), base, 1, &mut size);
        self.stack.pop();
        self.sizes[id] = Some(size);
        size
    }

    fn steps(&mut self, steps: &[StepId], base: usize, depth: usize, size: &mut Size) {
        for &id in steps {
            size.steps += 1;
            size.depth = size.depth.max(depth);
            if let StepKind::Call {
                callee: Callee::Routine(routine),
                ..
            } = self.model.steps[id].kind
            {
                self.call(id, routine, base, depth, size);
            }
            for nested in self.model.steps[id].kind.bodies().concat() {
                self.steps(&[nested], base, depth + 1, size);
            }
        }
    }

    fn call(&mut self, id: StepId, routine: RoutineId, base: usize, depth: usize, size: &mut Size) {
        if let Some(at) = self.stack.iter().position(|&other| other == routine) {
            let name = |&id: &RoutineId| format!("`{}`", self.model.routines[id].name);
            let others: Vec<_> = self.stack[at + 1..].iter().map(name).collect();
            let way = if others.is_empty() {
                String::new()
            } else {
                format!(", as it would through {}", others.join(" and "))
            };
            let message = format!(
                "{} cannot call itself{way}: repeat with a loop",
                name(&routine)
            );
            return self.refuse(id, Some(message));
        }
        let callee =
            (base + depth <= limit::STEP_DEPTH).then(|| self.routine(routine, base + depth));
        let message = match callee.filter(|callee| depth + callee.depth <= limit::STEP_DEPTH) {
            None => format!(
                "steps nest at most {} deep, counted through calls: use fewer levels of routines",
                limit::STEP_DEPTH
            ),
            Some(callee) if size.steps + callee.steps > limit::STEPS => format!(
                "a brain has at most {} steps when each call is written out: call from fewer places, or make this a `routine!`",
                limit::STEPS
            ),
            Some(callee) => {
                size.steps += callee.steps;
                size.depth = size.depth.max(depth + callee.depth);
                return;
            }
        };
        let is_first = !std::mem::replace(&mut self.is_past_limit, true);
        self.refuse(id, is_first.then_some(message));
    }

    fn refuse(&mut self, id: StepId, message: Option<String>) {
        let kind = &mut self.model.steps[id].kind;
        if let StepKind::Call {
            name,
            arguments,
            sink,
            otherwise,
            ..
        } = kind
        {
            if let Some(message) = message {
                self.diagnostics.error(name.span(), message);
            }
            *kind = placeholder(arguments, sink.as_ref(), otherwise.take());
        }
    }
}
