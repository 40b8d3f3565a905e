//! The pools of a crowd's kinds, found by number or by id.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::Any;
use core::ops::{Index, IndexMut};

use super::error::CrowdError;
use super::game::Game;
use super::pool::{AnyPool, Pool};
use crate::schedule::Schedule;
use crate::{Brain, suggest};

pub(crate) struct Registry<G: Game> {
    pub pools: Vec<Box<dyn AnyPool<G>>>,
    /// The order in which the kinds tick: as they were registered, or as a save had them.
    pub order: Vec<u32>,
    by_id: BTreeMap<String, u32>,
}

impl<G: Game> Registry<G> {
    pub fn new() -> Self {
        Self {
            pools: Vec::new(),
            order: Vec::new(),
            by_id: BTreeMap::new(),
        }
    }

    pub fn add(&mut self, pool: Box<dyn AnyPool<G>>) -> Result<(), CrowdError> {
        let kind = String::from(pool.name());
        if self.by_id.contains_key(&kind) {
            return Err(CrowdError::DuplicateKind { kind });
        }
        let index = u32::try_from(self.pools.len()).expect("a crowd has fewer than 2^32 kinds");
        self.by_id.insert(kind, index);
        self.pools.push(pool);
        self.order.push(index);
        Ok(())
    }

    pub fn find(&self, kind: &str) -> Result<u32, CrowdError> {
        self.by_id.get(kind).copied().ok_or_else(|| {
            let nearest = suggest::nearest(kind, self.by_id.keys().map(String::as_str));
            CrowdError::UnknownKind {
                kind: kind.into(),
                nearest: nearest.map(String::from),
            }
        })
    }

    /// If an agent is asleep, gives it its turns again. Its clocks get the time that it slept, but
    /// for the last `kept` nanoseconds, which it is then owed.
    #[inline]
    pub fn end_sleep(&mut self, slot: u32, kept: u64, schedule: &mut Schedule) {
        let slept = schedule.end_sleep(slot, kept);
        self.pass(slot, slept, schedule);
    }

    /// Gives an agent's clocks the time that it has slept.
    #[inline]
    pub fn pass(&mut self, slot: u32, slept: u64, schedule: &Schedule) {
        if slept > 0 {
            let record = &schedule.records[slot];
            self[record.kind].brain_mut(record.row).pass(slept);
        }
    }

    pub fn typed<B: Brain>(&self, kind: u32) -> Result<&Pool<G, B>, CrowdError> {
        let pool = (&self[kind] as &dyn Any).downcast_ref();
        pool.ok_or_else(|| CrowdError::wrong_brain::<B>(self[kind].graph()))
    }

    pub fn typed_mut<B: Brain>(&mut self, kind: u32) -> Result<&mut Pool<G, B>, CrowdError> {
        let graph = self[kind].graph();
        let pool = (&mut self[kind] as &mut dyn Any).downcast_mut();
        pool.ok_or_else(|| CrowdError::wrong_brain::<B>(graph))
    }
}

impl<G: Game> Index<u32> for Registry<G> {
    type Output = dyn AnyPool<G>;

    fn index(&self, kind: u32) -> &Self::Output {
        &*self.pools[kind as usize]
    }
}

impl<G: Game> IndexMut<u32> for Registry<G> {
    fn index_mut(&mut self, kind: u32) -> &mut Self::Output {
        &mut *self.pools[kind as usize]
    }
}

impl<G: Game> Clone for Registry<G> {
    fn clone(&self) -> Self {
        Self {
            pools: self.pools.iter().map(|pool| pool.duplicate()).collect(),
            order: self.order.clone(),
            by_id: self.by_id.clone(),
        }
    }
}
