//! The kinds of agent: a brain type and its params, under an id that level data can name.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::Any;
use core::ops::{Index, IndexMut};

use super::grouping::Groups;
use super::pool::{AnyPool, Pool};
use super::{Crowd, CrowdError, Game, Member};
use crate::graph::Graph;
use crate::record::Record;
use crate::{Brain, suggest};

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
        self.registry.add(Box::new(Pool::<B>::new(kind, params)))
    }

    /// The id and the tables of each kind, in the order that they were registered.
    pub fn kinds(&self) -> impl Iterator<Item = (&str, &'static Graph)> {
        let pools = self.registry.pools.iter();
        pools.map(|pool| (pool.kind(), pool.graph()))
    }

    /// The params that the agents of a kind share.
    ///
    /// # Errors
    ///
    /// If the kind is unknown, or its brain is not a `B`.
    pub fn params<B: Brain>(&self, kind: &str) -> Result<&B::Params, CrowdError> {
        let pool = &self.registry[self.registry.find(kind)?];
        let error = CrowdError::wrong_brain::<B>(pool.graph());
        let pool: &Pool<B> = (pool as &dyn Any).downcast_ref().ok_or(error)?;
        Ok(&pool.params)
    }

    /// The params of a kind, to change or replace. Its agents see them from their next call.
    ///
    /// # Errors
    ///
    /// If the kind is unknown, or its brain is not a `B`.
    pub fn params_mut<B: Brain>(&mut self, kind: &str) -> Result<&mut B::Params, CrowdError> {
        let kind = self.registry.find(kind)?;
        let pool = &mut self.registry[kind];
        let error = CrowdError::wrong_brain::<B>(pool.graph());
        let pool: &mut Pool<B> = (pool as &mut dyn Any).downcast_mut().ok_or(error)?;
        Ok(&mut pool.params)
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
        Ok(self.registry[kind].params_mut())
    }
}

pub(super) struct Registry<G: Game> {
    pub pools: Vec<Box<dyn AnyPool<G>>>,
    /// For each pool, the slots that this frame ticks.
    pub batches: Vec<Vec<u32>>,
    /// For each pool, its riders, if it is grouped.
    pub groups: Vec<Option<Groups<G>>>,
    by_id: BTreeMap<String, u32>,
}

impl<G: Game> Registry<G> {
    pub fn new() -> Self {
        Self {
            pools: Vec::new(),
            batches: Vec::new(),
            groups: Vec::new(),
            by_id: BTreeMap::new(),
        }
    }

    fn add(&mut self, pool: Box<dyn AnyPool<G>>) -> Result<(), CrowdError> {
        let kind = String::from(pool.kind());
        if self.by_id.contains_key(&kind) {
            return Err(CrowdError::DuplicateKind { kind });
        }
        let index = u32::try_from(self.pools.len()).expect("a crowd has fewer than 2^32 kinds");
        self.by_id.insert(kind, index);
        self.pools.push(pool);
        self.batches.push(Vec::new());
        self.groups.push(None);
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

    /// Makes a new brain of a kind, and room for it in a batch. Gives its place in the pool.
    pub fn add_brain(&mut self, kind: u32) -> u32 {
        let place = self[kind].add();
        let batch = &mut self.batches[kind as usize];
        batch.clear();
        batch.reserve(place as usize + 1);
        place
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
            batches: self.batches.clone(),
            groups: self.groups.clone(),
            by_id: self.by_id.clone(),
        }
    }
}
