//! The grunt in statig: a handler for each state, with superstates for the shared rules.
//!
//! A leaf is asked before its superstate, so it first checks that no shared rule applies.

#![expect(
    clippy::trivially_copy_pass_by_ref,
    reason = "statig hands a state its own fields by reference"
)]

use std::time::Duration;

use statig::blocking::InitializedStateMachine;
use statig::prelude::*;

use crate::by_hand::Params;
use crate::workload::{Action, Body, Implementation, Senses, Signal};

pub enum Event<'a> {
    Tick { dt: u32, params: &'a Params },
    Signal(Signal),
}

#[derive(Clone)]
pub struct Machine;

#[state_machine(initial = "State::patrol()", state(derive(Clone)))]
impl Machine {
    #[superstate]
    #[inline]
    fn alive(event: &Event<'_>) -> Outcome<State> {
        match event {
            Event::Signal(Signal::Died) => Transition(State::dead()),
            _ => Handled,
        }
    }

    #[superstate(superstate = "alive")]
    #[inline]
    fn unaware(context: &mut Body<'_>, event: &Event<'_>) -> Outcome<State> {
        match event {
            Event::Tick { .. } if context.senses.sees_player => {
                context.act(Action::Approach);
                Transition(State::chase())
            }
            Event::Signal(Signal::Damaged) => Transition(State::chase()),
            _ => Super,
        }
    }

    #[state(superstate = "unaware")]
    #[inline]
    fn patrol(context: &mut Body<'_>, event: &Event<'_>) -> Outcome<State> {
        match event {
            Event::Tick { .. } if !context.senses.sees_player => {
                context.act(Action::Wander);
                Handled
            }
            _ => Super,
        }
    }

    #[state(superstate = "unaware", entry_action = "look_around")]
    #[inline]
    fn search(clock: &mut u32, context: &mut Body<'_>, event: &Event<'_>) -> Outcome<State> {
        match event {
            Event::Tick { dt, params } if !context.senses.sees_player => {
                *clock += dt;
                if *clock < params.search {
                    return Handled;
                }
                context.act(Action::Wander);
                Transition(State::patrol())
            }
            _ => Super,
        }
    }

    #[superstate(superstate = "alive")]
    #[inline]
    fn engaged(context: &mut Body<'_>, event: &Event<'_>) -> Outcome<State> {
        match event {
            Event::Tick { .. } if context.senses.low_health => Transition(State::flee(0)),
            Event::Tick { .. } if !context.senses.sees_player => Transition(State::search(0)),
            _ => Super,
        }
    }

    #[state(superstate = "engaged", exit_action = "halt")]
    #[inline]
    fn chase(context: &mut Body<'_>, event: &Event<'_>) -> Outcome<State> {
        match event {
            Event::Tick { .. } if fights_on(context.senses) => {
                if context.senses.in_range {
                    return Transition(State::slash(false));
                }
                context.act(Action::Approach);
                Handled
            }
            _ => Super,
        }
    }

    #[state(
        superstate = "engaged",
        entry_action = "start_slash",
        exit_action = "end_slash"
    )]
    #[inline]
    fn slash(is_done: &mut bool, context: &mut Body<'_>, event: &Event<'_>) -> Outcome<State> {
        match event {
            Event::Tick { .. } if fights_on(context.senses) => {
                if context.senses.in_range {
                    return Handled;
                }
                *is_done = true;
                Transition(State::recover(0))
            }
            _ => Super,
        }
    }

    #[state(superstate = "engaged")]
    #[inline]
    fn recover(clock: &mut u32, context: &mut Body<'_>, event: &Event<'_>) -> Outcome<State> {
        match event {
            Event::Tick { dt, params } if fights_on(context.senses) => {
                *clock += dt;
                if *clock < params.recovery {
                    return Handled;
                }
                Transition(State::chase())
            }
            _ => Super,
        }
    }

    #[state(superstate = "alive", entry_action = "run_away")]
    #[inline]
    fn flee(clock: &mut u32, context: &mut Body<'_>, event: &Event<'_>) -> Outcome<State> {
        match event {
            Event::Tick { dt, params } => {
                *clock += dt;
                if *clock >= params.fright {
                    return Transition(State::search(0));
                }
                context.act(Action::RunAway);
                Handled
            }
            Event::Signal(_) => Super,
        }
    }

    #[state(entry_action = "collapse")]
    #[inline]
    fn dead() -> Outcome<State> {
        Handled
    }

    #[action]
    fn look_around(context: &mut Body<'_>) {
        context.act(Action::LookAround);
    }

    #[action]
    fn halt(context: &mut Body<'_>) {
        context.act(Action::Halt);
    }

    #[action]
    fn start_slash(context: &mut Body<'_>) {
        context.act(Action::Face);
        context.act(Action::StartSlash);
    }

    #[action]
    fn end_slash(is_done: &bool, context: &mut Body<'_>) {
        if !is_done {
            context.act(Action::CancelSlash);
        }
    }

    #[action]
    fn run_away(context: &mut Body<'_>) {
        context.act(Action::RunAway);
    }

    #[action]
    fn collapse(context: &mut Body<'_>) {
        context.act(Action::Collapse);
    }
}

#[inline]
fn fights_on(senses: &Senses) -> bool {
    !senses.low_health && senses.sees_player
}

/// Initialised beforehand, which saves a check in each call.
#[derive(Clone)]
pub struct Grunt(InitializedStateMachine<Machine>);

impl Default for Grunt {
    fn default() -> Self {
        // Entering the first state does nothing to the body.
        let (senses, sum) = (&Senses::default(), &mut 0);
        let machine = Machine.uninitialized_state_machine();
        Self(machine.init_with_context(&mut Body { senses, sum }))
    }
}

impl Implementation for Grunt {
    type Params = Params;

    #[inline]
    fn tick(&mut self, params: &Params, body: &mut Body<'_>, dt: Duration) {
        if !body.senses.stunned {
            let dt = dt.subsec_nanos();
            self.0
                .handle_with_context(&Event::Tick { dt, params }, body);
        }
    }

    #[inline]
    fn signal(&mut self, _: &Params, body: &mut Body<'_>, signal: Signal) {
        self.0.handle_with_context(&Event::Signal(signal), body);
    }
}
