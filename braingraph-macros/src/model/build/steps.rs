//! Steps take their places in the table, and their names are resolved.

use super::Builder;
use crate::model::{Action, Arm, Code, RoutineId, StateId, Step, StepId, StepKind};
use crate::syntax::{self, StepKind as Tree};

/// What some steps are written in.
#[derive(Clone, Copy)]
pub struct Owner {
    pub state: StateId,
    pub routine: Option<RoutineId>,
}

impl Builder<'_> {
    /// The steps in one pair of braces, at whose end their variables end.
    pub fn steps(&mut self, steps: Vec<syntax::Step>, owner: Owner) -> Vec<StepId> {
        let outer = self.scope.len();
        let ids = steps
            .into_iter()
            .map(|step| self.step(step, owner))
            .collect();
        self.scope.truncate(outer);
        ids
    }

    pub fn otherwise(
        &mut self,
        steps: Option<Vec<syntax::Step>>,
        owner: Owner,
    ) -> Option<Vec<StepId>> {
        steps.map(|steps| self.steps(steps, owner))
    }

    fn step(&mut self, tree: syntax::Step, owner: Owner) -> StepId {
        // A step takes its place before those nested in it, and so before its kind is known.
        let id = self.model.steps.len();
        self.model.steps.push(Step {
            state: owner.state,
            routine: owner.routine,
            span: tree.span,
            levels: tree.levels,
            label: tree.label,
            kind: StepKind::Action(Action::Break),
        });
        let kind = self.kind(tree.kind, owner);
        // Its own `else` does not see a `let`.
        if !matches!(kind, StepKind::For { .. }) {
            self.scope.extend(kind.declared());
        }
        self.model.steps[id].kind = kind;
        id
    }

    fn kind(&mut self, tree: Tree, owner: Owner) -> StepKind {
        match tree {
            Tree::Action(action) => StepKind::Action(action),
            Tree::Run {
                command,
                sink,
                otherwise,
            } => StepKind::Run {
                command,
                sink: sink.and_then(|sink| self.sink(sink)),
                otherwise: self.otherwise(otherwise, owner),
            },
            Tree::Let {
                variable,
                value,
                is_tried,
                otherwise,
            } => StepKind::Let {
                variable: self.variable(variable),
                value,
                is_tried,
                otherwise: self.otherwise(otherwise, owner),
            },
            Tree::For {
                variable,
                items,
                body,
            } => {
                let variable = self.variable(variable);
                self.scope.push(variable);
                let body = self.steps(body, owner);
                self.scope.pop();
                StepKind::For {
                    variable,
                    items,
                    body,
                }
            }
            Tree::Fork {
                kind,
                branches,
                otherwise,
            } => StepKind::Fork {
                kind,
                branches: branches
                    .into_iter()
                    .map(|it| self.steps(it, owner))
                    .collect(),
                otherwise: self.otherwise(otherwise, owner),
            },
            Tree::Timeout {
                time,
                body,
                otherwise,
            } => StepKind::Timeout {
                time,
                body: self.steps(body, owner),
                otherwise: self.otherwise(otherwise, owner),
            },
            Tree::WaitOn {
                pattern,
                condition,
                effect,
            } => StepKind::WaitOn {
                pattern,
                condition: condition.map(|code| self.condition(code)),
                effect,
            },
            Tree::Call(call) => self.call(call, owner),
            Tree::WaitUntil(code) => StepKind::WaitUntil(self.condition(code)),
            Tree::If {
                condition,
                then,
                otherwise,
            } => StepKind::If {
                condition: self.condition(condition),
                then: self.steps(then, owner),
                otherwise: self.otherwise(otherwise, owner),
            },
            Tree::Repeat { count, body } => StepKind::Repeat {
                count,
                body: self.steps(body, owner),
            },
            Tree::Loop { condition, body } => StepKind::Loop {
                condition: condition.map(|code| self.condition(code)),
                body: self.steps(body, owner),
            },
            Tree::Choice {
                kind,
                arms,
                otherwise,
            } => StepKind::Choice {
                kind,
                arms: arms.into_iter().map(|arm| self.arm(arm, owner)).collect(),
                otherwise: self.otherwise(otherwise, owner),
            },
            Tree::Goto(path) => self
                .target(path)
                .map_or(StepKind::Action(Action::Fail), StepKind::Goto),
        }
    }

    fn arm(&mut self, tree: syntax::Arm<syntax::Step, Code>, owner: Owner) -> Arm {
        Arm {
            label: tree.label,
            weight: tree.weight,
            condition: tree.condition.map(|code| self.condition(code)),
            cooldown: tree.cooldown,
            steps: self.steps(tree.steps, owner),
        }
    }
}
