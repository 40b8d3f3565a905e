//! How a game makes a brain's context from its components.

use core::fmt::Debug;
use core::marker::PhantomData;

use bevy_ecs::component::Mutable;
use bevy_ecs::entity::EntityIndexSet;
use bevy_ecs::prelude::*;
use bevy_ecs::query::{IterQueryData, QueryFilter, QueryItem};
use bevy_ecs::system::{SystemParam, SystemParamItem};
use bevy_tasks::{ComputeTaskPool, TaskPool};

use super::BevyBrain;
use crate::Listen;

/// Makes a context from an entity's own components, and from params that it only reads.
///
/// Its agents tick in parallel. One adapter serves any number of brains.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// use braingraph::bevy_0_20::Adapter;
///
/// #[derive(Component)]
/// struct Place(f32);
/// #[derive(Resource)]
/// struct Player(f32);
///
/// struct Hunter<'a> { place: Mut<'a, Place>, player: f32 }
///
/// struct Hunters;
/// impl Adapter for Hunters {
///     type Data = &'static mut Place;
///     type Param = Res<'static, Player>;
///     type Context<'w, 's> = Hunter<'w>;
///     type Signal = ();
///
///     fn lend(place: Mut<Place>, player: &Res<Player>, think: impl FnOnce(&mut Hunter<'_>)) {
///         think(&mut Hunter { place, player: player.0 });
///     }
/// }
/// ```
pub trait Adapter: 'static {
    /// The agent's own components, as in a [`Query`].
    type Data: IterQueryData + 'static;
    /// What else the context needs, as in a system, or `()`.
    type Param: for<'w, 's> SystemParam<Item<'w, 's>: Sync> + 'static;
    /// The context that the brains run in. It may ignore either lifetime.
    type Context<'w, 's>: ?Sized;
    /// The signals that the brains take, or `()`.
    type Signal: Clone + Debug + Send + Sync + 'static;

    /// Makes the context, and calls `think` with it. If there is none to make, just return.
    fn lend(
        data: QueryItem<'_, '_, Self::Data>,
        param: &SystemParamItem<'_, '_, Self::Param>,
        think: impl FnOnce(&mut Self::Context<'_, '_>),
    );
}

/// Like [`Adapter`], with params that it may change, such as a [`ResMut`] or [`Commands`].
///
/// Its agents tick one at a time. Implement one of the two traits: each `Adapter` has this one too.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// use braingraph::bevy_0_20::AdapterMut;
///
/// struct Caster<'a> { me: Entity, commands: Commands<'a, 'a> }
///
/// struct Casters;
/// impl AdapterMut for Casters {
///     type Data = Entity;
///     type Param = Commands<'static, 'static>;
///     type Context<'w, 's> = Caster<'w>;
///     type Signal = ();
///
///     fn lend(me: Entity, commands: &mut Commands, think: impl FnOnce(&mut Caster<'_>)) {
///         think(&mut Caster { me, commands: commands.reborrow() });
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not say how a context is made",
    note = "implement `Adapter` or `AdapterMut` for it, or use `Own<{Self}>` if the context is this one component"
)]
pub trait AdapterMut: 'static {
    /// The agent's own components, as in a [`Query`].
    type Data: IterQueryData + 'static;
    /// What else the context needs, as in a system.
    type Param: SystemParam + 'static;
    /// The context that the brains run in. It may ignore either lifetime.
    type Context<'w, 's>: ?Sized;
    /// The signals that the brains take, or `()`.
    type Signal: Clone + Debug + Send + Sync + 'static;

    /// Makes the context, and calls `think` with it. If there is none to make, just return.
    fn lend(
        data: QueryItem<'_, '_, Self::Data>,
        param: &mut SystemParamItem<'_, '_, Self::Param>,
        think: impl FnOnce(&mut Self::Context<'_, '_>),
    );

    /// Whether `lend_each` uses several threads.
    #[doc(hidden)]
    const IS_PARALLEL: bool = false;

    /// Lends a context to each agent that is due.
    #[doc(hidden)]
    #[inline]
    fn lend_each<D: IterQueryData, F: QueryFilter>(
        mut agents: Query<'_, '_, (D, Self::Data), F>,
        param: &mut SystemParamItem<'_, '_, Self::Param>,
        is_due: impl Fn(&QueryItem<'_, '_, D>) -> bool + Send + Sync + Copy,
        think: impl Fn(QueryItem<'_, '_, D>, &mut Self::Context<'_, '_>) + Send + Sync + Copy,
    ) {
        // `for_each` would wrap this in a closure of its own, which would not be inlined.
        agents.iter_mut().fold(
            (),
            #[inline(always)]
            move |(), (agent, data)| {
                // Behind `dyn`, the brain does not make `lend` too large to be inlined. Once that is
                // done, the optimiser sees through the pointer, and inlines the brain too.
                let think: &dyn Fn(QueryItem<'_, '_, D>, &mut Self::Context<'_, '_>) = &think;
                if is_due(&agent) {
                    Self::lend(data, param, |context| think(agent, context));
                }
            },
        );
    }

    /// The same, but if there is a list, it visits only those, and takes them all as due.
    #[doc(hidden)]
    fn lend_some<D: IterQueryData, F: QueryFilter>(
        mut agents: Query<'_, '_, (D, Self::Data), F>,
        param: &mut SystemParamItem<'_, '_, Self::Param>,
        listed: Option<&EntityIndexSet>,
        is_due: impl Fn(&QueryItem<'_, '_, D>) -> bool + Send + Sync + Copy,
        think: impl Fn(QueryItem<'_, '_, D>, &mut Self::Context<'_, '_>) + Send + Sync + Copy,
    ) {
        let Some(listed) = listed else {
            return Self::lend_each(agents, param, is_due, think);
        };
        for &entity in listed {
            if let Ok((agent, data)) = agents.get_mut(entity) {
                Self::lend(data, param, |context| think(agent, context));
            }
        }
    }
}

