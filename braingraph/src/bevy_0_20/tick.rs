//! The system that starts and ticks the agents of one brain.

use core::mem::take;
use core::time::Duration;

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryFilter;
use bevy_time::Time;

use super::caller::{Agents, Caller, Request};
use super::changes::Changes;
use super::life::report_no_context;
use super::pace::Batch;
use super::pending::{PendingTransitions, TransitionCollector};
use super::{
    AdapterMut, BevyBrain, BrainError, BrainKind, Mind, ParamsOverride, RunsIn, Tier, lock,
};
use crate::observation::TransitionsOnly;
use crate::observer::Scope;
use crate::runtime::IntoNanos;
use crate::{Call, Think};

/// Agents that tick in every frame with the shared params. They get a loop that asks nothing else.
type Plain<B> = (
    Without<Tier>,
    Without<ParamsOverride<B>>,
    Without<BrainKind<B>>,
);
type Special<B> = (
    Without<Tier>,
    Or<(With<ParamsOverride<B>>, With<BrainKind<B>>)>,
);

type PlainAgents<'w, 's, B, A, D> = Query<'w, 's, (D, <A as AdapterMut>::Data), Plain<B>>;

type Queries<'w, 's, B, A> = ParamSet<
    'w,
    's,
    (
        Agents<'static, 'static, B, A, ()>,
        Agents<'static, 'static, B, A, Special<B>>,
        PlainAgents<'static, 'static, B, A, &'static mut Mind<B>>,
        Agents<'static, 'static, B, A, Without<Tier>>,
        Agents<'static, 'static, B, A, With<Tier>>,
        PlainAgents<'static, 'static, B, A, (Entity, &'static mut Mind<B>)>,
    ),
>;

pub(super) fn tick<B: RunsIn<A>, A: AdapterMut>(
    time: Res<Time>,
    mut batch: Local<Batch>,
    // Apart, since the adapter's param may write what `Changes` reads.
    mut parts: ParamSet<((Caller<B, A>, Queries<B, A>), Changes<B, A>)>,
) {
    let (mut caller, mut queries) = parts.p0();
    let (dt, earlier) = (time.delta(), lock(&caller.shared.pending.waiting).len());
    let has_param = has_param(&mut caller);
    if has_param {
        caller.start(queries.p0());
    }
    drop(caller);
    // Even if nobody ticks, since the next run will not see these changes.
    parts.p1().tell();
    let (mut caller, mut queries) = parts.p0();
    if has_param && !dt.is_zero() {
        caller.settle(queries.p3());
        caller
            .roster
            .bypass_change_detection()
            .begin_frame(dt.nanos());
        // These come first, since a visit can add an agent to them.
        caller.tick_every_frame(queries.p4(), &mut batch, dt);
        caller.visit_due(queries.p4(), &mut batch, dt);

        if caller.shared.is_watched() {
            caller.tick_each(queries.p3(), dt);
        } else if caller.shared.pending.has_observers {
            caller.tick_each(queries.p1(), dt);
            caller.tick_plain_observed(queries.p5(), dt);
        } else {
            caller.tick_each(queries.p1(), dt);
            caller.tick_plain(queries.p2(), dt);
        }
    }
    // Threads hand them in as they finish. The sort is stable, so each entity's stay in order.
    lock(&caller.shared.pending.waiting)[earlier..].sort_by_cached_key(|it| it.entity.index_u32());
    caller.announce();
    drop(caller);
    // The next run will not see the tiers that brains have set in this one.
    parts.p1().tell_of_tiers();
}

/// Reports a missing param once. One that asks Bevy to skip the system, as `Single` does, is no mistake.
fn has_param<B: BevyBrain, A: AdapterMut>(caller: &mut Caller<B, A>) -> bool {
    let roster = caller.roster.bypass_change_detection();
    let missing = caller.param.as_ref().err().filter(|error| !error.skipped);
    if let Some(error) = missing.filter(|_| !roster.has_reported_param) {
        BrainError::missing_param::<A::Param>(B::GRAPH.name, error)
            .report_later(&mut caller.commands);
    }
    roster.has_reported_param = missing.is_some();
    caller.param.is_ok()
}

impl<B: RunsIn<A>, A: AdapterMut> Caller<'_, '_, B, A> {
    fn start(&mut self, mut agents: Agents<B, A, ()>) {
        let roster = self.roster.bypass_change_detection();
        let (mut unstarted, arrivals) = (take(&mut roster.unstarted), take(&mut roster.arrivals));
        unstarted
            .retain(|&entity| (self.call(&mut agents, entity, Request::Start, None)).is_none());
        for entity in arrivals {
            if (self.call(&mut agents, entity, Request::Start, None)).is_none() {
                report_no_context::<B, A>(&mut self.commands, entity);
                unstarted.insert(entity);
            }
        }
        self.roster.bypass_change_detection().unstarted = unstarted;
    }

    fn tick_each<F: QueryFilter>(&mut self, agents: Agents<B, A, F>, dt: Duration) {
        let (Ok(param), shared) = (&mut self.param, &self.shared) else {
            return;
        };
        A::lend_each(
            agents,
            param,
            |_| true,
            move |mut agent, context| {
                shared.tick(&mut agent, context, dt);
            },
        );
    }

    fn tick_plain(&mut self, agents: PlainAgents<B, A, &mut Mind<B>>, dt: Duration) {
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

    fn tick_plain_observed(
        &mut self,
        agents: PlainAgents<B, A, (Entity, &mut Mind<B>)>,
        dt: Duration,
    ) {
        let (params, pending) = (&self.shared.params.0, &*self.shared.pending);
        let Ok(param) = &mut self.param else { return };
        A::lend_each(
            agents,
            param,
            |_| true,
            #[inline(always)]
            move |(entity, mut mind), context| {
                let brain: &mut B = mind.bypass_change_detection();
                if tick_collecting(entity, brain, params, pending, context, dt) {
                    mind.set_changed();
                }
            },
        );
    }
}

/// As [`tick_apart`], and adds the transitions to `pending`.
#[inline(never)]
fn tick_collecting<B: BevyBrain + Think<C>, C: ?Sized>(
    entity: Entity,
    brain: &mut B,
    params: &B::Params,
    pending: &PendingTransitions<B>,
    context: &mut C,
    dt: Duration,
) -> bool {
    let mut collector = TransitionCollector::new(entity, None);
    let observation = TransitionsOnly {
        scope: Scope {
            graph: B::GRAPH,
            host: None,
        },
        observer: &mut collector,
    };
    let mut call = Call {
        brain,
        params,
        observation,
    };
    let report = call.tick(context, dt);
    collector.move_to(pending);
    report.changed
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
