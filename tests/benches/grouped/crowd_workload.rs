//! The grunts' workload, played through crowds.

use std::hint::black_box;
use std::ops::Range;

use braingraph::crowd::{AgentId, Crowd, CrowdError, Game, Mailbox};
use rayon::prelude::*;

use crate::by_macro::{Grunt, GruntParams};
use crate::workload::{Body, Event, FRAME, Frame, Senses, Signal, checksum};

/// The bodies of one shard, in one frame.
struct Field<'a> {
    senses: &'a [Senses],
    sums: &'a mut [u32],
}

struct Battle;

impl Game for Battle {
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
}

/// A crowd for some of the workload's agents.
pub struct Shard {
    range: Range<usize>,
    crowd: Crowd<Battle>,
    agents: Vec<AgentId>,
    sums: Vec<u32>,
}

impl Shard {
    /// Spawns `agents` in `count` shards. No brain has started.
    pub fn spawn(agents: usize, count: usize, is_grouped: bool) -> Result<Vec<Self>, CrowdError> {
        let range = |shard| agents * shard / count..agents * (shard + 1) / count;
        (0..count)
            .map(|shard| Self::new(range(shard), is_grouped))
            .collect()
    }

    fn new(range: Range<usize>, is_grouped: bool) -> Result<Self, CrowdError> {
        let mut crowd = Crowd::<Battle>::new();
        crowd.register::<Grunt>(black_box(GruntParams::default()))?;
        crowd.set_grouped::<Grunt>("Grunt", is_grouped)?;
        let agents = (0..).take(range.len()).map(|at| crowd.spawn("Grunt", at));
        Ok(Self {
            agents: agents.collect::<Result<_, _>>()?,
            sums: vec![0; range.len()],
            range,
            crowd,
        })
    }

    fn frame(&mut self, frame: &Frame) -> Result<(), CrowdError> {
        let mut field = Field {
            senses: &frame.senses[self.range.clone()],
            sums: &mut self.sums,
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
pub fn play(shards: &mut [Shard], frames: &[Frame]) -> Result<u32, CrowdError> {
    for frame in frames {
        for shard in &mut *shards {
            shard.frame(frame)?;
        }
    }
    Ok(sum_up(shards))
}

/// The same with the shards side by side. As in a game, all finish a frame before any begins the next.
pub fn on_threads(shards: &mut [Shard], frames: &[Frame]) -> Result<u32, CrowdError> {
    // The loop runs on one of rayon's threads, so that none has to be woken for each frame.
    rayon::scope(|_| {
        let mut frames = frames.iter();
        frames.try_for_each(|frame| shards.par_iter_mut().try_for_each(|it| it.frame(frame)))
    })?;
    Ok(sum_up(shards))
}

fn sum_up(shards: &[Shard]) -> u32 {
    let sums: Vec<_> = shards.iter().map(|shard| &shard.sums[..]).collect();
    checksum(&sums.concat())
}
