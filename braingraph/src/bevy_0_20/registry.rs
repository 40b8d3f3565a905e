//! The kinds of agent, under ids that level data can name.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt::{self, Debug};

use bevy_ecs::prelude::*;

use super::{BevyBrain, BrainError, BrainKind, Mind};
use crate::crowd::CrowdError;
use crate::graph::Graph;
use crate::suggest;

/// The ids that [`insert_brain`](super::BrainCommands::insert_brain) takes.
#[derive(Resource, Default)]
pub struct BrainRegistry {
    kinds: Vec<Kind>,
}

#[derive(Clone)]
struct Kind {
    id: Arc<str>,
    graph: &'static Graph,
    /// Its place in [`KindParams`](super::KindParams).
    index: Option<usize>,
    insert: fn(&mut EntityWorldMut<'_>, Arc<str>, Option<usize>),
    remove: fn(&mut EntityWorldMut<'_>),
}

impl BrainRegistry {
    /// The id and the tables of each kind, in the order that they were registered.
    pub fn kinds(&self) -> impl Iterator<Item = (&str, &'static Graph)> {
        self.kinds.iter().map(|kind| (&*kind.id, kind.graph))
    }

    /// The tables of a kind's brain. Use it to check level data before anything is spawned.
    ///
    /// # Errors
    ///
    /// [`BrainError::UnknownKind`], with the nearest id.
    pub fn graph(&self, id: &str) -> Result<&'static Graph, BrainError> {
        Ok(self.find(id)?.graph)
    }

    fn find(&self, id: &str) -> Result<&Kind, BrainError> {
        let found = self.kinds.iter().find(|kind| *kind.id == *id);
        let unknown = || BrainError::UnknownKind {
            kind: id.into(),
            nearest: suggest::nearest(id, self.kinds().map(|(id, _)| id)).map(String::from),
        };
        found.ok_or_else(unknown)
    }

    pub(super) fn add<B: BevyBrain>(&mut self, id: &str, index: Option<usize>) {
        assert!(
            self.kinds().all(|(known, _)| known != id),
            "{}",
            CrowdError::DuplicateKind { kind: id.into() }
        );
        self.kinds.push(Kind {
            id: id.into(),
            graph: B::GRAPH,
            index,
            insert: BrainKind::<B>::insert,
            remove: |entity| _ = entity.remove::<Mind<B>>(),
        });
    }

    pub(super) fn insert_brain(world: &mut World, entity: Entity, id: &str) {
        match world.get_resource_or_init::<Self>().find(id).cloned() {
            Ok(kind) => {
                if let Ok(mut entity) = world.get_entity_mut(entity) {
                    (kind.insert)(&mut entity, kind.id, kind.index);
                }
            }
            Err(error) => error.report(world),
        }
    }

    pub(super) fn remove_brains(world: &mut World, entity: Entity) {
        for index in 0..world.get_resource_or_init::<Self>().kinds.len() {
            let remove = world.resource::<Self>().kinds[index].remove;
            // An `exit` of one brain may have despawned the entity.
            if let Ok(mut entity) = world.get_entity_mut(entity) {
                remove(&mut entity);
            }
        }
    }
}

impl Debug for BrainRegistry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ids = self.kinds().map(|(id, _)| id);
        f.debug_set().entries(ids).finish()
    }
}
