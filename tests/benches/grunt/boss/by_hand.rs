//! The same boss as a careful `match`.
//!
//! It takes the hand-written grunt's short cuts, and more: whole weights, times that are read once
//! on entry, and the knowledge that no ability is done as soon as it starts.

use std::time::Duration;

use braingraph::{Execute, Status};
use enemies::capabilities::{Combatant, Mover, Sensor, Vitals};
use enemies::game::{Ability, Pose, Signal};

use super::Body;
use super::workload::Implementation;

const STAGGER: u32 = 500_000_000;

/// A state that is entered between ticks begins as its `New` twin, whose tick counts no time.
#[derive(Clone, Copy)]
enum State {
    NewStalk,
    Stalk,
    Attack,
    Winded,
    NewStaggered,
    Staggered,
    NewRoar,
    Roar,
    Dead,
}

#[derive(Clone)]
pub struct Boss {
    state: State,
    phase: u8,
    /// The running ability, and afterwards the one not to repeat.
    ability: Ability,
    /// Nanoseconds, or in an attack its blows.
    left: u32,
}

impl Default for Boss {
    fn default() -> Self {
        Self {
            state: State::NewStalk,
            phase: 1,
            // Not one of its own, so the first choice is free.
            ability: Ability::Slash,
            left: 0,
        }
    }
}

pub struct Params {
    melee: f32,
    pause: u32,
    opening: u32,
    show: u32,
}

impl Default for Params {
    fn default() -> Self {
        Self {
            melee: 3.0,
            pause: 800_000_000,
            opening: 2_000_000_000,
            show: 2_000_000_000,
        }
    }
}

impl Boss {
    #[inline]
    fn leave(&self, body: &mut Body<'_>) {
        match self.state {
            State::NewStalk | State::Stalk => body.halt(),
            State::Attack => body.cancel(&self.ability),
            State::Winded => body.set_weak_point(false),
            State::NewRoar | State::Roar => {
                body.set_pose(Pose::Plain);
                body.set_invulnerable(false);
            }
            State::NewStaggered | State::Staggered | State::Dead => {}
        }
    }

    #[inline]
    fn stalk(&mut self, params: &Params) {
        (self.state, self.left) = (State::Stalk, params.pause);
    }

    #[inline]
    fn has_waited(&mut self, dt: u32) -> bool {
        self.left = self.left.saturating_sub(dt);
        self.left == 0
    }

    #[inline]
    fn choose(&self, params: &Params, body: &mut Body<'_>) -> Ability {
        let weight = |ability, weight: u64| if ability == self.ability { 0 } else { weight };
        let special = |ability, phase| u64::from(self.phase >= phase && body.can_use(ability));
        let (first, second, often) = if body.in_range(params.melee) {
            (Ability::Claw, Ability::Slam, 4)
        } else {
            (Ability::Charge, Ability::Hurl, 3)
        };
        let to_first = weight(first, often);
        let to_second = to_first + weight(second, 2);
        let to_gust = to_second + weight(Ability::Gust, 3 * special(Ability::Gust, 2));
        let total = to_gust + weight(Ability::Inferno, 6 * special(Ability::Inferno, 3));
        match (u64::from(body.roll()) * total) >> u32::BITS {
            point if point < to_first => first,
            point if point < to_second => second,
            point if point < to_gust => Ability::Gust,
            _ => Ability::Inferno,
        }
    }

    #[inline]
    fn strike(&mut self, params: &Params, body: &mut Body<'_>) {
        if !matches!(body.start(&self.ability), Status::Running) {
            self.stalk(params);
        }
    }

    #[inline]
    fn follow_up(&mut self, params: &Params, body: &mut Body<'_>) {
        match self.ability {
            Ability::Claw if self.left > 1 => {
                self.left -= 1;
                self.strike(params, body);
            }
            Ability::Slam => {
                (self.state, self.left) = (State::Winded, params.opening);
                body.set_weak_point(true);
            }
            _ => self.stalk(params),
        }
    }
}

impl Implementation for Boss {
    type Params = Params;

    #[inline]
    fn tick(&mut self, params: &Params, body: &mut Body<'_>, dt: Duration) {
        if !body.is_controllable() {
            return;
        }
        let dt = dt.subsec_nanos();
        match self.state {
            State::NewStalk => {
                self.stalk(params);
                body.close_in(params.melee);
            }
            State::Stalk => {
                if self.has_waited(dt) && body.sees_target() {
                    body.halt();
                    body.face_target();
                    self.ability = self.choose(params, body);
                    (self.state, self.left) = (State::Attack, self.phase.into());
                    self.strike(params, body);
                } else {
                    body.close_in(params.melee);
                }
            }
            State::Attack => match body.poll(&self.ability) {
                Status::Running => {}
                Status::Done => self.follow_up(params, body),
                Status::Failed => self.stalk(params),
            },
            State::Winded | State::Staggered | State::Roar => {
                if self.has_waited(dt) {
                    self.leave(body);
                    self.stalk(params);
                    body.close_in(params.melee);
                }
            }
            State::NewStaggered => (self.state, self.left) = (State::Staggered, STAGGER),
            State::NewRoar => (self.state, self.left) = (State::Roar, params.show),
            State::Dead => {}
        }
    }

    #[inline]
    fn signal(&mut self, _: &Params, body: &mut Body<'_>, signal: Signal) {
        let is_fighting = !matches!(self.state, State::NewRoar | State::Roar | State::Dead);
        match signal {
            Signal::Died => {
                self.leave(body);
                self.state = State::Dead;
            }
            Signal::PhaseChanged { phase } => {
                self.phase = phase;
                if is_fighting {
                    self.leave(body);
                    self.state = State::NewRoar;
                    body.set_pose(Pose::Roaring);
                    body.set_invulnerable(true);
                }
            }
            Signal::Parried if is_fighting => {
                self.leave(body);
                self.state = State::NewStaggered;
            }
            _ => {}
        }
    }
}
