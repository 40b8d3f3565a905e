//! Ticking a kind's agents state by state, so that the processor can foresee their branches.
//!
//! An agent that ticks in every frame is always owed that frame's `dt`, so it needs no bookkeeping.
//! Such an agent *rides* in the [`Lane`]: the queue passes it over, and its kind's [`Groups`] tick
//! it. Anything irregular has it *alight*, and it boards again after an ordinary tick.
//!
//! Groups are only hints, so a brain may be changed behind their back. What a tick does to the
//! crowd is held back as an [`Effect`](effect::Effect), and done in the order that plain ticking would have done it.

mod block;
mod effect;
mod group;
mod lane;
mod lists;
mod loops;
mod shape;
mod sweep;

use alloc::vec::Vec;
use core::any::Any;
use core::time::Duration;

pub(super) use lane::Lane;

use self::block::{BLOCK, Block};
use self::effect::Notes;
use self::group::Group;
use self::lists::{Lists, Rider};
use self::loops::Loops;
use self::sweep::{Changes, Setting};
use super::pool::{AnyPool, Pool};
use super::roster::Roster;
use super::scene::Scene;
use super::{Crowd, CrowdError, Game, Member};

impl<G: Game> Crowd<G> {
    /// Ticks the agents of a kind grouped by state, or plainly again. It is off by default.
    ///
    /// Grouping is several times faster for many cheap brains. It changes the order of the ticks
    /// within a frame, and nothing else. It applies to the agents in the first tier whose period is
    /// one frame, while there is no [cap](Self::set_cap).
    ///
    /// The call names the brain so that only brains that are grouped get the code for it.
    ///
    /// ```
    /// # use braingraph::crowd::{Crowd, Game, Mailbox};
    /// # use braingraph::prelude::*;
    /// # brain! { Ant(steps: &mut u32); state March { tick { *steps += 1; } } }
    /// # struct Hill;
    /// # impl Game for Hill {
    /// #     type World<'a> = u32;
    /// #     type Body = ();
    /// #     type Context<'a> = u32;
    /// #     type Signal<'a> = ();
    /// #     fn lend(steps: &mut u32, (): (), _: &mut Mailbox<()>, think: impl FnOnce(&mut u32)) {
    /// #         think(steps);
    /// #     }
    /// # }
    /// let mut crowd = Crowd::<Hill>::new();
    /// crowd.register::<Ant>(())?;
    /// crowd.set_grouped::<Ant>("Ant", true)?;
    /// # Ok::<(), braingraph::crowd::CrowdError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the kind is unknown, or its brain is not a `B`.
    pub fn set_grouped<B: Member<G>>(
        &mut self,
        kind: &str,
        grouped: bool,
    ) -> Result<(), CrowdError> {
        self.params::<B>(kind)?;
        let kind = self.registry.find(kind)? as usize;
        if self.registry.groups[kind].is_some() != grouped {
            self.empty_lane();
            self.registry.groups[kind] = grouped.then(Groups::new::<B>);
        }
        Ok(())
    }

    /// Has every rider alight.
    pub(super) fn empty_lane(&mut self) {
        self.roster.alight_all();
        for groups in self.registry.groups.iter_mut().flatten() {
            groups.blocks.iter_mut().for_each(Block::clear);
            groups.notes.clear();
        }
    }

    /// Tells the groups who has alighted since the last call.
    pub(super) fn vacate_places(&mut self) {
        for (kind, place) in self.roster.lane.alighted.drain(..) {
            if let Some(groups) = &mut self.registry.groups[kind as usize] {
                groups.blocks[place as usize / BLOCK].vacate(place);
            }
        }
    }
}

/// What a frame has for one kind to do.
#[derive(Clone, Copy)]
pub(super) struct Work<'a> {
    /// The slots that the queue has picked, in the order of their turns.
    pub batch: &'a [u32],
    /// What each rider is owed, or `None` in a paused frame.
    pub dt: Option<Duration>,
    /// Whether agents may board after their ticks.
    pub is_lane_open: bool,
}

