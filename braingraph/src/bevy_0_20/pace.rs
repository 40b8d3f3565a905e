//! Level of detail: which agents are due in a frame, and the time that each is owed.

use alloc::vec;
use alloc::vec::Vec;
use core::marker::PhantomData;
use core::mem::take;
use core::time::Duration;

use bevy_ecs::component::{ComponentCloneBehavior, Mutable, StorageType};
use bevy_ecs::prelude::*;

use super::{BevyBrain, Tier};
use crate::pace::tiers::{most_to_join, most_to_stay};

impl Component for Tier {
    const STORAGE_TYPE: StorageType = StorageType::Table;
    type Mutability = Mutable;

    fn clone_behavior() -> ComponentCloneBehavior {
        ComponentCloneBehavior::clone::<Self>()
    }
}

/// When an agent with a [`Tier`] ticks. It lies apart from the brain, so that others never load it.
#[derive(Component)]
pub(super) struct Pace<B: BevyBrain> {
    /// The time since its last tick.
    owed: Duration,
    /// What this frame's tick is given, if it has one.
    pub due: Option<Duration>,
    /// The frames that it still skips.
    skips: u16,
    seat: Option<Seat>,
    brain: PhantomData<B>,
}

impl<B: BevyBrain> Default for Pace<B> {
    fn default() -> Self {
        Self {
            owed: Duration::ZERO,
            due: None,
            // Its first seat lowers this, unless it has been woken before.
            skips: u16::MAX,
            seat: None,
            brain: PhantomData,
        }
    }
}

#[derive(Clone, Copy)]
struct Seat {
    tier: u8,
    bucket: u16,
}

impl<B: BevyBrain> Pace<B> {
    /// Has it tick in the next frame.
    pub fn wake(&mut self) {
        self.skips = 0;
    }

    /// Takes it out of its tier, and gives the time that it is owed.
    pub fn settle(&mut self) -> Duration {
        take(self).owed
    }
}

/// The tiers of one brain.
pub(super) struct Wheels(Vec<Wheel>);

impl Wheels {
    pub fn new(periods: &[u16]) -> Self {
        Self(periods.iter().map(|&period| Wheel::new(period)).collect())
    }

    /// Lets a frame of `dt` pass for one agent, and notes whether it is due.
    #[inline(always)]
    pub fn visit<B: BevyBrain>(&mut self, pace: &mut Pace<B>, Tier(tier): Tier, dt: Duration) {
        let tier = tier.min(u8::try_from(self.0.len() - 1).unwrap_or(u8::MAX));
        let mut bucket = match pace.seat {
            Some(seat) if seat.tier == tier => seat.bucket,
            _ => self.reseat(pace, tier),
        };
        let wheel = &mut self.0[usize::from(tier)];
        pace.owed = pace.owed.saturating_add(dt);
        if pace.skips == 0 {
            pace.due = Some(take(&mut pace.owed));
            bucket = wheel.level(bucket);
            pace.skips = wheel
                .frames_until(bucket)
                .checked_sub(1)
                .unwrap_or(wheel.period - 1);
        } else {
            pace.due = None;
            pace.skips -= 1;
        }
        pace.seat = Some(Seat { tier, bucket });
        wheel.counted[usize::from(bucket)] += 1;
    }

    #[cold]
    fn reseat<B: BevyBrain>(&mut self, pace: &mut Pace<B>, tier: u8) -> u16 {
        let wheel = &mut self.0[usize::from(tier)];
        let bucket = wheel.join();
        // A move never puts a tick off, or an agent that kept moving might never have one.
        pace.skips = pace.skips.min(wheel.frames_until(bucket));
        if let Some(old) = pace.seat {
            self.0[usize::from(old.tier)].leave(old.bucket);
        }
        bucket
    }

    /// Ends the frame, once every agent has been visited.
    pub fn turn(&mut self) {
        self.0.iter_mut().for_each(Wheel::turn);
    }
}

/// One tier: how many agents tick in each frame of its period.
///
/// They are counted anew in every frame, so it need not hear of those that are despawned or disabled.
struct Wheel {
    period: u16,
    loads: Vec<usize>,
    total: usize,
    /// The loads of the next frame, so far.
    counted: Vec<usize>,
    /// The bucket of this frame.
    hand: u16,
    /// Where the search for a light bucket goes on.
    filling: u16,
}

impl Wheel {
    fn new(period: u16) -> Self {
        Self {
            period,
            loads: vec![0; period.into()],
            total: 0,
            counted: vec![0; period.into()],
            hand: 0,
            filling: 0,
        }
    }

    #[inline]
    fn frames_until(&self, bucket: u16) -> u16 {
        (bucket.checked_sub(self.hand)).unwrap_or_else(|| self.period - self.hand + bucket)
    }

    fn join(&mut self) -> u16 {
        let most = most_to_join(self.total, self.loads.len());
        while self.loads[usize::from(self.filling)] > most {
            self.filling = (self.filling + 1) % self.period;
        }
        self.loads[usize::from(self.filling)] += 1;
        self.total += 1;
        self.filling
    }

    fn leave(&mut self, bucket: u16) {
        // An agent that was disabled in the last frame was not counted.
        if let Some(rest) = self.loads[usize::from(bucket)].checked_sub(1) {
            self.loads[usize::from(bucket)] = rest;
            self.total -= 1;
        }
    }

    /// Moves an agent out of a bucket that is too far above the mean, as when others have emptied.
    #[inline]
    fn level(&mut self, bucket: u16) -> u16 {
        if self.period == 1
            || self.loads[usize::from(bucket)] <= most_to_stay(self.total, self.loads.len())
        {
            return bucket;
        }
        self.leave(bucket);
        self.join()
    }

    fn turn(&mut self) {
        core::mem::swap(&mut self.loads, &mut self.counted);
        self.counted.fill(0);
        self.total = self.loads.iter().sum();
        self.hand = (self.hand + 1) % self.period;
    }
}
