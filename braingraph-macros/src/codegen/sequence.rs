//! A sequence, as code that can stop and go on.
//!
//! In most ticks a command is still running or a `wait` is not over, and a small method sees to
//! that. A second one holds the steps.
//!
//! The steps are cut into *blocks*, each with a number: its *label*. The blocks stand in a loop as
//! `if at == label { …; at = next; }`, in written order, so that the optimiser turns each jump into
//! a plain branch. The blocks that a tick can begin in are *points*, and the cursor holds a point.

use proc_macro2::TokenStream;

use super::Generator;
use super::lower::{Lowered, lower};
use super::names::{at, number};
use crate::model::{Model, StateId, Step, StepId, StepKind};

/// The points that every sequence has, whose labels are the same numbers. Those below `START` are ends.
pub const DONE: usize = 0;
pub const FAILED: usize = 1;
pub const START: usize = 2;

/// The steps that can pause, each with its point. Those follow `START`, in written order.
pub fn pausing_steps(model: &Model, state: StateId) -> impl Iterator<Item = (StepId, usize)> {
    let can_pause = |step: &Step| {
        step.is_run()
            || step.is_timed()
            || matches!(step.kind, StepKind::WaitUntil(_) | StepKind::Loop { .. })
    };
    model
        .steps_of(state)
        .filter(move |(_, step)| can_pause(step))
        .map(|(id, _)| id)
        .zip(START + 1..)
}

pub fn last_point(model: &Model, state: StateId) -> usize {
    START + pausing_steps(model, state).count()
}

impl Generator<'_> {
    /// Advances the sequence. Each method says whether a transition was made.
    pub fn sequence(&self, id: StateId) -> Option<TokenStream> {
        let steps = self.model.states[id].sequence()?;
        let (krate, place) = (self.crate_path(), self.layout.cursors[&id]);
        let (cursor, start) = (code!(self.brain.cursors[#place]), number(START));

        let poll = self.order(id, &code!(Poll)).map(|poll| {
            code! {
                let polled = #poll;
                if let #krate::Status::Running = polled { return false; }
            }
        });
        let count_down = self.layout.waits.get(&id).map(|clock| {
            let points = pausing_steps(self.model, id);
            let waits = points.filter(|&(step, _)| self.model.steps[step].is_timed());
            let waits = waits.map(|(_, point)| number(point));
            code! {
                let left_over = match #cursor {
                    #(#waits)|* => match __runtime::Clock::count_down(&mut self.brain.clocks[#clock], self.dt) {
                        __Some(rest) => rest,
                        __None => return false,
                    },
                    _ => 0,
                };
            }
        });
        let has_ended = self
            .can_stay_done(id)
            .then(|| code!(if #cursor < #start { return false; }));

        let outcomes = [
            poll.as_ref()
                .map(|_| (code!(polled), code!(#krate::Status))),
            count_down.as_ref().map(|_| (code!(left_over), code!(u64))),
        ];
        let (names, types): (Vec<_>, Vec<_>) = outcomes.into_iter().flatten().unzip();
        let (name, resume) = (self.method("sequence", id), self.method("resume", id));
        let (hot, body) = (self.hot(), self.resume(id, steps, &cursor));
        Some(code! {
            #hot
            fn #name(&mut self) -> bool {
                #poll
                #count_down
                #has_ended
                self.fork().#resume(#(#names),*)
            }

            #hot
            #[allow(unreachable_code)]
            fn #resume(&mut self, #(#names: #types),*) -> bool { #body }
        })
    }

    /// Takes steps from the cursor's point on, until one pauses or the sequence ends.
    fn resume(&self, id: StateId, steps: &[StepId], cursor: &TokenStream) -> TokenStream {
        let Lowered {
            blocks,
            locals,
            points,
        } = lower(self, id, steps, cursor.clone());
        let (done, failed, start) = (number(DONE), number(FAILED), number(START));
        let (later, complete) = (
            (START + 1..).map(number).take(points.len()),
            self.method("complete", id),
        );
        code! {
            let mut at: u32 = match #cursor { #(#later => #points,)* _ => #start };
            #locals
            loop {
                #blocks
                if at == #done || at == #failed {
                    #cursor = at as _;
                    return self.#complete();
                }
            }
        }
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
            self.model.usable_context(),
        ) else {
            return TokenStream::new();
        };
        let running = if self.layout.shared.commands == 0 {
            code!(&mut __None)
        } else {
            code!(&mut self.brain.commands[place])
        };
        let (krate, ty) = (self.crate_path(), &self.signature.context);
        let function =
            quote::quote_spanned!(at(context.name.span())=> __runtime::command::<#ty, #command, _>);
        code! {
            #[inline(always)]
            fn command(&mut self, state: usize, place: usize, order: __runtime::Order<#command>) -> #krate::Status {
                #function(&mut *self.context, #running, &mut *self.watch, state, order)
            }
        }
    }
}
