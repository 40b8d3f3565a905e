//! The archer as a `brain!` block.

use std::time::Duration;

use braingraph::prelude::*;
use enemies::capabilities::{Mover, Sensor, Vitals};
use enemies::game::{Ability, Signal};

use crate::boss::Body;
use crate::boss::workload::Implementation;

brain! {
    pub Archer(c: &mut Body<'_>);

    signals Signal;
    commands Ability;
    params p {
        near: f32 = 3.0,
        arrows: u8 = 2,
        patience: Duration = 600ms,
        aim: Duration = 250ms,
        reload: Duration = 500ms,
    }

    gate c.is_controllable();
    initial Patrol;
    on Signal::Died => Dead;

    routine Volley(arrows: u8) {
        c.set_weak_point(true);
        defer { c.set_weak_point(false); }
        repeat arrows { wait p.aim; c.face_target(); run Ability::Hurl; }
    }

    state Patrol {
        tick { c.wander(); }
        exit { c.halt(); }
        when c.sees_target() => Fight;
    }
    state Fight {
        on Signal::Parried => Reload;
        sequence {
            if c.in_range(p.near) { timeout p.patience { run Ability::Dash; } }
            race { call Volley(p.arrows); wait until !c.sees_target(); }
        }
        failed => Patrol;
        done => Reload;
    }
    state Reload { after p.reload => Patrol; }
    final state Dead;
}

impl Implementation for Archer {
    type Params = ArcherParams;

    #[inline]
    fn tick(&mut self, params: &ArcherParams, body: &mut Body<'_>, dt: Duration) {
        self.with(params).tick(body, dt);
    }

    #[inline]
    fn signal(&mut self, params: &ArcherParams, body: &mut Body<'_>, signal: Signal) {
        self.with(params).signal(body, signal);
    }
}
