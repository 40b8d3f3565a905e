//! The kinds of agent, under ids that level data can name.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Debug};
use core::marker::PhantomData;

use bevy_ecs::prelude::*;

use super::params::Variant;
use super::{BevyBrain, BrainError, Mind};
use crate::graph::Graph;
use crate::suggest;

/// The ids that [`insert_brain`](super::BrainCommands::insert_brain) takes.
#[derive(Resource, Default)]
pub struct BrainRegistry {
    kinds: Vec<(String, Kind)>,
}

#[derive(Clone, Copy)]
struct Kind {
    graph: &'static Graph,
    variant: Option<usize>,
    insert: fn(&mut World, Entity, Option<usize>),
    remove: fn(&mut EntityWorldMut<'_>),
}

impl BrainRegistry {
    /// The id and the tables of each kind, in the order that they were registered.
    pub fn kinds(&self) -> impl Iterator<Item = (&str, &'static Graph)> {
        self.kinds.iter().map(|(id, kind)| (&**id, kind.graph))
    }

    /// The tables of a kind's brain. Use it to check level data before anything is spawned.
    ///
    /// # Errors
    ///
    /// [`BrainError::UnknownKind`], with the nearest id.
    pub fn graph(&self, id: &str) -> Result<&'static Graph, BrainError> {
        Ok(self.find(id)?.graph)
    }

    fn find(&self, id: &str) -> Result<Kind, BrainError> {
        let found = self.kinds.iter().find(|(known, _)| known == id);
        let unknown = || BrainError::UnknownKind {
            kind: id.into(),
            nearest: suggest::nearest(id, self.kinds().map(|(id, _)| id)).map(String::from),
        };
        found.map(|&(_, kind)| kind).ok_or_else(unknown)
    }

    pub(super) fn add<B: BevyBrain>(&mut self, id: &str, variant: Option<usize>) {
        assert!(
            self.kinds().all(|(known, _)| known != id),
            "a brain is already registered as {id:?}"
        );
        let kind = Kind {
            graph: B::GRAPH,
            variant,
            insert: insert::<B>,
            remove: |entity| _ = entity.remove::<Mind<B>>(),
        };
        self.kinds.push((id.into(), kind));
    }

    pub(super) fn insert_brain(world: &mut World, entity: Entity, id: &str) {
        match world.get_resource_or_init::<Self>().find(id) {
            Ok(kind) => (kind.insert)(world, entity, kind.variant),
            Err(error) => error.report(world),
        }
    }

    pub(super) fn remove_brains(world: &mut World, entity: Entity) {
        for index in 0..world.get_resource_or_init::<Self>().kinds.len() {
            let (_, Kind { remove, .. }) = world.resource::<Self>().kinds[index];
            // An `exit` of one brain may have despawned the entity.
            if let Ok(mut entity) = world.get_entity_mut(entity) {
                remove(&mut entity);
            }
        }
    }
}

/// The brain that is replaced stops with the params of its old kind, so the kind changes second.
fn insert<B: BevyBrain>(world: &mut World, entity: Entity, variant: Option<usize>) {
    let Ok(mut entity) = world.get_entity_mut(entity) else {
        return;
    };
    if let Some(index) = variant {
        entity.insert((Mind::<B>::new(), Variant::<B>(index, PhantomData)));
    } else if !entity.insert(Mind::<B>::new()).is_despawned() {
        entity.remove::<Variant<B>>();
    }
}

impl Debug for BrainRegistry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ids = self.kinds().map(|(id, _)| id);
        f.debug_set().entries(ids).finish()
    }
}
