//! The grunt as a `brain!` block.

use std::time::Duration;

use braingraph::prelude::*;

use crate::workload::{Action, Body, Implementation, Signal};

brain! {
    pub Grunt(c: &mut Body<'_>);

    signals Signal;
    commands Slash;
    params p { search: Duration = 500ms, recovery: Duration = 150ms, fright: Duration = 400ms }

    gate !c.senses.stunned;
    initial Patrol;
    on Signal::Died => Dead;

    state Unaware {
        initial Patrol;
        on Signal::Damaged => Chase;
        when c.senses.sees_player => Chase;

        state Patrol { tick { c.act(Action::Wander); } }
        state Search { enter { c.act(Action::LookAround); } after p.search => Patrol; }
    }
    state Engaged {
        initial Chase;
        when c.senses.low_health => Flee;
        when !c.senses.sees_player => Search;

        state Chase {
            tick { c.act(Action::Approach); }
            exit { c.act(Action::Halt); }
            when c.senses.in_range => Combat;
        }
        state Combat {
            sequence { c.act(Action::Face); run Slash; wait p.recovery; }
            done => Chase;
        }
    }
    state Flee { tick { c.act(Action::RunAway); } after p.fright => Search; }
    final state Dead { enter { c.act(Action::Collapse); } }
}

#[derive(Debug, Clone)]
pub struct Slash;

/// A slash goes on until the player is out of range.
impl Execute<Slash> for Body<'_> {
    fn start(&mut self, _: &Slash) -> Status {
        self.act(Action::StartSlash);
        Status::Running
    }

    fn poll(&mut self, _: &Slash) -> Status {
        if self.senses.in_range {
            Status::Running
        } else {
            Status::Done
        }
    }

    fn cancel(&mut self, _: &Slash) {
        self.act(Action::CancelSlash);
    }
}

impl Implementation for Grunt {
    type Params = GruntParams;

    #[inline]
    fn tick(&mut self, params: &GruntParams, body: &mut Body<'_>, dt: Duration) {
        self.with(params).tick(body, dt);
    }

    #[inline]
    fn signal(&mut self, params: &GruntParams, body: &mut Body<'_>, signal: Signal) {
        self.with(params).signal(body, signal);
    }
}
