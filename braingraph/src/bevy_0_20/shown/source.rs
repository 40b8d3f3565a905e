//! The entities of one brain, as the recorder and the debugger see them.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;

use bevy_ecs::component::Mutable;
use bevy_ecs::entity::{EntityGeneration, EntityIndex};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::Allow;
use bevy_ecs::system::SystemState;

use super::key::key;
use crate::bevy_0_20::caller::{Agents, Caller, Request};
use crate::bevy_0_20::observers::filters;
#[cfg(feature = "devtools")]
use crate::bevy_0_20::reload::ParamsPaths;
use crate::bevy_0_20::{
    AdapterMut, BrainKind, KindParams, MaySleep, Mind, Params, ParamsOverride, Roster, RunsIn, Tier,
};
use crate::graph::{Graph, State};
use crate::record::Record;
use crate::save::Editable;
use crate::serial::AnyFormat;
use crate::view::source::{ReadSignal, Refusal};
use crate::view::{AgentKey, AgentRef, Details, Source, Tour};
use crate::{BrainState, Report};

type Result<T> = core::result::Result<T, Refusal>;

pub(super) type Describe = Arc<dyn Fn(EntityRef<'_>, &mut Details) + Send + Sync>;

#[derive(Resource)]
pub(super) struct Parser<S: 'static>(pub ReadSignal<S>);

/// A brain of any type, with its entities.
pub(super) trait BrainEntities: Send + Sync {
    fn show(&mut self, world: &mut World, describe: Option<&Describe>, tour: &mut Tour<'_>);
    /// Applies the commands of the calls that the debugger has made.
    #[cfg(feature = "devtools")]
    fn apply(&mut self, world: &mut World);
}

struct Access<B: RunsIn<A>, A: AdapterMut> {
    minds: QueryState<(Entity, &'static Mind<B>), Allow<Disabled>>,
    calls: SystemState<(
        Caller<'static, 'static, B, A>,
        Agents<'static, 'static, B, A>,
    )>,
    /// The number of disabling components that these two know of.
    filters: usize,
}

impl<B: RunsIn<A>, A: AdapterMut> Access<B, A> {
    fn new(world: &mut World) -> Self {
        Self {
            minds: world.query_filtered(),
            calls: SystemState::new(world),
            filters: filters(world),
        }
    }
}

pub(super) fn brain_entities<B: RunsIn<A>, A: AdapterMut>(
    world: &mut World,
) -> Box<dyn BrainEntities> {
    Box::new(Access::<B, A>::new(world))
}

impl<B: RunsIn<A>, A: AdapterMut> BrainEntities for Access<B, A> {
    fn show(&mut self, world: &mut World, describe: Option<&Describe>, tour: &mut Tour<'_>) {
        if self.filters != filters(world) {
            *self = Self::new(world);
        }
        self.minds.update_archetypes(world);
        let mut view = View {
            access: self,
            world,
            describe,
            undo_mark: None,
        };
        tour.source(&mut view);
        view.unmark();
        #[cfg(feature = "devtools")]
        for (kind, path) in world
            .get_resource::<ParamsPaths<B>>()
            .iter()
            .flat_map(|it| &it.0)
        {
            tour.params_file(kind, path);
        }
    }

    #[cfg(feature = "devtools")]
    fn apply(&mut self, world: &mut World) {
        self.calls.apply(world);
    }
}

struct View<'a, B: RunsIn<A>, A: AdapterMut> {
    access: &'a mut Access<B, A>,
    world: &'a mut World,
    describe: Option<&'a Describe>,
    /// Lending a record marks it as changed, but most are only read, many times a second.
    undo_mark: Option<Box<dyn FnOnce(&mut World)>>,
}

impl<B: RunsIn<A>, A: AdapterMut> View<'_, B, A> {
    fn entity(&self, key: &AgentKey) -> Option<EntityRef<'_>> {
        let AgentKey::Entity {
            index,
            generation,
            brain,
        } = key
        else {
            return None;
        };
        let index = EntityIndex::from_raw_u32(*index).filter(|_| brain == B::GRAPH.id)?;
        let id = Entity::from_index_and_generation(index, EntityGeneration::from_bits(*generation));
        self.world.get_entity(id).ok()
    }

    fn id(&self, key: &AgentKey) -> Result<Entity> {
        self.entity(key)
            .map(|it| it.id())
            .ok_or_else(|| Refusal::Gone(key.clone()))
    }

    fn agent_ref<'a>(&self, entity: EntityRef<'a>, brain: &'a B) -> AgentRef<'a> {
        let sleep = entity
            .contains::<MaySleep>()
            .then(|| self.world.resource::<Roster<B>>().sleep_of(entity.id()));
        let (asleep_for, clocks_lag) = sleep.flatten().unzip();
        let kind = (entity.get::<BrainKind<B>>()).map_or(B::GRAPH.id, BrainKind::id);
        AgentRef {
            tier: entity.get::<Tier>().map(|tier| tier.0),
            own_params: entity.get::<ParamsOverride<B>>().map(|it| &it.0 as _),
            asleep_for,
            clocks_lag: clocks_lag.unwrap_or_default(),
            ..AgentRef::new(key::<B>(entity.id()), kind, brain)
        }
    }

    fn lend<C: Component<Mutability = Mutable>>(&mut self, entity: Entity) -> Option<&mut C> {
        self.unmark();
        let lent = self.world.get_mut::<C>(entity)?;
        let before = lent.last_changed();
        self.undo_mark = Some(Box::new(move |world| {
            if let Some(mut lent) = world.get_mut::<C>(entity) {
                lent.set_last_changed(before);
            }
        }));
        Some(lent.into_inner())
    }

    fn unmark(&mut self) {
        if let Some(undo) = self.undo_mark.take() {
            undo(self.world);
        }
    }

    /// The entity on which Bevy keeps a resource.
    fn holder<R: Resource>(&self) -> Option<Entity> {
        self.world
            .resource_entities()
            .get(self.world.component_id::<R>()?)
    }

    fn call(
        &mut self,
        key: &AgentKey,
        request: Request<B, A::Signal>,
        observer: &mut dyn crate::Observer,
    ) -> Result<Report> {
        // Later, this would undo the mark that the call itself makes.
        self.unmark();
        let entity = self.id(key)?;
        let lacks = || Refusal::NoContext(key.clone());
        let (mut caller, mut agents) =
            self.access.calls.get_mut(self.world).map_err(|_| lacks())?;
        let report = caller.call(&mut agents, entity, request, Some(observer));
        caller.announce();
        report.ok_or_else(lacks)
    }
}

