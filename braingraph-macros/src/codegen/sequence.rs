//! A sequence, as a method that can stop and go on.
//!
//! Its steps are cut into *blocks*, each with a number: its *label*. The blocks stand in a loop as
//! `if at == label { …; at = next; }`, in written order, so that the optimiser turns each jump into
//! a plain branch. The blocks that a tick can begin in are *points*, and the cursor holds a point.

use proc_macro2::{Literal, TokenStream};

use super::Generator;
use super::lower::{Lowered, lower};
use super::names::{at, number};
use crate::model::{Model, StateId, Step, StepId, StepKind};

/// The points that every sequence has, whose labels are the same numbers. Those below `START` are ends.
pub const DONE: usize = 0;
pub const FAILED: usize = 1;
pub const START: usize = 2;

/// The steps that can pause, in the order of their points, which follow `START`.
pub fn pausing_steps(model: &Model, state: StateId) -> impl Iterator<Item = StepId> {
    let can_pause = |step: &Step| {
        step.is_run()
            || step.is_timed()
            || matches!(step.kind, StepKind::WaitUntil(_) | StepKind::Loop { .. })
    };
    model
        .steps_of(state)
        .filter(move |(_, step)| can_pause(step))
        .map(|(id, _)| id)
}

pub fn last_point(model: &Model, state: StateId) -> usize {
    START + pausing_steps(model, state).count()
}

impl Generator<'_> {
    /// Advances the sequence. The method says whether a transition was made.
    pub fn sequence(&self, id: StateId) -> Option<TokenStream> {
        let steps = self.model.states[id].sequence()?;
        let place = self.layout.cursors[&id];
        let cursor = code!(self.0.brain.cursors[#place]);
        let Lowered {
            blocks,
            locals,
            points,
        } = lower(self, id, steps, cursor.clone());
        let (done, failed) = (number(DONE), number(FAILED));
        let (start, resume) = (number(START), resumption(&points));
        let (name, complete) = (self.method("sequence", id), self.method("complete", id));
        let left_over = self
            .layout
            .waits
            .get(&id)
            .map(|_| code!(let mut left_over = 0;));
        Some(code! {
            #[inline]
            #[allow(unreachable_code)]
            fn #name(&mut self, dt: ::core::time::Duration) -> bool {
                let mut at: u32 = match #cursor {
                    #done | #failed => return false,
                    #start => { __runtime::cold(); #start }
                    #resume
                };
                #left_over
                #locals
                loop {
                    #blocks
                    if at == #done || at == #failed {
                        #cursor = at as _;
                        return __Code(self.0.reborrow()).#complete();
                    }
                }
            }
        })
    }

    /// Gives a `runtime::Order` to the command of a state's sequence, if that runs any.
    pub fn order(&self, state: StateId, order: &TokenStream) -> Option<TokenStream> {
        let place = self.layout.commands.get(&state)?;
        Some(code!(self.command(#state, #place, __runtime::Order::#order)))
    }

    /// The one place that needs `Execute`, so that a missing impl is one error.
    pub fn command_method(&self) -> TokenStream {
        let (Some(command), Some(context)) = (
            &self.model.declarations.commands,
            &self.model.header.context,
        ) else {
            return TokenStream::new();
        };
        let running = if self.layout.shared.commands == 0 {
            code!(&mut ::core::option::Option::None)
        } else {
            code!(&mut self.0.brain.commands[place])
        };
        let (krate, ty) = (self.crate_path(), &self.signature.context);
        let function =
            quote::quote_spanned!(at(context.name.span())=> __runtime::command::<#ty, #command>);
        code! {
            #[inline(always)]
            fn command(&mut self, state: usize, place: usize, order: __runtime::Order<#command>) -> #krate::Status {
                #function(&mut *self.0.context, #running, &mut *self.0.watch, state, order)
            }
        }
    }
}

/// The arms that lead from a point after `START` to its label. The last needs no test.
fn resumption(labels: &[Literal]) -> TokenStream {
    let Some((last, others)) = labels.split_last() else {
        return code!(_ => return false,);
    };
    let points = (START + 1..).map(number).take(others.len());
    code!(#(#points => #others,)* _ => #last,)
}
