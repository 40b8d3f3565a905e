//! The grunt in smlang: a flat table of transitions, of which the first whose guard holds is taken.
//!
//! Its entry and exit hooks cannot see the body, so each transition's action does their work.

use std::time::Duration;

use smlang::statemachine;

use crate::by_hand::Params;
use crate::workload::{Action, Body, Implementation, Signal};

statemachine! {
    temporary_context: &mut Call<'_, '_>,
    derive_states: [Clone, Copy],
    transitions: {
        *Patrol | Search + Tick [sees] / approach = Chase,
        Patrol + Tick / wander,
        Search + Tick [has_searched] / wander = Patrol,
        Search + Tick / count,

        Chase + Tick [is_hurt] / halt_and_flee = Flee,
        Chase + Tick [!sees] / halt_and_search = Search,
        Chase + Tick [is_near] / start_slash = Slash,
        Chase + Tick / approach,

        Slash + Tick [is_hurt] / cancel_and_flee = Flee,
        Slash + Tick [!sees] / cancel_and_search = Search,
        Slash + Tick [!is_near] / restart = Recover,

        Recover + Tick [is_hurt] / flee = Flee,
        Recover + Tick [!sees] / search = Search,
        Recover + Tick [has_recovered] = Chase,
        Recover + Tick / count,

        Flee + Tick [has_fled] / search = Search,
        Flee + Tick / run_on,

        Patrol | Search + Damaged = Chase,
        Chase + Died / halt_and_die = Dead,
        Slash + Died / cancel_and_die = Dead,
        Patrol | Search | Recover | Flee + Died / die = Dead,
    }
}

pub struct Call<'a, 'b> {
    body: &'a mut Body<'b>,
    params: &'a Params,
    dt: u32,
}

#[derive(Clone, Copy, Default)]
struct Context {
    clock: u32,
}

impl StateMachineContext for Context {
    #[inline]
    fn sees(&self, call: &mut Call<'_, '_>) -> Result<bool, ()> {
        Ok(call.body.senses.sees_player)
    }

    #[inline]
    fn is_near(&self, call: &mut Call<'_, '_>) -> Result<bool, ()> {
        Ok(call.body.senses.in_range)
    }

    #[inline]
    fn is_hurt(&self, call: &mut Call<'_, '_>) -> Result<bool, ()> {
        Ok(call.body.senses.low_health)
    }

    #[inline]
    fn has_searched(&self, call: &mut Call<'_, '_>) -> Result<bool, ()> {
        Ok(self.clock + call.dt >= call.params.search)
    }

    #[inline]
    fn has_recovered(&self, call: &mut Call<'_, '_>) -> Result<bool, ()> {
        Ok(self.clock + call.dt >= call.params.recovery)
    }

    #[inline]
    fn has_fled(&self, call: &mut Call<'_, '_>) -> Result<bool, ()> {
        Ok(self.clock + call.dt >= call.params.fright)
    }

    #[inline]
    fn wander(&mut self, call: &mut Call<'_, '_>) -> Result<(), ()> {
        call.body.act(Action::Wander);
        Ok(())
    }

    #[inline]
    fn approach(&mut self, call: &mut Call<'_, '_>) -> Result<(), ()> {
        call.body.act(Action::Approach);
        Ok(())
    }

    #[inline]
    fn start_slash(&mut self, call: &mut Call<'_, '_>) -> Result<(), ()> {
        call.body.act(Action::Halt);
        call.body.act(Action::Face);
        call.body.act(Action::StartSlash);
        Ok(())
    }

    #[inline]
    fn count(&mut self, call: &mut Call<'_, '_>) -> Result<(), ()> {
        self.clock += call.dt;
        Ok(())
    }

    #[inline]
    fn restart(&mut self, _: &mut Call<'_, '_>) -> Result<(), ()> {
        self.clock = 0;
        Ok(())
    }

    #[inline]
    fn search(&mut self, call: &mut Call<'_, '_>) -> Result<(), ()> {
        self.clock = 0;
        call.body.act(Action::LookAround);
        Ok(())
    }

    #[inline]
    fn halt_and_search(&mut self, call: &mut Call<'_, '_>) -> Result<(), ()> {
        self.clock = 0;
        call.body.act(Action::Halt);
        call.body.act(Action::LookAround);
        Ok(())
    }

    #[inline]
    fn cancel_and_search(&mut self, call: &mut Call<'_, '_>) -> Result<(), ()> {
        self.clock = 0;
        call.body.act(Action::CancelSlash);
        call.body.act(Action::LookAround);
        Ok(())
    }

    #[inline]
    fn flee(&mut self, call: &mut Call<'_, '_>) -> Result<(), ()> {
        self.clock = 0;
        call.body.act(Action::RunAway);
        Ok(())
    }

    #[inline]
    fn halt_and_flee(&mut self, call: &mut Call<'_, '_>) -> Result<(), ()> {
        self.clock = 0;
        call.body.act(Action::Halt);
        call.body.act(Action::RunAway);
        Ok(())
    }

    #[inline]
    fn cancel_and_flee(&mut self, call: &mut Call<'_, '_>) -> Result<(), ()> {
        self.clock = 0;
        call.body.act(Action::CancelSlash);
        call.body.act(Action::RunAway);
        Ok(())
    }

    #[inline]
    fn run_on(&mut self, call: &mut Call<'_, '_>) -> Result<(), ()> {
        self.clock += call.dt;
        call.body.act(Action::RunAway);
        Ok(())
    }

    #[inline]
    fn die(&mut self, call: &mut Call<'_, '_>) -> Result<(), ()> {
        call.body.act(Action::Collapse);
        Ok(())
    }

    #[inline]
    fn halt_and_die(&mut self, call: &mut Call<'_, '_>) -> Result<(), ()> {
        call.body.act(Action::Halt);
        call.body.act(Action::Collapse);
        Ok(())
    }

    #[inline]
    fn cancel_and_die(&mut self, call: &mut Call<'_, '_>) -> Result<(), ()> {
        call.body.act(Action::CancelSlash);
        call.body.act(Action::Collapse);
        Ok(())
    }
}

pub struct Grunt(StateMachine<Context>);

impl Default for Grunt {
    fn default() -> Self {
        Self(StateMachine::new(Context::default()))
    }
}

impl Clone for Grunt {
    fn clone(&self) -> Self {
        Self(StateMachine::new_with_state(
            *self.0.context(),
            *self.0.state(),
        ))
    }
}

/// An error here only says that no transition applied.
impl Implementation for Grunt {
    type Params = Params;

    #[inline]
    fn tick(&mut self, params: &Params, body: &mut Body<'_>, dt: Duration) {
        if !body.senses.stunned {
            let dt = dt.subsec_nanos();
            _ = self
                .0
                .process_event(&mut Call { body, params, dt }, Events::Tick);
        }
    }

    #[inline]
    fn signal(&mut self, params: &Params, body: &mut Body<'_>, signal: Signal) {
        let dt = 0;
        let event = match signal {
            Signal::Damaged => Events::Damaged,
            Signal::Died => Events::Died,
        };
        _ = self.0.process_event(&mut Call { body, params, dt }, event);
    }
}