impl<A: Adapter> AdapterMut for A {
    type Data = A::Data;
    type Param = A::Param;
    type Context<'w, 's> = A::Context<'w, 's>;
    type Signal = A::Signal;

    const IS_PARALLEL: bool = true;

    #[inline]
    fn lend(
        data: QueryItem<'_, '_, A::Data>,
        param: &mut SystemParamItem<'_, '_, A::Param>,
        think: impl FnOnce(&mut A::Context<'_, '_>),
    ) {
        <A as Adapter>::lend(data, param, think);
    }

    #[inline]
    fn lend_each<D: IterQueryData, F: QueryFilter>(
        mut agents: Query<'_, '_, (D, A::Data), F>,
        param: &mut SystemParamItem<'_, '_, A::Param>,
        is_due: impl Fn(&QueryItem<'_, '_, D>) -> bool + Send + Sync + Copy,
        think: impl Fn(QueryItem<'_, '_, D>, &mut A::Context<'_, '_>) + Send + Sync + Copy,
    ) {
        if agents.is_empty() {
            return;
        }
        // An app without `TaskPoolPlugin` may have no pool yet, and then `par_iter_mut` panics.
        ComputeTaskPool::get_or_init(TaskPool::default);
        let param = &*param;
        agents.par_iter_mut().for_each(move |(agent, data)| {
            // As above, this keeps `lend` small.
            let think: &dyn Fn(QueryItem<'_, '_, D>, &mut A::Context<'_, '_>) = &think;
            if is_due(&agent) {
                <A as Adapter>::lend(data, param, |context| think(agent, context));
            }
        });
    }

    fn lend_some<D: IterQueryData, F: QueryFilter>(
        mut agents: Query<'_, '_, (D, A::Data), F>,
        param: &mut SystemParamItem<'_, '_, A::Param>,
        listed: Option<&EntityIndexSet>,
        is_due: impl Fn(&QueryItem<'_, '_, D>) -> bool + Send + Sync + Copy,
        think: impl Fn(QueryItem<'_, '_, D>, &mut A::Context<'_, '_>) + Send + Sync + Copy,
    ) {
        let Some(listed) = listed else {
            return Self::lend_each(agents, param, is_due, think);
        };
        ComputeTaskPool::get_or_init(TaskPool::default);
        let param = &*param;
        agents
            .par_iter_many_unique_mut(listed)
            .for_each(move |found| {
                if let Ok((agent, data)) = found {
                    <A as Adapter>::lend(data, param, |context| think(agent, context));
                }
            });
    }
}

/// The adapter of a brain whose context is the one component `C`, and whose signals are `S`.
///
/// Each call counts as a change of `C`. For finer change detection, write an [`Adapter`] whose
/// context holds the [`Mut`].
#[derive(Debug)]
pub struct Own<C, S = ()>(PhantomData<fn(C, S)>);

impl<C, S> Adapter for Own<C, S>
where
    C: Component<Mutability = Mutable>,
    S: Clone + Debug + Send + Sync + 'static,
{
    type Data = &'static mut C;
    type Param = ();
    type Context<'w, 's> = C;
    type Signal = S;

    #[inline(always)]
    fn lend(mut component: Mut<'_, C>, (): &(), think: impl FnOnce(&mut C)) {
        think(&mut component);
    }
}

/// A brain that takes the context and the signals of the adapter `A`. Every such brain has it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not take the context or the signals of the adapter `{A}`",
    label = "the brain's header or `signals` line asks for another type",
    note = "with `Own`, name the signal type too, as in `Own<Body, Signal>`"
)]
pub trait RunsIn<A: AdapterMut>:
    BevyBrain + for<'w, 's> Listen<A::Context<'w, 's>, A::Signal>
{
}

impl<A: AdapterMut, B> RunsIn<A> for B where
    B: BevyBrain + for<'w, 's> Listen<A::Context<'w, 's>, A::Signal>
{
}
