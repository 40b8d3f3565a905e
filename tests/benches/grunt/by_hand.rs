//! The same grunt as a careful `match`.
//!
//! It takes every short cut that a person could: one flat enum, no state for "not started", params
//! that are already in nanoseconds, and a clock that need not saturate.

use std::time::Duration;

use crate::workload::{Action, Body, Implementation, Signal};

#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    Patrol,
    Search,
    Chase,
    Slash,
    Recover,
    Flee,
    Dead,
}

#[derive(Clone, Default)]
pub struct Grunt {
    state: State,
    clock: u32,
}

pub struct Params {
    pub search: u32,
    pub recovery: u32,
    pub fright: u32,
}

impl Default for Params {
    fn default() -> Self {
        Self {
            search: 500_000_000,
            recovery: 150_000_000,
            fright: 400_000_000,
        }
    }
}

impl Grunt {
    #[inline]
    fn leave(&self, body: &mut Body<'_>) {
        match self.state {
            State::Chase => body.act(Action::Halt),
            State::Slash => body.act(Action::CancelSlash),
            _ => {}
        }
    }

    #[inline]
    fn chase(&mut self, body: &mut Body<'_>) {
        self.state = State::Chase;
        body.act(Action::Approach);
    }

    #[inline]
    fn search(&mut self, body: &mut Body<'_>) {
        (self.state, self.clock) = (State::Search, 0);
        body.act(Action::LookAround);
    }

    /// The rules that all the fighting states share. Says whether one fired.
    #[inline]
    fn disengage(&mut self, body: &mut Body<'_>) -> bool {
        if body.senses.low_health {
            self.leave(body);
            (self.state, self.clock) = (State::Flee, 0);
            body.act(Action::RunAway);
        } else if !body.senses.sees_player {
            self.leave(body);
            self.search(body);
        } else {
            return false;
        }
        true
    }

    #[inline]
    fn has_waited(&mut self, dt: u32, time: u32) -> bool {
        self.clock += dt;
        self.clock >= time
    }
}

impl Implementation for Grunt {
    type Params = Params;

    #[inline]
    fn tick(&mut self, params: &Params, body: &mut Body<'_>, dt: Duration) {
        if body.senses.stunned {
            return;
        }
        let dt = dt.subsec_nanos();
        match self.state {
            State::Patrol | State::Search if body.senses.sees_player => self.chase(body),
            State::Patrol => body.act(Action::Wander),
            State::Search => {
                if self.has_waited(dt, params.search) {
                    self.state = State::Patrol;
                    body.act(Action::Wander);
                }
            }
            State::Chase => {
                if self.disengage(body) {
                } else if body.senses.in_range {
                    self.state = State::Slash;
                    body.act(Action::Halt);
                    body.act(Action::Face);
                    body.act(Action::StartSlash);
                } else {
                    body.act(Action::Approach);
                }
            }
            State::Slash => {
                if !self.disengage(body) && !body.senses.in_range {
                    (self.state, self.clock) = (State::Recover, 0);
                }
            }
            State::Recover => {
                if !self.disengage(body) && self.has_waited(dt, params.recovery) {
                    self.state = State::Chase;
                }
            }
            State::Flee => {
                if self.has_waited(dt, params.fright) {
                    self.search(body);
                } else {
                    body.act(Action::RunAway);
                }
            }
            State::Dead => {}
        }
    }

    #[inline]
    fn signal(&mut self, _: &Params, body: &mut Body<'_>, signal: Signal) {
        match (signal, self.state) {
            (Signal::Damaged, State::Patrol | State::Search) => self.state = State::Chase,
            (Signal::Damaged, _) | (Signal::Died, State::Dead) => {}
            (Signal::Died, _) => {
                self.leave(body);
                self.state = State::Dead;
                body.act(Action::Collapse);
            }
        }
    }
}
