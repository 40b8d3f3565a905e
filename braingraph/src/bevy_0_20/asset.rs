//! Params that come from Bevy's `AssetServer`, and follow its reloads.

use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;
use std::io;
use std::path::PathBuf;

use bevy_app::PreUpdate;
use bevy_asset::io::Reader;
use bevy_asset::{
    Asset, AssetApp, AssetLoadError, AssetLoader, AssetPath, AssetServer, AssetTrackingSystems,
    Assets, AsyncReadExt, Handle, LoadContext, LoadState,
};
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use serde::de::DeserializeOwned;

use super::{BevyBrain, BrainError, BrainPlugin, BrainSystems, KindParams, Params};
use crate::tuning::{Error, read};

impl<B: BevyBrain<Params: DeserializeOwned>, A> BrainPlugin<B, A> {
    /// Has [`Params`] follow a TOML asset, such as `"guard.toml"` in `assets/`.
    ///
    /// Until it has loaded, agents use the [`params`](Self::params) that were given, or the defaults:
    /// see [`params_loaded`]. A bad or missing file changes nothing, and gives a [`BrainError`].
    ///
    /// # Panics
    ///
    /// When the plugin is added, if Bevy's `AssetPlugin` has not been.
    pub fn params_asset(self, path: impl Into<AssetPath<'static>>) -> Self {
        self.follow_asset(path.into(), |shared: &mut Params<B>, params| {
            shared.0 = params;
        })
    }

    /// Registers a further [`kind`](Self::kind), whose params follow an asset. Until that has loaded,
    /// they are the defaults.
    ///
    /// # Panics
    ///
    /// As [`params_asset`](Self::params_asset) does.
    pub fn kind_asset(self, id: impl Into<String>, path: impl Into<AssetPath<'static>>) -> Self {
        let id = id.into();
        self.kind(id.clone(), B::Params::default()).follow_asset(
            path.into(),
            move |kinds: &mut KindParams<B>, params| {
                if let Some(kind) = kinds.get_mut(&id) {
                    *kind = params;
                }
            },
        )
    }

    fn follow_asset<R: Resource<Mutability = Mutable>>(
        self,
        path: AssetPath<'static>,
        store: impl Fn(&mut R, B::Params) + Clone + Send + Sync + 'static,
    ) -> Self {
        self.also(move |app| {
            let Some(server) = app.world().get_resource::<AssetServer>().cloned() else {
                let brain = B::GRAPH.name;
                panic!(
                    "add Bevy's `AssetPlugin` before the plugin of `{brain}`, which loads {path}"
                );
            };
            if !app.world().contains_resource::<Assets<ParamsBytes>>() {
                app.init_asset::<ParamsBytes>()
                    .register_asset_loader(ParamsLoader);
            }
            app.world_mut().get_resource_or_init::<LoadingParams>().0 += 1;

            let (mut asset, store) = (Followed::new(&server, &path), store.clone());
            let reload = move |assets: Res<Assets<ParamsBytes>>,
                               mut target: ResMut<R>,
                               mut loading: ResMut<LoadingParams>,
                               mut commands: Commands| {
                let was_loading = asset.seen.is_none();
                match asset.refresh(&server, &assets) {
                    Ok(Some(params)) => store(&mut target, params),
                    Ok(None) => {}
                    Err(error) => BrainError::BadFile(error).report_later(&mut commands),
                }
                if was_loading && asset.seen.is_some() {
                    loading.0 -= 1;
                }
            };
            let reload = reload.in_set(BrainSystems::Reload);
            app.add_systems(PreUpdate, reload.after(AssetTrackingSystems));
        })
    }
}

/// A run condition: whether each params asset of each brain has been applied or has failed, once.
///
/// Put it on [`BrainSystems::Tick`], or on the system that ends a loading screen.
pub fn params_loaded(loading: Option<Res<LoadingParams>>) -> bool {
    loading.is_none_or(|loading| loading.0 == 0)
}

/// How many params assets are on their way.
#[derive(Resource, Debug, Default)]
pub struct LoadingParams(usize);

/// It is parsed by those who follow it, so one loader serves every brain.
#[derive(Asset, TypePath)]
struct ParamsBytes(Arc<[u8]>);

#[derive(TypePath)]
struct ParamsLoader;

impl AssetLoader for ParamsLoader {
    type Asset = ParamsBytes;
    type Settings = ();
    type Error = io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        _: &mut LoadContext<'_>,
    ) -> io::Result<ParamsBytes> {
        let mut bytes = Vec::new();
        let mut reader = reader.take(read::MAX_BYTES + 1);
        reader.read_to_end(&mut bytes).await?;
        Ok(ParamsBytes(bytes.into()))
    }

    /// Bevy's asset processor leaves out files that no loader claims. A plain `.toml` is left to the
    /// game's own loaders, and is read here only when it is asked for as params.
    fn extensions(&self) -> &[&str] {
        &["params.toml"]
    }
}

/// What one load gave.
enum Version {
    Read(Arc<[u8]>),
    Failed(Arc<AssetLoadError>),
}

struct Followed {
    handle: Handle<ParamsBytes>,
    /// As errors show it.
    path: PathBuf,
    seen: Option<Version>,
    /// The text of the last good version.
    applied: Option<String>,
}

impl Followed {
    fn new(server: &AssetServer, path: &AssetPath<'static>) -> Self {
        Self {
            handle: server.load(path.clone()),
            path: path.to_string().into(),
            seen: None,
            applied: None,
        }
    }

    /// New params, if there are any. It reads states, since messages would be lost while a run
    /// condition held the system back.
    fn refresh<P: DeserializeOwned>(
        &mut self,
        server: &AssetServer,
        assets: &Assets<ParamsBytes>,
    ) -> Result<Option<P>, Error> {
        match (server.load_state(&self.handle), assets.get(&self.handle)) {
            (LoadState::Loaded, Some(ParamsBytes(bytes))) => {
                if matches!(&self.seen, Some(Version::Read(seen)) if seen == bytes) {
                    return Ok(None);
                }
                self.seen = Some(Version::Read(bytes.clone()));
                self.parse(bytes)
            }
            (LoadState::Failed(error), _) => {
                if matches!(&self.seen, Some(Version::Failed(seen)) if Arc::ptr_eq(seen, &error)) {
                    return Ok(None);
                }
                self.seen = Some(Version::Failed(error.clone()));
                Err(Error::new(&self.path, error))
            }
            // The server refuses a path, such as one that leaves `assets/`, by never loading it.
            (LoadState::NotLoaded, _) if self.seen.is_none() => {
                let refusal = AssetLoadError::UnapprovedPath(self.path.clone().into());
                let error = Error::new(&self.path, &refusal);
                self.seen = Some(Version::Failed(refusal.into()));
                Err(error)
            }
            _ => Ok(None),
        }
    }

    fn parse<P: DeserializeOwned>(&mut self, bytes: &[u8]) -> Result<Option<P>, Error> {
        read::check_size(bytes).map_err(|error| Error::new(&self.path, error))?;
        let text = read::text(&self.path, bytes)?;
        let params = match &self.applied {
            Some(applied) if *applied == text => return Ok(None),
            Some(_) => read::parse_edit(&self.path, &text)?,
            None => read::parse(&self.path, &text)?,
        };
        self.applied = Some(text);
        Ok(Some(params))
    }
}
