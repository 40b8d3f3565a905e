//! The rows of steps, variables and routines.

use proc_macro2::TokenStream;
use syn::ext::IdentExt;

use super::{line, list, type_label};
use crate::emit::Emitter;
use crate::emit::names::{number, option, word};
use crate::model::{Action, Arm, Callee, Choice, Embed, Fork, Routine, Step, StepKind, Variable};

impl Emitter<'_> {
    pub(super) fn step_row(&self, id: usize, step: &Step) -> TokenStream {
        let (index, state, line) = (number(id), number(step.state), line(step.span));
        let (routine, label) = (option(step.routine.map(number)), &step.label);
        let kind = self.step_kind(&step.kind);
        code! {
            __graph::Step {
                index: #index, state: #state, routine: #routine, label: #label, line: #line,
                kind: __graph::StepKind::#kind, __non_exhaustive: (),
            }
        }
    }

    fn step_kind(&self, kind: &StepKind) -> TokenStream {
        let declared = option(kind.declared());
        let otherwise = option(kind.otherwise().map(list));
        let end = code!(otherwise: #otherwise, __non_exhaustive: ());
        match kind {
            StepKind::Action(Action::Rust(_)) => code!(Rust),
            StepKind::Action(Action::Wait(_) | Action::WaitBetween(..)) => code!(Wait),
            StepKind::Action(Action::Break) => code!(Break),
            StepKind::Action(Action::Defer(_)) => code!(Defer),
            StepKind::Action(Action::Return(_)) => code!(Return),
            StepKind::Action(Action::Fail) => code!(Fail),
            StepKind::WaitUntil(condition) => code!(WaitUntil(#condition)),
            StepKind::WaitOn { condition, .. } => {
                let condition = option(*condition);
                code!(WaitOn { condition: #condition, __non_exhaustive: () })
            }
            StepKind::Goto(target) => {
                let state = target.state;
                code!(Goto(#state))
            }
            StepKind::Run { .. } => code!(Run { variable: #declared, #end }),
            StepKind::Let { variable, .. } => code!(Let { variable: #variable, #end }),
            StepKind::Call { callee, .. } => {
                let callee = self.callee_row(callee);
                code!(Call { callee: #callee, variable: #declared, #end })
            }
            StepKind::If {
                condition, then, ..
            } => {
                let then = list(then);
                code!(If { condition: #condition, then: #then, #end })
            }
            StepKind::Repeat { body, .. } => {
                let body = list(body);
                code!(Repeat(#body))
            }
            StepKind::Loop { condition, body } => {
                let (condition, body) = (option(*condition), list(body));
                code!(Loop { condition: #condition, body: #body, __non_exhaustive: () })
            }
            StepKind::For { variable, body, .. } => {
                let body = list(body);
                code!(For { variable: #variable, body: #body, __non_exhaustive: () })
            }
            StepKind::Timeout { body, .. } => {
                let body = list(body);
                code!(Timeout { body: #body, #end })
            }
            StepKind::Fork { kind, branches, .. } => {
                let variant = word(if *kind == Fork::Race { "Race" } else { "Join" });
                let branches = branches.iter().map(|steps| list(steps));
                code!(#variant { branches: &[#(#branches),*], #end })
            }
            StepKind::Choice { kind, arms, .. } => {
                let variant = word(if *kind == Choice::Best {
                    "Best"
                } else {
                    "Choose"
                });
                let arms = arms.iter().map(arm_row);
                code!(#variant { arms: &[#(#arms),*], #end })
            }
        }
    }

    fn callee_row(&self, callee: &Callee) -> TokenStream {
        match callee {
            Callee::Routine(id) => code!(__graph::Callee::Routine(#id)),
            Callee::External(path) => {
                let routine = self.as_brain(&Embed {
                    brain: path.clone(),
                    params: None,
                });
                code!(__graph::Callee::External(#routine::GRAPH))
            }
        }
    }

    pub(super) fn routine_row(&self, id: usize, routine: &Routine) -> TokenStream {
        let (index, line) = (number(id), line(routine.name.span()));
        let name = routine.name.unraw().to_string();
        let (doc, was) = (routine.notes.doc(), routine.notes.old_names());
        let written: Vec<_> = routine
            .arguments
            .iter()
            .map(|&id| {
                let Variable {
                    name, ty, is_mut, ..
                } = &self.model.variables[id];
                format!(
                    "{}{name}: {}",
                    if *is_mut { "mut " } else { "" },
                    type_label(ty)
                )
            })
            .collect();
        let output = routine
            .output
            .as_ref()
            .map(|ty| format!(" -> {}", type_label(ty)));
        let label = format!(
            "{name}({}){}",
            written.join(", "),
            output.unwrap_or_default()
        );
        let (arguments, steps) = (list(&routine.arguments), list(&routine.steps));
        code! {
            __graph::Routine {
                index: #index, name: #name, doc: #doc, line: #line, label: #label,
                was: &[#(#was),*], arguments: #arguments, steps: #steps, __non_exhaustive: (),
            }
        }
    }
}

pub fn variable_row((id, variable): (usize, &Variable)) -> TokenStream {
    let Variable {
        name,
        ty,
        is_mut,
        was,
        value,
    } = variable;
    let value = option(value.as_ref().map(|it| &it.code.label));
    let (index, name, ty) = (number(id), name.unraw().to_string(), type_label(ty));
    code! {
        __graph::Variable {
            index: #index, name: #name, ty: #ty, value: #value, is_mut: #is_mut, was: &[#(#was),*],
            __non_exhaustive: (),
        }
    }
}

fn arm_row(arm: &Arm) -> TokenStream {
    let (label, condition, steps) = (&arm.label, option(arm.condition), list(&arm.steps));
    let cooldown = option(arm.cooldown.as_ref().map(|it| &it.code.label));
    code!(__graph::Arm { label: #label, condition: #condition, cooldown: #cooldown, steps: #steps, __non_exhaustive: () })
}
