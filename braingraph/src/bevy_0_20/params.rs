//! Where an agent's params come from: its own override, or else its kind, or else its brain.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

use bevy_ecs::prelude::*;

use super::BevyBrain;

/// The params that the agents of the brain `B` share. A change counts from their next call.
#[derive(Resource, Debug, Clone, Default)]
pub struct Params<B: BevyBrain>(pub B::Params);

/// Params for one entity. They stand in for all the shared ones, and follow no file.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// # use braingraph::prelude::*;
/// # brain! { Guard(c: &mut ()); params p { rest: Duration = 1s } initial Rest; state Rest { after p.rest => Up; } final state Up; }
/// use braingraph::bevy_0_20::{Mind, ParamsOverride};
/// use std::time::Duration;
///
/// fn spawn_sluggard(mut commands: Commands) {
///     let params = GuardParams { rest: Duration::from_secs(9) };
///     commands.spawn((Mind::<Guard>::new(), ParamsOverride::<Guard>(params)));
/// }
/// ```
#[derive(Component, Debug, Clone, Default)]
pub struct ParamsOverride<B: BevyBrain>(pub B::Params);

macro_rules! deref_to_params {
    ($($holder:ident),*) => {$(
        impl<B: BevyBrain> Deref for $holder<B> {
            type Target = B::Params;

            fn deref(&self) -> &B::Params {
                &self.0
            }
        }

        impl<B: BevyBrain> DerefMut for $holder<B> {
            fn deref_mut(&mut self) -> &mut B::Params {
                &mut self.0
            }
        }
    )*};
}

deref_to_params!(Params, ParamsOverride);

/// The params of the further kinds that [`BrainPlugin::kind`](super::BrainPlugin::kind) has added.
#[derive(Resource, Debug, Clone)]
pub struct KindParams<B: BevyBrain>(pub(super) Vec<(String, B::Params)>);

impl<B: BevyBrain> KindParams<B> {
    /// The params of the kind with this id.
    pub fn get(&self, id: &str) -> Option<&B::Params> {
        let (_, params) = self.0.iter().find(|(kind, _)| kind == id)?;
        Some(params)
    }

    /// The same, to change. The kind's agents see them from their next call.
    pub fn get_mut(&mut self, id: &str) -> Option<&mut B::Params> {
        let (_, params) = self.0.iter_mut().find(|(kind, _)| kind == id)?;
        Some(params)
    }
}
