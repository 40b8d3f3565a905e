//! The grunts' workload, played through crowds.

use std::hint::black_box;
use std::ops::Range;

use braingraph::crowd::{Agent, AgentId, Crowd, CrowdError, Game, Mailbox, Tier};
use rayon::prelude::*;

use crate::in_crowd::{Grunt, GruntParams};
use crate::workload::{Body, Event, FRAME, Frame, Senses, Signal, checksum};

/// The bodies of one shard, in one frame.
struct Field<'a> {
    senses: &'a [Senses],
    sums: &'a mut [u32],
    tiers: &'a [Tier],
}

struct Battle<const READS_TIER: bool>;

impl<const READS_TIER: bool> Game for Battle<READS_TIER> {
    type World<'a> = Field<'a>;
    type Body = u32;
    type Context<'a> = Body<'a>;
    type Signal<'a> = Signal;

    #[inline]
    fn lend(
        field: &mut Field<'_>,
        at: u32,
        _: &mut Mailbox<Signal>,
        think: impl FnOnce(&mut Body<'_>),
    ) {
        // With one length there is one check for each agent.
        let sums = &mut field.sums[..field.senses.len()];
        think(&mut Body {
            senses: &field.senses[at as usize],
            sum: &mut sums[at as usize],
        });
    }

    #[inline]
    fn tier(field: &Field<'_>, agent: Agent<'_, Self>) -> Tier {
        if READS_TIER {
            field.tiers[agent.body() as usize]
        } else {
            agent.tier()
        }
    }
}

/// A crowd for some of the workload's agents.
pub struct Shard<const READS_TIER: bool> {
    range: Range<usize>,
    crowd: Crowd<Battle<READS_TIER>>,
    agents: Vec<AgentId>,
    sums: Vec<u32>,
    /// All are the first, so that the checksum stays the same.
    tiers: Vec<Tier>,
}

impl<const READS_TIER: bool> Shard<READS_TIER> {
    /// Spawns `agents` in `count` shards. No brain has started.
    pub fn spawn(agents: usize, count: usize, is_grouped: bool) -> Result<Vec<Self>, CrowdError> {
        let range = |shard| agents * shard / count..agents * (shard + 1) / count;
        (0..count)
            .map(|shard| Self::new(range(shard), is_grouped))
            .collect()
    }

    fn new(range: Range<usize>, is_grouped: bool) -> Result<Self, CrowdError> {
        let mut crowd = Crowd::<Battle<READS_TIER>>::new();
        crowd.register::<Grunt>(black_box(GruntParams::default()))?;
        crowd.set_grouped::<Grunt>("Grunt", is_grouped)?;
        let agents = (0..).take(range.len()).map(|at| crowd.spawn("Grunt", at));
        Ok(Self {
            agents: agents.collect::<Result<_, _>>()?,
            sums: vec![0; range.len()],
            tiers: vec![black_box(Tier(0)); range.len()],
            range,
            crowd,
        })
    }

    fn frame(&mut self, frame: &Frame) -> Result<(), CrowdError> {
        let mut field = Field {
            senses: &frame.senses[self.range.clone()],
            sums: &mut self.sums,
            tiers: &self.tiers,
        };
        let [first, end] = [self.range.start, self.range.end]
            .map(|bound| frame.events.partition_point(|&(agent, _)| agent < bound));
        for &(agent, event) in &frame.events[first..end] {
            let agent = self.agents[agent - self.range.start];
            match event {
                Event::Signal(signal) => drop(self.crowd.with(&mut field).signal(agent, signal)?),
                Event::Respawn => *self.crowd.brain_mut(agent)? = Grunt::new(),
            }
        }
        self.crowd.with(&mut field).frame(black_box(FRAME));
        Ok(())
    }
}

/// Plays all the frames, and gives the checksum. Callgrind counts what is inside this function.
#[inline(never)]
pub fn play<const R: bool>(shards: &mut [Shard<R>], frames: &[Frame]) -> Result<u32, CrowdError> {
    for frame in frames {
        for shard in &mut *shards {
            shard.frame(frame)?;
        }
    }
    Ok(sum_up(shards))
}

/// The same with the shards side by side. As in a game, all finish a frame before any begins the next.
pub fn on_threads<const R: bool>(
    shards: &mut [Shard<R>],
    frames: &[Frame],
) -> Result<u32, CrowdError> {
    // The loop runs on one of rayon's threads, so that none has to be woken for each frame.
    rayon::scope(|_| {
        let mut frames = frames.iter();
        frames.try_for_each(|frame| shards.par_iter_mut().try_for_each(|it| it.frame(frame)))
    })?;
    Ok(sum_up(shards))
}

fn sum_up<const R: bool>(shards: &[Shard<R>]) -> u32 {
    let sums: Vec<_> = shards.iter().map(|shard| &shard.sums[..]).collect();
    checksum(&sums.concat())
}
