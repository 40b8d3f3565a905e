//! The inputs, made beforehand, and the loop that every implementation runs in.

use std::hint::black_box;
use std::time::Duration;

pub const AGENTS: usize = 10_000;
pub const FRAMES: usize = 300;
pub const FRAME: Duration = Duration::from_nanos(16_666_667);
pub const STUN_FRAMES: u8 = 8;

#[derive(Debug, Clone, Copy)]
pub enum Signal {
    Damaged,
    Died,
}

/// What happens to an agent at the start of a frame.
#[derive(Clone, Copy)]
pub enum Event {
    Signal(Signal),
    Respawn,
}

/// What an agent senses in one frame.
#[derive(Clone, Copy, Default)]
#[expect(clippy::struct_excessive_bools, reason = "the senses are independent")]
pub struct Senses {
    pub sees_player: bool,
    pub in_range: bool,
    pub low_health: bool,
    pub stunned: bool,
}

/// All that a brain can do. Each is folded into the agent's sum, so none can be skipped or reordered.
#[derive(Clone, Copy)]
pub enum Action {
    Wander = 1,
    LookAround,
    Approach,
    Halt,
    Face,
    StartSlash,
    CancelSlash,
    RunAway,
    Collapse,
}

/// One agent, for one call.
pub struct Body<'a> {
    pub senses: &'a Senses,
    pub sum: &'a mut u32,
}

impl Body<'_> {
    #[inline]
    pub fn act(&mut self, action: Action) {
        *self.sum = self.sum.wrapping_mul(33).wrapping_add(action as u32);
    }
}

/// One way to write the grunt.
pub trait Implementation: Clone + Default {
    type Params: Default;

    fn tick(&mut self, params: &Self::Params, body: &mut Body<'_>, dt: Duration);
    fn signal(&mut self, params: &Self::Params, body: &mut Body<'_>, signal: Signal);
}

pub struct Frame {
    pub events: Vec<(usize, Event)>,
    pub senses: Vec<Senses>,
}

/// Plays all the frames, and gives the checksum. Callgrind counts what is inside this function.
#[inline(never)]
pub fn play<I: Implementation>(frames: &[Frame]) -> u32 {
    // A game knows neither of these when it is compiled.
    let (params, dt) = black_box((I::Params::default(), FRAME));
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

pub fn checksum(sums: &[u32]) -> u32 {
    sums.iter()
        .fold(0, |all, &sum| all.wrapping_mul(31).wrapping_add(sum))
}

/// Numbers below 1,000, the same on every run.
pub fn dice() -> impl FnMut() -> u32 {
    let mut seed = 0x9E37_79B9_u32;
    move || {
        seed ^= seed << 13;
        seed ^= seed >> 17;
        seed ^= seed << 5;
        seed % 1000
    }
}

pub fn frames_of(agents: usize) -> Vec<Frame> {
    let mut draw = dice();
    let mut lives = vec![Life::default(); agents];
    let mut frame = |_| {
        let (mut events, mut senses) = (Vec::new(), Vec::new());
        for (agent, life) in lives.iter_mut().enumerate() {
            let (now, event) = life.next(draw(), draw());
            senses.push(now);
            events.extend(event.map(|event| (agent, event)));
        }
        Frame { events, senses }
    };
    (0..FRAMES).map(&mut frame).collect()
}

/// What the inputs of one agent depend on.
#[derive(Clone, Default)]
struct Life {
    zone: u8,
    dead: bool,
    stun_left: u8,
}

impl Life {
    fn next(&mut self, movement: u32, fate: u32) -> (Senses, Option<Event>) {
        self.zone = match (self.zone, movement) {
            (0, ..25) | (2, ..60) => 1,
            (1, ..60) => 0,
            (1, 60..110) => 2,
            (zone, _) => zone,
        };
        self.stun_left = self.stun_left.saturating_sub(1);
        let low_health = !self.dead && fate == 1;
        let event = match (self.dead, fate) {
            (true, ..50) => Some(Event::Respawn),
            (false, 0) => Some(Event::Signal(Signal::Died)),
            (false, 2..=11) => Some(Event::Signal(Signal::Damaged)),
            _ => None,
        };
        match event {
            Some(Event::Signal(Signal::Damaged)) => self.stun_left = STUN_FRAMES,
            Some(_) => (self.dead, self.stun_left) = (!self.dead, 0),
            None => {}
        }
        let senses = Senses {
            sees_player: self.zone >= 1,
            in_range: self.zone == 2,
            low_health,
            stunned: self.stun_left > 0,
        };
        (senses, event)
    }
}
