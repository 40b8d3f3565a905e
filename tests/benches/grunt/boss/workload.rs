//! The boss's inputs, made beforehand, and the loop that bosses and archers run in.

use std::hint::black_box;
use std::time::Duration;

use braingraph::Status;
use enemies::game::{Signal, Vec2};

use super::body::{Body, Senses};
use crate::workload::{FRAME, STUN_FRAMES, checksum, dice};

/// A boss is slower than a grunt, so fewer of them fight for longer.
pub const AGENTS: usize = 2_000;
pub const FRAMES: usize = 1_500;

/// What happens to a boss at the start of a frame.
#[derive(Clone, Copy)]
enum Event {
    Signal(Signal),
    Respawn,
}

/// One way to write the boss, or the archer.
pub trait Implementation: Clone + Default {
    type Params;

    fn tick(&mut self, params: &Self::Params, body: &mut Body<'_>, dt: Duration);
    fn signal(&mut self, params: &Self::Params, body: &mut Body<'_>, signal: Signal);
}

pub struct Frame {
    events: Vec<(usize, Event)>,
    senses: Vec<Senses>,
}

/// Plays all the frames, and gives the checksum. Callgrind counts what is inside this function.
#[inline(never)]
pub fn play<I: Implementation>(frames: &[Frame], params: I::Params) -> u32 {
    // A game knows neither of these when it is compiled.
    let (params, dt) = black_box((params, FRAME));
    let agents = frames[0].senses.len();
    let mut brains = vec![I::default(); agents];
    let mut sums = vec![0_u32; agents];

    for frame in frames {
        for &(agent, event) in &frame.events {
            let (senses, sum) = (&frame.senses[agent], &mut sums[agent]);
            match event {
                Event::Signal(signal) => {
                    brains[agent].signal(&params, &mut Body { senses, sum }, signal);
                }
                Event::Respawn => brains[agent] = I::default(),
            }
        }
        for ((brain, senses), sum) in brains.iter_mut().zip(&frame.senses).zip(&mut sums) {
            brain.tick(&params, &mut Body { senses, sum }, dt);
        }
    }
    checksum(&sums)
}

pub fn frames_of(agents: usize) -> Vec<Frame> {
    let mut draw = dice();
    let mut lives = vec![Life::default(); agents];
    let mut frame = |_| {
        let (mut events, mut senses) = (Vec::new(), Vec::new());
        for (agent, life) in lives.iter_mut().enumerate() {
            events.extend(life.suffer(draw()).map(|event| (agent, event)));
            senses.push(life.sense(&mut draw));
        }
        Frame { events, senses }
    };
    (0..FRAMES).map(&mut frame).collect()
}

/// What the inputs of one boss depend on.
#[derive(Clone, Default)]
struct Life {
    /// The target is near in 0, far in 1, and out of sight in 2.
    zone: u8,
    phases_lost: u8,
    dead: bool,
    stun_left: u8,
}

impl Life {
    fn suffer(&mut self, fate: u32) -> Option<Event> {
        self.stun_left = self.stun_left.saturating_sub(1);
        let signal = match (self.dead, fate) {
            (true, ..50) => {
                *self = Self::default();
                return Some(Event::Respawn);
            }
            (false, ..2) if self.phases_lost == 2 => {
                self.dead = true;
                Signal::Died
            }
            (false, ..2) => {
                self.phases_lost += 1;
                let phase = self.phases_lost + 1;
                Signal::PhaseChanged { phase }
            }
            (false, 2..5) => {
                self.stun_left = STUN_FRAMES;
                Signal::Parried
            }
            // The boss has no rule for this one.
            (false, 5..15) => Signal::Damaged {
                amount: 1.0,
                from: Vec2::default(),
            },
            _ => return None,
        };
        Some(Event::Signal(signal))
    }

    fn sense(&mut self, draw: &mut impl FnMut() -> u32) -> Senses {
        self.zone = match (self.zone, draw()) {
            (0, ..20) | (2, ..50) => 1,
            (1, ..25) => 0,
            (1, 25..35) => 2,
            (zone, _) => zone,
        };
        Senses {
            sees_target: self.zone < 2,
            metres: 2 + 5 * self.zone,
            stunned: self.stun_left > 0,
            is_ready: draw() < 500,
            ability: match draw() {
                ..30 => Status::Done,
                30..33 => Status::Failed,
                _ => Status::Running,
            },
            luck: (draw() * 256 / 1000).to_le_bytes()[0],
        }
    }
}
