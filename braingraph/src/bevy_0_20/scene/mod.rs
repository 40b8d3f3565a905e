//! Brains in scenes and saved worlds.

mod component;
mod entities;
mod opaque;

use alloc::string::{String, ToString};
use core::fmt::Debug;
use core::marker::PhantomData;

use bevy_ecs::entity::EntityMapper;
use bevy_ecs::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use self::component::InScene;
use self::opaque::reflect_opaque;
use super::{
    BevyBrain, BrainError, BrainKind, BrainPlugin, KindParams, MaySleep, Mind, ParamsOverride,
    Roster, Tier,
};
use crate::suggest;

/// A brain that a scene can hold: every [`BevyBrain`] that is `#[brain(serde)]`.
pub trait SceneBrain:
    BevyBrain<Params: Serialize + DeserializeOwned> + Serialize + DeserializeOwned
{
}

impl<B> SceneBrain for B where
    B: BevyBrain<Params: Serialize + DeserializeOwned> + Serialize + DeserializeOwned
{
}

impl<B: BevyBrain, A> BrainPlugin<B, A> {
    /// Registers [`Mind`], [`BrainKind`], [`ParamsOverride`], [`Tier`] and [`MaySleep`] for reflection,
    /// so that scenes and saved worlds hold them. Each `Entity` in a brain is remapped as it is loaded.
    pub fn reflect(self) -> Self
    where
        B: SceneBrain,
    {
        self.also(|app| {
            app.register_type::<Mind<B>>()
                .register_type::<BrainKind<B>>()
                .register_type::<ParamsOverride<B>>()
                .register_type::<Tier>()
                .register_type::<MaySleep>();
        })
    }
}

reflect_opaque!([B: SceneBrain] Mind<B>, format_args!("Mind<{}>", B::GRAPH.id));
reflect_opaque!([B: SceneBrain] BrainKind<B>, format_args!("BrainKind<{}>", B::GRAPH.id));
reflect_opaque!([B: SceneBrain] ParamsOverride<B>, format_args!("ParamsOverride<{}>", B::GRAPH.id));
reflect_opaque!([] Tier, "Tier");
reflect_opaque!([] MaySleep, "MaySleep");

impl<B: SceneBrain> InScene for Mind<B> {
    fn mapped(self, mapper: &mut dyn EntityMapper) -> Result<Self, BrainError> {
        remap::<B, _>(&self, mapper)
    }

    /// The loaded brain is not owed the time of the one before it.
    fn after_overwrite(entity: &mut EntityWorldMut<'_>) {
        let id = entity.id();
        if let Some(mut roster) = entity.get_resource_mut::<Roster<B>>() {
            roster.bypass_change_detection().remove(id);
        }
    }
}

impl<B: SceneBrain> InScene for ParamsOverride<B> {
    fn mapped(self, mapper: &mut dyn EntityMapper) -> Result<Self, BrainError> {
        remap::<B, _>(&self, mapper)
    }
}

impl<B: SceneBrain> InScene for BrainKind<B> {
    fn resolved(mut self, world: &World) -> Result<Self, BrainError> {
        let kinds = world.get_resource::<KindParams<B>>();
        let ids = || kinds.into_iter().flat_map(|it| &it.0).map(|it| &*it.0);
        self.index = ids().position(|id| id == self.id());
        if self.index.is_none() {
            return Err(BrainError::UnknownKind {
                kind: self.id().into(),
                nearest: suggest::nearest(self.id(), ids()).map(String::from),
            });
        }
        Ok(self)
    }

    fn after_refusal(entity: &mut EntityWorldMut<'_>) {
        entity.remove::<Self>();
    }
}

impl InScene for Tier {}

impl InScene for MaySleep {}

fn remap<B: BevyBrain, T: Serialize + DeserializeOwned + Debug>(
    value: &T,
    mapper: &mut dyn EntityMapper,
) -> Result<T, BrainError> {
    entities::remap(value, mapper).map_err(|error| BrainError::NotRemapped {
        brain: B::GRAPH.name,
        message: error.to_string(),
    })
}

impl<B: SceneBrain> Serialize for Mind<B> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        B::serialize(self, serializer)
    }
}

impl<'de, B: SceneBrain> Deserialize<'de> for Mind<B> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        B::deserialize(deserializer).map(Self::from)
    }
}

impl<B: SceneBrain> Serialize for ParamsOverride<B> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de, B: SceneBrain> Deserialize<'de> for ParamsOverride<B> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Deserialize::deserialize(deserializer).map(Self)
    }
}

/// It is stored by id, since a later build may register its kinds in another order.
impl<B: SceneBrain> Serialize for BrainKind<B> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.id())
    }
}

/// For scenes, which look the id up as they insert it. Elsewhere, store the id and use
/// [`insert_brain`](super::BrainCommands::insert_brain).
impl<'de, B: SceneBrain> Deserialize<'de> for BrainKind<B> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self {
            id: String::deserialize(deserializer)?.into(),
            index: None,
            brain: PhantomData,
        })
    }
}
