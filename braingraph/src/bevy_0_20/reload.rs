//! Params that follow a file.

use alloc::string::String;
use std::sync::Mutex;
#[cfg(feature = "devtools")]
use {alloc::vec::Vec, core::marker::PhantomData, std::path::PathBuf};

use bevy_app::PreUpdate;
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use serde::de::DeserializeOwned;

use super::{BevyBrain, BrainError, BrainPlugin, BrainSystems, KindParams, Params, lock};
use crate::tuning::ParamsFile;

/// The file of each kind that follows one, for the debugger to save to.
#[cfg(feature = "devtools")]
#[derive(Resource)]
pub(super) struct ParamsPaths<B: BevyBrain>(pub Vec<(String, PathBuf)>, PhantomData<B>);

impl<B: BevyBrain<Params: DeserializeOwned>, A> BrainPlugin<B, A> {
    /// Has [`Params`] follow a file. A bad edit changes nothing, and gives a [`BrainError`].
    pub fn params_file(self, file: ParamsFile<B::Params>) -> Self {
        self.params(file.params().clone()).follow(
            B::GRAPH.id.into(),
            file,
            |shared: &mut Params<B>, params| shared.0 = params,
        )
    }

    /// Registers a further [`kind`](Self::kind), whose params follow a file.
    pub fn kind_file(self, id: impl Into<String>, file: ParamsFile<B::Params>) -> Self {
        let id = id.into();
        self.kind(id.clone(), file.params().clone()).follow(
            id.clone(),
            file,
            move |kinds: &mut KindParams<B>, params| {
                if let Some(kind) = kinds.get_mut(&id) {
                    *kind = params;
                }
            },
        )
    }

    fn follow<R: Resource<Mutability = Mutable>>(
        self,
        #[cfg_attr(not(feature = "devtools"), expect(unused_variables))] kind: String,
        mut file: ParamsFile<B::Params>,
        store: impl Fn(&mut R, B::Params) + Send + Sync + 'static,
    ) -> Self {
        #[cfg(feature = "devtools")]
        let named = (kind, file.absolute_path().to_path_buf());
        let reload = move |mut target: ResMut<R>, mut commands: Commands| match file.refresh() {
            Ok(true) => store(&mut target, file.params().clone()),
            Ok(false) => {}
            Err(error) => BrainError::BadFile(error).report_later(&mut commands),
        };
        // A plugin is built through a shared reference, and the file must move out of it.
        let reload = Mutex::new(Some(reload));
        self.also(move |app| {
            #[cfg(feature = "devtools")]
            (app.world_mut()
                .get_resource_or_insert_with(|| ParamsPaths::<B>(Vec::new(), PhantomData))
                .0)
                .push(named.clone());
            if let Some(reload) = lock(&reload).take() {
                app.add_systems(PreUpdate, reload.in_set(BrainSystems::Reload));
            }
        })
    }
}
