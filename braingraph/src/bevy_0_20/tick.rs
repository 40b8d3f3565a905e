//! The system that starts and ticks the agents of one brain.

use core::marker::PhantomData;
use core::time::Duration;

use bevy_ecs::entity::{EntityIndexMap, EntityIndexSet};
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_time::Time;

use super::life::report_no_context;
use super::pace::{Pace, Wheels};
use super::stage::{AgentItem, Agents, Request, Stage};
use super::{
    AdapterMut, BevyBrain, BrainError, BrainKind, Mind, ParamsOverride, RunsIn, Tier, lock,
};
use crate::Think;

/// What the next frame has to know of a brain's agents.
#[derive(Resource)]
pub(super) struct Roster<B: BevyBrain> {
    /// Those that are to be started.
    pub arrivals: EntityIndexSet,
    /// Those that could not be started, because they were disabled or had no context.
    pub latecomers: EntityIndexSet,
    /// Those that lost their [`Tier`] while they were owed time.
    pub creditors: EntityIndexMap<Duration>,
    wheels: Wheels,
    has_reported_param: bool,
    brain: PhantomData<B>,
}

impl<B: BevyBrain> Roster<B> {
    pub fn new(wheels: Wheels) -> Self {
        Self {
            arrivals: EntityIndexSet::new(),
            latecomers: EntityIndexSet::new(),
            creditors: EntityIndexMap::new(),
            wheels,
            has_reported_param: false,
            brain: PhantomData,
        }
    }
}

/// Agents that tick in every frame with the shared params. They get a loop that asks nothing else.
type Plain<B> = (
    Without<Tier>,
    Without<ParamsOverride<B>>,
    Without<BrainKind<B>>,
);
type Special<B> = Or<(With<Tier>, With<ParamsOverride<B>>, With<BrainKind<B>>)>;

pub(super) fn tick<B: RunsIn<A>, A: AdapterMut>(
    time: Res<Time>,
    mut roster: ResMut<Roster<B>>,
    mut stage: Stage<B, A>,
    mut queries: ParamSet<(
        Agents<B, A, ()>,
        Agents<B, A, Special<B>>,
        Query<(&mut Mind<B>, A::Data), Plain<B>>,
        // With the data, so that an agent is not owed the frames in which it lacks some.
        Query<(&mut Pace<B>, &Tier, <A::Data as QueryData>::ReadOnly), With<Mind<B>>>,
    )>,
) {
    if !has_param(&mut stage, &mut roster) {
        return;
    }
    let (dt, earlier) = (time.delta(), lock(&stage.shared.journal.waiting).len());
    stage.start(queries.p0(), &mut roster);
    if !dt.is_zero() {
        roster.creditors.retain(|&entity, &mut owed| {
            (stage.call(&mut queries.p0(), entity, Request::Tick(owed), None)).is_none()
        });
        let wheels = &mut roster.wheels;
        queries.p3().iter_mut().fold(
            (),
            #[inline(always)]
            |(), (mut pace, &tier, _)| {
                wheels.visit(pace.bypass_change_detection(), tier, dt);
            },
        );
        wheels.turn();

        if stage.shared.is_observed() {
            stage.tick_observed(queries.p0(), dt);
        } else {
            stage.tick_special(queries.p1(), dt);
            stage.tick_plain(queries.p2(), dt);
        }
    }
    // Threads hand them in as they finish. The sort is stable, so each entity's stay in order.
    lock(&stage.shared.journal.waiting)[earlier..].sort_by_key(|it| it.entity.index_u32());
    stage.announce();
}

/// Reports a missing param once. One that asks Bevy to skip the system, as `Single` does, is no mistake.
fn has_param<B: BevyBrain, A: AdapterMut>(stage: &mut Stage<B, A>, roster: &mut Roster<B>) -> bool {
    let missing = stage.param.as_ref().err().filter(|error| !error.skipped);
    if let Some(error) = missing.filter(|_| !roster.has_reported_param) {
        BrainError::missing_param::<A::Param>(B::GRAPH.name, error)
            .report_later(&mut stage.commands);
    }
    roster.has_reported_param = missing.is_some();
    stage.param.is_ok()
}

/// The time that an agent is given in a frame of `dt`, if it is due.
#[inline]
fn owed<B: BevyBrain>(agent: &AgentItem<B>, dt: Duration) -> Option<Duration> {
    if agent.has_tier {
        agent.pace.due
    } else {
        Some(dt)
    }
}

impl<B: RunsIn<A>, A: AdapterMut> Stage<'_, '_, B, A> {
    fn start(&mut self, mut agents: Agents<B, A, ()>, roster: &mut Roster<B>) {
        (roster.latecomers)
            .retain(|&entity| (self.call(&mut agents, entity, Request::Start, None)).is_none());
        for entity in roster.arrivals.drain(..) {
            if (self.call(&mut agents, entity, Request::Start, None)).is_none() {
                report_no_context::<B, A>(&mut self.commands, entity);
                roster.latecomers.insert(entity);
            }
        }
    }

    fn tick_observed(&mut self, agents: Agents<B, A, ()>, dt: Duration) {
        let (Ok(param), shared) = (&mut self.param, &self.shared) else {
            return;
        };
        let is_due = move |agent: &AgentItem<B>| owed(agent, dt).is_some();
        A::lend_each(agents, param, is_due, move |agent, context| {
            let request = Request::<B, A::Signal>::Tick(owed(&agent, dt).unwrap_or_default());
            shared.call(agent, context, request, None);
        });
    }

    fn tick_special(&mut self, agents: Agents<B, A, Special<B>>, dt: Duration) {
        let (Ok(param), shared) = (&mut self.param, &self.shared) else {
            return;
        };
        let is_due = move |agent: &AgentItem<B>| owed(agent, dt).is_some();
        A::lend_each(agents, param, is_due, move |mut agent, context| {
            let (params, dt) = (
                shared.params_of(&agent),
                owed(&agent, dt).unwrap_or_default(),
            );
            let brain: &mut B = agent.mind.bypass_change_detection();
            if tick_apart(brain, params, context, dt) {
                agent.mind.set_changed();
            }
        });
    }

    fn tick_plain(&mut self, agents: Query<(&mut Mind<B>, A::Data), Plain<B>>, dt: Duration) {
        let (Ok(param), params) = (&mut self.param, &self.shared.params.0) else {
            return;
        };
        A::lend_each(
            agents,
            param,
            |_| true,
            #[inline(always)]
            move |mut mind, context| {
                let brain: &mut B = mind.bypass_change_detection();
                let has_changed = if A::IS_PARALLEL {
                    tick_apart(brain, params, context, dt)
                } else {
                    brain.with(params).tick(context, dt).changed
                };
                if has_changed {
                    mind.set_changed();
                }
            },
        );
    }
}

/// A tick as a call. Says whether a state was entered or left.
///
/// Bevy's parallel loop inlines only what is small. With the brain in it, each query item would go
/// through memory, which costs more than this call.
#[inline(never)]
fn tick_apart<B: Think<C>, C: ?Sized>(
    brain: &mut B,
    params: &B::Params,
    context: &mut C,
    dt: Duration,
) -> bool {
    brain.with(params).tick(context, dt).changed
}