impl<B: RunsIn<A>, A: AdapterMut> Source for View<'_, B, A> {
    fn len(&self) -> usize {
        // Exact, as only archetypes are filtered, and it visits no entity.
        let (_, most) = self.access.minds.iter_manual(self.world).size_hint();
        most.unwrap_or_default()
    }

    fn kinds(&self, visit: &mut dyn FnMut(&str, &'static Graph)) {
        visit(B::GRAPH.id, B::GRAPH);
        for (id, _) in &self.world.resource::<KindParams<B>>().0 {
            visit(id, B::GRAPH);
        }
    }

    fn params(&mut self, kind: &str) -> Option<&mut dyn Record> {
        if kind == B::GRAPH.id {
            let holder = self.holder::<Params<B>>()?;
            return Some(&mut self.lend::<Params<B>>(holder)?.0);
        }
        let holder = self.holder::<KindParams<B>>()?;
        Some(self.lend::<KindParams<B>>(holder)?.get_mut(kind)?)
    }

    fn own_params(&mut self, key: &AgentKey) -> Option<&mut dyn Record> {
        Some(&mut self.lend::<ParamsOverride<B>>(self.id(key).ok()?)?.0)
    }

    fn blackboard(&mut self, key: &AgentKey) -> Result<&mut dyn Record> {
        let mind = self.lend::<Mind<B>>(self.id(key)?);
        Ok(mind
            .ok_or_else(|| Refusal::Gone(key.clone()))?
            .blackboard_mut())
    }

    fn edited(&mut self) {
        self.undo_mark = None;
    }

    fn takes_signals(&self) -> bool {
        self.world.contains_resource::<Parser<A::Signal>>()
    }

    fn is_signal(&self, signal: &mut AnyFormat<'_, '_>) -> bool {
        let parser = self.world.get_resource::<Parser<A::Signal>>();
        parser.is_some_and(|Parser(parse)| parse(signal).is_ok())
    }

    fn each(&self, visit: &mut dyn FnMut(&AgentRef<'_>)) {
        for (entity, mind) in self.access.minds.iter_manual(self.world) {
            visit(&self.agent_ref(self.world.entity(entity), mind));
        }
    }

    fn agent(&self, key: &AgentKey) -> Option<AgentRef<'_>> {
        let entity = self.entity(key)?;
        Some(self.agent_ref(entity, entity.get::<Mind<B>>()?))
    }

    fn name(&self, agent: &AgentRef<'_>) -> String {
        let entity = self.entity(&agent.key);
        match (entity.and_then(|it| it.get::<Name>()), entity) {
            (Some(name), _) if !name.is_empty() => name.as_str().into(),
            (_, Some(entity)) => format!("{} {}", agent.kind, entity.id()),
            (_, None) => format!("{}", agent.key),
        }
    }

    fn describe(&self, key: &AgentKey, details: &mut Details) {
        let Some(entity) = self.entity(key) else {
            return;
        };
        if entity.contains::<Disabled>() {
            details.add("scheduler", "this entity is disabled");
        }
        self.describe
            .iter()
            .for_each(|describe| describe(entity, details));
    }

    fn editable(&mut self, key: &AgentKey) -> Result<Option<&mut dyn Editable>> {
        let mind = self.lend::<Mind<B>>(self.id(key)?);
        Ok(mind.ok_or_else(|| Refusal::Gone(key.clone()))?.__editable())
    }

    fn force(
        &mut self,
        key: &AgentKey,
        state: &State,
        observer: &mut dyn crate::Observer,
    ) -> Result<Report> {
        let state = B::State::from_index(state.index)
            .expect("the state is of this brain, and is not its root");
        self.call(key, Request::Force(state), observer)
    }

    fn signal(
        &mut self,
        key: &AgentKey,
        signal: &mut AnyFormat<'_, '_>,
        observer: &mut dyn crate::Observer,
    ) -> Result<Report> {
        let Some(Parser(parse)) = self.world.get_resource::<Parser<A::Signal>>() else {
            return Err(Refusal::NoSignals("name it in `DevtoolsPlugin::signals`"));
        };
        self.call(key, Request::Signal(parse(signal)?), observer)
    }
}
