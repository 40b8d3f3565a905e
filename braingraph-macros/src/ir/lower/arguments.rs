//! A state's variables: giving it arguments, filling in the rest, and restoring them from history.

use super::Lowerer;
use super::values::ROUTE;
use crate::ir::{Builtin, Expr, Local, Op, Piece, Referrer, Role};
use crate::model::{History, Reference, StateId, VariableId};

/// The tuple that a target gives to a state.
fn tuple(state: StateId) -> Local {
    Local("arguments", state)
}

impl Lowerer<'_> {
    fn variable(&self, id: VariableId) -> Expr {
        self.planned(Role::Variable(None, id))
    }

    /// Evaluates a target's arguments into locals. Their slots may still hold other variables.
    pub(super) fn evaluate_arguments(&self, referrer: Referrer, target: &Reference) -> Vec<Op> {
        let states = target.given.iter().map(|given| given.0);
        states
            .map(|state| Op::Let(tuple(state), self.rust(Piece::Given(referrer, state))))
            .collect()
    }

    /// Moves them into their slots.
    pub(super) fn store_arguments(&self, target: &Reference) -> Vec<Op> {
        let mut ops = Vec::new();
        for (state, given) in &target.given {
            let (variables, count) = (&self.model.states[*state].arguments, given.values.len());
            for (index, &variable) in variables.iter().take(count).enumerate() {
                ops.push(Op::Set(
                    self.variable(variable),
                    Expr::Part(tuple(*state), index),
                ));
            }
            ops.extend(self.set(Role::Given(*state), Expr::index(count)));
        }
        ops
    }

    /// Keeps the next entry of a state from using its defaults.
    fn give_all(&self, state: StateId) -> Option<Op> {
        self.set(
            Role::Given(state),
            Expr::index(self.model.states[state].arguments.len()),
        )
    }

    /// A bare target that is active restarts with its present values, which are still in their slots.
    pub(super) fn keep_arguments(&self, target: StateId) -> Option<Op> {
        Some(Op::when(
            self.is_active(target),
            vec![self.give_all(target)?],
        ))
    }

    /// Evaluates the default of each argument that an entry was not given.
    pub(super) fn fill_arguments(&self, state: StateId) -> Vec<Op> {
        let Some(given) = self.slot(Role::Given(state)) else {
            return Vec::new();
        };
        let mut ops = Vec::new();
        for (index, &variable) in self.model.states[state].arguments.iter().enumerate() {
            if self.model.variables[variable].value.is_some() {
                let is_missing = Builtin::AtMost.of([given.clone(), Expr::index(index)]);
                ops.push(Op::when(is_missing, vec![self.evaluate(variable)]));
            }
        }
        ops.push(Op::Set(given, Expr::Number(0)));
        ops
    }

    /// Gives a variable of a state its written value.
    pub(super) fn evaluate(&self, variable: VariableId) -> Op {
        Op::Set(
            self.variable(variable),
            self.rust(Piece::Variable(variable)),
        )
    }

    /// Copies the arguments of a state that is being left, if a history may want them.
    pub(super) fn remember_arguments(&self, state: StateId) -> Vec<Op> {
        let variables = self.model.states[state].arguments.iter();
        variables
            .filter_map(|&it| self.set(Role::Remembered(it), self.variable(it)))
            .collect()
    }

    /// Puts back the arguments of each state that the local [`ROUTE`] of a history enters again.
    pub(super) fn restore_arguments(&self, owner: StateId, history: History) -> Option<Op> {
        let (model, mut ops) = (self.model, Vec::new());
        for id in model.restored_by(owner, history) {
            let state = &model.states[id];
            let copy =
                |&it: &VariableId| Op::Set(self.variable(it), self.planned(Role::Remembered(it)));
            let restore: Vec<_> = state
                .arguments
                .iter()
                .map(copy)
                .chain(self.give_all(id))
                .collect();
            if restore.is_empty() {
                continue;
            }
            if id == owner || model.parallel_parent(id) == Some(owner) {
                ops.extend(restore);
            } else {
                let region = state.region.min(self.program.route_length - 1);
                let next = Builtin::RouteIn.of([ROUTE.into(), Expr::index(region)]);
                ops.push(Op::Switch(
                    next,
                    vec![(id..state.descendants.end, restore)],
                    Vec::new(),
                ));
            }
        }
        let (_, record) = self
            .records(owner)
            .into_iter()
            .next()
            .filter(|_| !ops.is_empty())?;
        Some(Op::when(Builtin::IsSome.of([record]), ops))
    }
}
