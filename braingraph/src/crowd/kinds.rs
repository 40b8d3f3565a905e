//! The kinds of agent: a brain type and its params, under an id that level data can name.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::error::CrowdError;
use super::game::{Game, Member};
use super::grouping;
use super::pool::Pool;
use super::state::Crowd;
use crate::Brain;
use crate::graph::Graph;
use crate::record::Record;
use crate::schedule::rows::Kind;

impl<G: Game> Crowd<G> {
    /// Adds a kind of agent, under the brain's own [`id`](Graph::id).
    ///
    /// # Errors
    ///
    /// If that id is taken.
    pub fn register<B: Member<G>>(&mut self, params: B::Params) -> Result<(), CrowdError> {
        self.register_as::<B>(B::GRAPH.id, params)
    }

    /// Adds a kind of agent under the id `kind`. One brain can serve several kinds, each with its
    /// own params.
    ///
    /// # Errors
    ///
    /// If that id is taken.
    pub fn register_as<B: Member<G>>(
        &mut self,
        kind: &str,
        params: B::Params,
    ) -> Result<(), CrowdError> {
        self.registry.add(Box::new(Pool::<G, B> {
            name: kind.into(),
            params,
            entries: Vec::new(),
            grouped: None,
        }))?;
        self.shared.schedule.kinds.push(Kind::new(B::GRAPH));
        Ok(())
    }

    /// The id and the tables of each kind, in the order that they were registered.
    pub fn kinds(&self) -> impl Iterator<Item = (&str, &'static Graph)> {
        let pools = self.registry.pools.iter();
        pools.map(|pool| (pool.name(), pool.graph()))
    }

    /// The params that the agents of a kind share.
    ///
    /// # Errors
    ///
    /// If the kind is unknown, or its brain is not a `B`.
    pub fn params<B: Brain>(&self, kind: &str) -> Result<&B::Params, CrowdError> {
        Ok(&self.registry.typed::<B>(self.registry.find(kind)?)?.params)
    }

    /// The params of a kind, to change or replace. Its agents see them from their next call.
    ///
    /// This wakes its sleepers that wait for a timer, so call it only when there is a change.
    ///
    /// # Errors
    ///
    /// If the kind is unknown, or its brain is not a `B`.
    pub fn params_mut<B: Brain>(&mut self, kind: &str) -> Result<&mut B::Params, CrowdError> {
        let kind = self.registry.find(kind)?;
        self.registry.typed::<B>(kind)?;
        self.params_change(kind);
        Ok(&mut self.registry.typed_mut::<B>(kind)?.params)
    }

    /// The params of a kind, to list and read by name.
    ///
    /// # Errors
    ///
    /// If the kind is unknown.
    pub fn params_record(&self, kind: &str) -> Result<&dyn Record, CrowdError> {
        Ok(self.registry[self.registry.find(kind)?].params())
    }

    /// The params of a kind, to write by name.
    ///
    /// # Errors
    ///
    /// If the kind is unknown.
    pub fn params_record_mut(&mut self, kind: &str) -> Result<&mut dyn Record, CrowdError> {
        let kind = self.registry.find(kind)?;
        self.params_change(kind);
        Ok(self.registry[kind].params_mut())
    }

    /// Wakes nobody, so the params must be left as they are.
    #[cfg(feature = "recording")]
    pub(crate) fn params_to_show(&mut self, kind: &str) -> Result<&mut dyn Record, CrowdError> {
        let kind = self.registry.find(kind)?;
        Ok(self.registry[kind].params_mut())
    }

    /// Ticks the agents of a kind grouped by state, or plainly again. It is off by default.
    ///
    /// Grouping pays for many cheap brains in mixed states. It changes the order of the ticks within
    /// a frame, and nothing else. It applies to the agents that tick in every frame.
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
        let pool = self.registry.typed_mut::<B>(self.registry.find(kind)?)?;
        pool.grouped = grouped.then_some(grouping::tick_all::<G, B>);
        Ok(())
    }

    /// Wakes the sleepers of a kind that wait for a timer, whose length may be a param.
    fn params_change(&mut self, kind: u32) {
        let schedule = &mut self.shared.schedule;
        let mut start = 0;
        while let Some(row) = schedule.kinds[kind as usize].timed.next(start) {
            start = row;
            let slot = schedule.kinds[kind as usize].rows[row].slot;
            self.registry.end_sleep(slot, 0, schedule);
            schedule.records[slot].timing.forget_timers();
            schedule.wake(slot);
        }
    }
}