/// [`Groups::tick_as`], for one brain.
type Ticker<G> = fn(
    &mut Groups<G>,
    &mut dyn AnyPool<G>,
    Work<'_>,
    &mut Roster<G>,
    &mut Scene<'_, '_, G>,
) -> (usize, usize);

/// The riders of one kind.
pub(super) struct Groups<G: Game> {
    blocks: Vec<Block<G::Body>>,
    /// Where a block's lists are laid out anew.
    spare: Vec<Rider<G::Body>>,
    notes: Notes<G::Body>,
    ticker: Ticker<G>,
}

impl<G: Game> Groups<G> {
    fn new<B: Member<G>>() -> Self {
        Self {
            blocks: Vec::new(),
            spare: Lists::storage(Group::count::<B>(), BLOCK),
            notes: Notes::new(),
            ticker: Self::tick_as::<B>,
        }
    }

    /// Ticks the riders and the batch. Gives how many riders there were, and how many agents of
    /// either sort were lost.
    pub fn tick(
        &mut self,
        pool: &mut dyn AnyPool<G>,
        work: Work<'_>,
        roster: &mut Roster<G>,
        scene: &mut Scene<'_, '_, G>,
    ) -> (usize, usize) {
        (self.ticker)(self, pool, work, roster, scene)
    }

    fn tick_as<B: Member<G>>(
        &mut self,
        pool: &mut dyn AnyPool<G>,
        work: Work<'_>,
        roster: &mut Roster<G>,
        scene: &mut Scene<'_, '_, G>,
    ) -> (usize, usize) {
        let pool: &mut Pool<B> = (pool as &mut dyn Any)
            .downcast_mut()
            .expect("`set_grouped` has checked the brain");
        let riders = self.tick_riders(pool, work.dt, roster, scene);
        let lost = effect::tick_between_effects(pool, work.batch, roster, scene);
        if work.is_lane_open && !work.batch.is_empty() {
            // With room for everyone, agents can come and go without allocating.
            roster.lane.reserve(roster.slots.len());
            self.notes.reserve(roster.slots.len());
            for &slot in work.batch {
                self.board(slot, &pool.brains, roster);
            }
        }
        (riders, lost)
    }

    fn tick_riders<B: Member<G>>(
        &mut self,
        pool: &mut Pool<B>,
        dt: Option<Duration>,
        roster: &mut Roster<G>,
        scene: &mut Scene<'_, '_, G>,
    ) -> usize {
        let (mut riders, earlier_letters) = (0, roster.mail.letters.len());
        let blocks = self.blocks.iter_mut().zip(pool.brains.chunks_mut(BLOCK));
        for (number, (block, brains)) in (0..).zip(blocks) {
            block.settle(&mut self.spare);
            let (Some(dt), Some(tier)) = (dt, roster.lane.tier) else {
                continue;
            };
            block.tidy(roster.frames.wrapping_add(number));
            riders += block.len;
            let loops = Loops {
                setting: Setting {
                    kind: &pool.kind,
                    dt,
                    tier,
                    earlier_letters,
                    places: &block.places,
                },
                changes: Changes {
                    lists: block.lists.open(),
                    notes: &mut self.notes,
                },
                brains,
                params: &pool.params,
                roster,
                scene,
            };
            block.has_changed = loops.tick(block.leader, block.is_row);
        }
        self.notes.hand_over(earlier_letters, roster);
        riders
    }

    /// Lets an agent that has just ticked ride, if it is to tick in every frame.
    fn board<B: Member<G>>(&mut self, slot: u32, brains: &[B], roster: &mut Roster<G>) {
        let Some(record) = roster.board(slot) else {
            return;
        };
        let place = record.place as usize;
        while self.blocks.len() <= place / BLOCK {
            self.blocks.push(Block::new(Group::count::<B>()));
        }
        self.blocks[place / BLOCK].board(record, Group::of(&brains[place], false));
    }
}

impl<G: Game> Clone for Groups<G> {
    fn clone(&self) -> Self {
        Self {
            blocks: self.blocks.clone(),
            spare: Vec::with_capacity(self.spare.capacity()),
            notes: Notes::new(),
            ticker: self.ticker,
        }
    }
}
