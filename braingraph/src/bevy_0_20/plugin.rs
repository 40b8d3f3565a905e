//! The plugin that runs one brain.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Debug};
use core::marker::PhantomData;

use bevy_app::{App, Plugin, Update};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};

use super::tick::tick;
use super::{
    AdapterMut, BevyBrain, BrainRegistry, BrainSystems, KindParams, Mind, Params, Roster, RunsIn,
    changes, held, life, pending, signal,
};
use crate::crowd::CrowdError;
use crate::pace::tiers::{DEFAULT_PERIODS, are_valid};

/// Runs each [`Mind<B>`], in the context that the adapter `A` makes.
///
/// Add it before any such entity is spawned. It needs Bevy's `TimePlugin`, which `DefaultPlugins`
/// and `MinimalPlugins` have.
///
/// ```
/// # use bevy_app::{App, FixedUpdate};
/// # use bevy_ecs::prelude::*;
/// # use braingraph::prelude::*;
/// use braingraph::bevy_0_20::{BrainPlugin, Own};
///
/// #[derive(Component, Default)]
/// struct Body { speed: f32 }
///
/// brain! {
///     Wolf(body: &mut Body);
///     params p { speed: f32 = 2.0 }
///     state Run { enter { body.speed = p.speed; } }
/// }
///
/// let wolves = BrainPlugin::<Wolf, Own<Body>>::new()
///     .in_schedule(FixedUpdate)
///     .require::<Body>()
///     .kind("alpha", WolfParams { speed: 3.0 });
/// App::new().add_plugins(wolves);
/// ```
///
/// # Panics
///
/// When it is added, if the brain's id or that of a [`kind`](Self::kind) is already registered. Bevy
/// also refuses to [`require`](Self::require) a component twice, or once a `Mind<B>` has been spawned.
#[must_use]
pub struct BrainPlugin<B: BevyBrain, A> {
    schedule: InternedScheduleLabel,
    params: Option<B::Params>,
    kinds: Vec<(String, B::Params)>,
    periods: Vec<u16>,
    cap: Option<usize>,
    /// What options have added to `build`.
    extras: Vec<Box<dyn Fn(&mut App) + Send + Sync>>,
    adapter: PhantomData<fn(A)>,
}

impl<B: BevyBrain, A> BrainPlugin<B, A> {
    /// Ticks in `Update`, with the brain's default params.
    // On the `impl`, these bounds would fail with "trait bounds were not satisfied", and not with the
    // traits' own messages.
    pub fn new() -> Self
    where
        A: AdapterMut,
        B: RunsIn<A>,
    {
        Self {
            schedule: Update.intern(),
            params: None,
            kinds: Vec::new(),
            periods: DEFAULT_PERIODS.into(),
            cap: None,
            extras: Vec::new(),
            adapter: PhantomData,
        }
    }

    /// Ticks in another schedule, such as `FixedUpdate`, by that schedule's `Time`.
    pub fn in_schedule(mut self, schedule: impl ScheduleLabel) -> Self {
        self.schedule = schedule.intern();
        self
    }

    /// Makes `C` a required component of the [`Mind`], so that it comes with it.
    pub fn require<C: Component + Default>(self) -> Self {
        self.require_with(C::default)
    }

    /// The same, for a component that `make` makes.
    pub fn require_with<C: Component>(self, make: fn() -> C) -> Self {
        self.also(move |app| _ = app.register_required_components_with::<Mind<B>, C>(make))
    }

    /// The first value of the resource [`Params`].
    pub fn params(mut self, params: B::Params) -> Self {
        self.params = Some(params);
        self
    }

    /// Registers a further kind: this brain with other params, under an id of its own.
    pub fn kind(mut self, id: impl Into<String>, params: B::Params) -> Self {
        self.kinds.push((id.into(), params));
        self
    }

    /// Sets the frames from tick to tick of each [`Tier`](super::Tier).
    ///
    /// # Panics
    ///
    /// If there are no periods, or more than 256, or one is zero.
    pub fn tiers(mut self, periods: &[u16]) -> Self {
        assert!(are_valid(periods), "{}", CrowdError::InvalidTiers);
        self.periods = periods.into();
        self
    }

    /// Limits a frame to so many ticks of agents that have a [`Tier`](super::Tier). The rest wait in
    /// line, and are owed their time. A cap of zero counts as one.
    pub fn cap(mut self, agents: usize) -> Self {
        self.cap = Some(agents);
        self
    }

    pub(super) fn also(mut self, build: impl Fn(&mut App) + Send + Sync + 'static) -> Self {
        self.extras.push(Box::new(build));
        self
    }
}

impl<B: RunsIn<A>, A: AdapterMut> Plugin for BrainPlugin<B, A> {
    fn build(&self, app: &mut App) {
        let mut registry = app.world_mut().get_resource_or_init::<BrainRegistry>();
        registry.add::<B>(B::GRAPH.id, None);
        for (index, (id, _)) in self.kinds.iter().enumerate() {
            registry.add::<B>(id, Some(index));
        }
        match &self.params {
            Some(params) => app.insert_resource(Params::<B>(params.clone())),
            None => app.init_resource::<Params<B>>(),
        };
        app.insert_resource(KindParams::<B>(self.kinds.clone()))
            .insert_resource(Roster::<B>::new(&self.periods, self.cap));

        held::build(app, self.schedule);
        pending::build::<B>(app);
        changes::build::<B>(app);
        signal::build::<B, A>(app);
        life::build::<B, A>(app);
        #[cfg(feature = "recording")]
        super::shown::build::<B, A>(app);

        let tick = tick::<B, A>.in_set(BrainSystems::tick_of::<B>());
        let sets = BrainSystems::tick_of::<B>().in_set(BrainSystems::Tick);
        app.add_systems(self.schedule, tick)
            .configure_sets(self.schedule, sets);
        self.extras.iter().for_each(|build| build(app));
    }
}

impl<B: RunsIn<A>, A: AdapterMut> Default for BrainPlugin<B, A> {
    fn default() -> Self {
        Self::new()
    }
}

impl<B: BevyBrain, A> Debug for BrainPlugin<B, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BrainPlugin")
            .field("brain", &B::GRAPH.name)
            .field("schedule", &self.schedule)
            .finish_non_exhaustive()
    }
}
