//! The system that starts and ticks the agents of one brain.

use core::mem::take;
use core::time::Duration;

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryFilter;
use bevy_time::Time;

use super::changes::Changes;
use super::life::report_no_context;
use super::pace::Batch;
use super::stage::{Agents, Request, Stage};
use super::{
    AdapterMut, BevyBrain, BrainError, BrainKind, Mind, ParamsOverride, RunsIn, Tier, lock,
};
use crate::Think;
use crate::runtime::IntoNanos;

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

type Queries<'w, 's, B, A> = ParamSet<
    'w,
    's,
    (
        Agents<'static, 'static, B, A, ()>,
        Agents<'static, 'static, B, A, Special<B>>,
        Query<'static, 'static, (&'static mut Mind<B>, <A as AdapterMut>::Data), Plain<B>>,
        Agents<'static, 'static, B, A, Without<Tier>>,
        Agents<'static, 'static, B, A, With<Tier>>,
    ),
>;

pub(super) fn tick<B: RunsIn<A>, A: AdapterMut>(
    time: Res<Time>,
    mut batch: Local<Batch>,
    // Apart, since the adapter's param may write what `Changes` reads.
    mut parts: ParamSet<((Stage<B, A>, Queries<B, A>), Changes<B, A>)>,
) {
    let (mut stage, mut queries) = parts.p0();
    let (dt, earlier) = (time.delta(), lock(&stage.shared.journal.waiting).len());
    let has_param = has_param(&mut stage);
    if has_param {
        stage.start(queries.p0());
    }
    drop(stage);
    // Even if nobody ticks, since the next run will not see these changes.
    parts.p1().tell();
    let (mut stage, mut queries) = parts.p0();
    if has_param && !dt.is_zero() {
        stage.settle(queries.p3());
        stage
            .roster
            .bypass_change_detection()
            .begin_frame(dt.nanos());
        // These come first, since a visit can add an agent to them.
        stage.tick_every_frame(queries.p4(), &mut batch, dt);
        stage.visit_due(queries.p4(), &mut batch, dt);

        if stage.shared.is_observed() {
            stage.tick_each(queries.p3(), dt);
        } else {
            stage.tick_each(queries.p1(), dt);
            stage.tick_plain(queries.p2(), dt);
        }
    }
    // Threads hand them in as they finish. The sort is stable, so each entity's stay in order.
    lock(&stage.shared.journal.waiting)[earlier..].sort_by_cached_key(|it| it.entity.index_u32());
    stage.announce();
    drop(stage);
    // The next run will not see the tiers that brains have set in this one.
    parts.p1().tell_of_tiers();
}

/// Reports a missing param once. One that asks Bevy to skip the system, as `Single` does, is no mistake.
fn has_param<B: BevyBrain, A: AdapterMut>(stage: &mut Stage<B, A>) -> bool {
    let roster = stage.roster.bypass_change_detection();
    let missing = stage.param.as_ref().err().filter(|error| !error.skipped);
    if let Some(error) = missing.filter(|_| !roster.has_reported_param) {
        BrainError::missing_param::<A::Param>(B::GRAPH.name, error)
            .report_later(&mut stage.commands);
    }
    roster.has_reported_param = missing.is_some();
    stage.param.is_ok()
}

impl<B: RunsIn<A>, A: AdapterMut> Stage<'_, '_, B, A> {
    fn start(&mut self, mut agents: Agents<B, A, ()>) {
        let roster = self.roster.bypass_change_detection();
        let (mut latecomers, arrivals) = (take(&mut roster.latecomers), take(&mut roster.arrivals));
        latecomers
            .retain(|&entity| (self.call(&mut agents, entity, Request::Start, None)).is_none());
        for entity in arrivals {
            if (self.call(&mut agents, entity, Request::Start, None)).is_none() {
                report_no_context::<B, A>(&mut self.commands, entity);
                latecomers.insert(entity);
            }
        }
        self.roster.bypass_change_detection().latecomers = latecomers;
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
