//! The entities of one brain, as the debugger sees them.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;

use bevy_ecs::component::Mutable;
use bevy_ecs::entity::{EntityGeneration, EntityIndex};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::Allow;
use bevy_ecs::system::SystemState;
use serde_json::Value;

use super::Describe;
use crate::bevy_0_20::caller::{Agents, Caller, Request};
use crate::bevy_0_20::observers::filters;
use crate::bevy_0_20::{
    AdapterMut, BevyBrain, BrainKind, KindParams, Mind, Params, ParamsOverride, RunsIn, Tier,
};
use crate::devtools::internal::{Host, Key, Recorder, Subject};
use crate::devtools::{Details, Error, ErrorCode, Tour};
use crate::graph::{Graph, State};
use crate::observer::Event;
use crate::record::Record;
use crate::save::Editable;
use crate::{BrainState, Report};

type Result<T> = core::result::Result<T, Error>;

#[derive(Resource)]
pub(super) struct Parser<S: 'static>(pub fn(&Value) -> Result<S>);

pub(super) fn key<B: BevyBrain>(entity: Entity) -> Key {
    Key::Entity {
        index: entity.index_u32(),
        generation: entity.generation().to_bits(),
        brain: B::GRAPH.id.into(),
    }
}

/// A brain of any type, with its entities.
pub(super) trait Exhibit: Send + Sync {
    fn show(&mut self, world: &mut World, describe: Option<&Describe>, tour: &mut Tour<'_>);
    /// Applies the commands of the calls that the debugger has made.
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

pub(super) fn exhibit<B: RunsIn<A>, A: AdapterMut>(world: &mut World) -> Box<dyn Exhibit> {
    Box::new(Access::<B, A>::new(world))
}

impl<B: RunsIn<A>, A: AdapterMut> Exhibit for Access<B, A> {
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
        tour.host(&mut view);
        view.unmark();
    }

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
    fn entity(&self, key: &Key) -> Option<EntityRef<'_>> {
        let Key::Entity {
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

    fn id(&self, key: &Key) -> Result<Entity> {
        self.entity(key).map(|it| it.id()).ok_or_else(|| key.gone())
    }

    fn subject_of<'a>(entity: EntityRef<'a>, brain: &'a B) -> Subject<'a> {
        Subject {
            key: key::<B>(entity.id()),
            kind: (entity.get::<BrainKind<B>>()).map_or(B::GRAPH.id, BrainKind::id),
            graph: B::GRAPH,
            brain,
            blackboard: brain.blackboard(),
            tier: entity.get::<Tier>().map(|tier| tier.0),
            is_finished: brain.is_finished(),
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
        key: &Key,
        request: Request<B, A::Signal>,
        recorder: &mut Recorder,
    ) -> Result<Report> {
        // Later, this would undo the mark that the call itself makes.
        self.unmark();
        let entity = self.id(key)?;
        let lacks = || {
            Error::new(
                ErrorCode::Unsupported,
                format_args!("`{key}` lacks part of its context"),
            )
        };
        let (mut caller, mut agents) =
            self.access.calls.get_mut(self.world).map_err(|_| lacks())?;
        let mut observer = |event: Event<'_>| recorder.hear(key, event);
        let report = caller.call(&mut agents, entity, request, Some(&mut observer));
        caller.announce();
        report.ok_or_else(lacks)
    }
}

impl<B: RunsIn<A>, A: AdapterMut> Host for View<'_, B, A> {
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

    fn own_params(&mut self, key: &Key) -> Option<&mut dyn Record> {
        Some(&mut self.lend::<ParamsOverride<B>>(self.id(key).ok()?)?.0)
    }

    fn blackboard(&mut self, key: &Key) -> Result<&mut dyn Record> {
        let mind = self.lend::<Mind<B>>(self.id(key)?);
        Ok(mind.ok_or_else(|| key.gone())?.blackboard_mut())
    }

    fn edited(&mut self) {
        self.undo_mark = None;
    }

    fn takes_signals(&self) -> bool {
        self.world.contains_resource::<Parser<A::Signal>>()
    }

    fn each(&self, visit: &mut dyn FnMut(&Subject<'_>)) {
        for (entity, mind) in self.access.minds.iter_manual(self.world) {
            visit(&Self::subject_of(self.world.entity(entity), mind));
        }
    }

    fn subject(&self, key: &Key) -> Option<Subject<'_>> {
        let entity = self.entity(key)?;
        Some(Self::subject_of(entity, entity.get::<Mind<B>>()?))
    }

    fn name(&self, subject: &Subject<'_>) -> String {
        let entity = self.entity(&subject.key);
        match (entity.and_then(|it| it.get::<Name>()), entity) {
            (Some(name), _) if !name.is_empty() => name.as_str().into(),
            (_, Some(entity)) => format!("{} {}", subject.kind, entity.id()),
            (_, None) => format!("{}", subject.key),
        }
    }

    fn describe(&self, key: &Key, details: &mut Details) {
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

    fn editable(&mut self, key: &Key) -> Result<Option<&mut dyn Editable>> {
        let mind = self.lend::<Mind<B>>(self.id(key)?);
        Ok(mind.ok_or_else(|| key.gone())?.__editable())
    }

    fn force(&mut self, key: &Key, state: &State, recorder: &mut Recorder) -> Result<Report> {
        let state = B::State::from_index(state.index)
            .ok_or_else(|| Error::new(ErrorCode::Invalid, "the root cannot be forced"))?;
        self.call(key, Request::Force(state), recorder)
    }

    fn signal(&mut self, key: &Key, signal: &Value, recorder: &mut Recorder) -> Result<Report> {
        let Some(Parser(parse)) = self.world.get_resource::<Parser<A::Signal>>() else {
            let message = "this agent cannot be sent signals: derive `Deserialize` for the signal \
                           type, and name it in `DevtoolsPlugin::signals`";
            return Err(Error::new(ErrorCode::Unsupported, message));
        };
        self.call(key, Request::Signal(parse(signal)?), recorder)
    }
}
