//! The same archer as a careful `match`.
//!
//! It takes the other twins' short cuts: one flat enum, no state for "not started", and one 32-bit
//! clock, which is set from params that are already in nanoseconds.

use std::time::Duration;

use braingraph::{Execute, Status};
use enemies::capabilities::{Mover, Sensor, Vitals};
use enemies::game::{Ability, Signal};

use crate::boss::Body;
use crate::boss::workload::Implementation;

#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    Patrol,
    Dash,
    Aim,
    Shoot,
    /// Entered between ticks, so its tick counts no time.
    NewReload,
    Reload,
    Dead,
}

#[derive(Clone, Default)]
pub struct Archer {
    state: State,
    /// How many of the volley are still to be aimed.
    arrows: u8,
    /// Nanoseconds.
    left: u32,
}

pub struct Params {
    near: f32,
    arrows: u8,
    patience: u32,
    aim: u32,
    reload: u32,
}

impl Default for Params {
    fn default() -> Self {
        Self {
            near: 3.0,
            arrows: 2,
            patience: 600_000_000,
            aim: 250_000_000,
            reload: 500_000_000,
        }
    }
}

impl Archer {
    #[inline]
    fn leave(&self, body: &mut Body<'_>) {
        match self.state {
            State::Patrol => body.halt(),
            State::Dash => body.cancel(&Ability::Dash),
            State::Aim => body.set_weak_point(false),
            State::Shoot => {
                body.cancel(&Ability::Hurl);
                body.set_weak_point(false);
            }
            State::NewReload | State::Reload | State::Dead => {}
        }
    }

    #[inline]
    fn has_waited(&mut self, dt: u32) -> bool {
        self.left = self.left.saturating_sub(dt);
        self.left == 0
    }

    #[inline]
    fn reload(&mut self, params: &Params) {
        (self.state, self.left) = (State::Reload, params.reload);
    }

    #[inline]
    fn fight(&mut self, params: &Params, body: &mut Body<'_>) {
        if !body.in_range(params.near) {
            return self.volley(params, body);
        }
        match body.start(&Ability::Dash) {
            Status::Running => (self.state, self.left) = (State::Dash, params.patience),
            Status::Done => self.volley(params, body),
            Status::Failed => self.state = State::Patrol,
        }
    }

    #[inline]
    fn volley(&mut self, params: &Params, body: &mut Body<'_>) {
        body.set_weak_point(true);
        self.arrows = params.arrows;
        self.next_arrow(params, body);
    }

    #[inline]
    fn next_arrow(&mut self, params: &Params, body: &mut Body<'_>) {
        if self.arrows > 0 && body.sees_target() {
            self.arrows -= 1;
            (self.state, self.left) = (State::Aim, params.aim);
        } else {
            body.set_weak_point(false);
            self.reload(params);
        }
    }

    /// Goes on from what the shot has just reported.
    #[inline]
    fn follow_shot(&mut self, status: Status, params: &Params, body: &mut Body<'_>) {
        match status {
            Status::Running if body.sees_target() => {}
            Status::Running => {
                body.cancel(&Ability::Hurl);
                body.set_weak_point(false);
                self.reload(params);
            }
            Status::Done => self.next_arrow(params, body),
            Status::Failed => {
                body.set_weak_point(false);
                self.state = State::Patrol;
            }
        }
    }
}

impl Implementation for Archer {
    type Params = Params;

    #[inline]
    fn tick(&mut self, params: &Params, body: &mut Body<'_>, dt: Duration) {
        if !body.is_controllable() {
            return;
        }
        let dt = dt.subsec_nanos();
        match self.state {
            State::Patrol if body.sees_target() => {
                body.halt();
                self.fight(params, body);
            }
            State::Patrol => body.wander(),
            State::Dash => match body.poll(&Ability::Dash) {
                Status::Running => {
                    if self.has_waited(dt) {
                        body.cancel(&Ability::Dash);
                        self.state = State::Patrol;
                    }
                }
                Status::Done => self.volley(params, body),
                Status::Failed => self.state = State::Patrol,
            },
            State::Aim => {
                if self.has_waited(dt) {
                    body.face_target();
                    self.state = State::Shoot;
                    self.follow_shot(body.start(&Ability::Hurl), params, body);
                } else if !body.sees_target() {
                    body.set_weak_point(false);
                    self.reload(params);
                }
            }
            State::Shoot => self.follow_shot(body.poll(&Ability::Hurl), params, body),
            State::NewReload => self.reload(params),
            State::Reload => {
                if self.has_waited(dt) {
                    self.state = State::Patrol;
                    body.wander();
                }
            }
            State::Dead => {}
        }
    }

    #[inline]
    fn signal(&mut self, _: &Params, body: &mut Body<'_>, signal: Signal) {
        match (signal, self.state) {
            (Signal::Died, _) => {
                self.leave(body);
                self.state = State::Dead;
            }
            (Signal::Parried, State::Dash | State::Aim | State::Shoot) => {
                self.leave(body);
                self.state = State::NewReload;
            }
            _ => {}
        }
    }
}
