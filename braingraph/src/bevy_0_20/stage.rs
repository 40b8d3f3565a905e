//! Calling one agent's brain: its params, its context, and whoever listens.

use core::time::Duration;

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::{Allow, QueryData, QueryFilter};
use bevy_ecs::system::{StaticSystemParam, SystemParam, SystemParamValidationError};

#[cfg(feature = "devtools")]
use super::debugger::Debugger;
use super::journal::{Journal, Scribe};
use super::pace::Pace;
use super::{
    AdapterMut, BevyBrain, BrainKind, KindParams, Mind, Params, ParamsOverride, RunsIn, Tier,
};
use crate::{Call, Listen, Observation, Observer, Report};

/// The components that a call needs, apart from the context.
#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Agent<B: BevyBrain> {
    pub entity: Entity,
    pub mind: &'static mut Mind<B>,
    pub pace: &'static mut Pace<B>,
    pub has_tier: Has<Tier>,
    kind: Option<&'static BrainKind<B>>,
    own_params: Option<&'static ParamsOverride<B>>,
}

/// By default it has the disabled agents too, which take every call but a tick.
pub(super) type Agents<'w, 's, B, A, F = Allow<Disabled>> =
    Query<'w, 's, (Agent<B>, <A as AdapterMut>::Data), F>;

pub(super) enum Request<B: BevyBrain, S> {
    Start,
    Tick(Duration),
    Signal(S),
    Force(B::State),
    Stop,
}

impl<B: BevyBrain, S> Request<B, S> {
    #[inline]
    fn make<C: ?Sized>(self, mut call: Call<'_, B, impl Observation>, context: &mut C) -> Report
    where
        B: Listen<C, S>,
    {
        match self {
            Self::Start => call.start(context),
            Self::Tick(dt) => call.tick(context, dt),
            Self::Signal(signal) => call.signal(context, signal),
            Self::Force(state) => call.force(context, state),
            Self::Stop => call.stop(context),
        }
    }
}

/// What all the calls of a brain share. It is only read, so threads can share it too.
#[derive(SystemParam)]
pub(super) struct Shared<'w, B: BevyBrain> {
    pub params: Res<'w, Params<B>>,
    kinds: Res<'w, KindParams<B>>,
    pub journal: Res<'w, Journal<B>>,
    #[cfg(feature = "devtools")]
    debugger: Option<Res<'w, Debugger>>,
}

impl<B: BevyBrain> Shared<'_, B> {
    /// Whether any agent's calls may be observed.
    pub fn is_observed(&self) -> bool {
        #[cfg(feature = "devtools")]
        if (self.debugger.as_ref()).is_some_and(|debugger| debugger.watches_any::<B>()) {
            return true;
        }
        self.journal.is_heard
    }

    #[inline]
    pub fn params_of<'a, 'w: 'a>(&'a self, agent: &AgentItem<'w, '_, B>) -> &'a B::Params {
        match (agent.own_params, agent.kind.and_then(|kind| kind.index)) {
            (Some(own), _) => &own.0,
            (None, Some(index)) => &self.kinds.0[index].1,
            (None, None) => &self.params.0,
        }
    }

    /// Runs the brain. `observer` hears of it too, in place of the debugger.
    #[inline]
    pub fn call<C: ?Sized, S>(
        &self,
        mut agent: AgentItem<'_, '_, B>,
        context: &mut C,
        request: Request<B, S>,
        observer: Option<&mut dyn Observer>,
    ) -> Report
    where
        B: Listen<C, S>,
    {
        if agent.has_tier && matches!(request, Request::Signal(_) | Request::Force(_)) {
            agent.pace.bypass_change_detection().wake();
        }
        let params = self.params_of(&agent);
        let call = agent.mind.bypass_change_detection().with(params);
        let report = self.run(agent.entity, call, context, request, observer);
        if report.changed {
            agent.mind.set_changed();
        }
        report
    }

    /// Not inlined, so that the brain is compiled once for all callers.
    #[inline(never)]
    fn run<C: ?Sized, S>(
        &self,
        entity: Entity,
        call: Call<'_, B>,
        context: &mut C,
        request: Request<B, S>,
        observer: Option<&mut dyn Observer>,
    ) -> Report
    where
        B: Listen<C, S>,
    {
        #[cfg(feature = "devtools")]
        let mut tap = (self.debugger.as_ref()).and_then(|it| it.tap::<B>(entity));
        #[cfg(feature = "devtools")]
        let observer = match (observer, &mut tap) {
            (Some(observer), _) => Some(observer as &mut dyn Observer),
            (None, tap) => tap.as_mut().map(|tap| tap as &mut dyn Observer),
        };

        match (self.journal.is_heard, observer) {
            (false, None) => request.make(call, context),
            (false, Some(observer)) => request.make(call.observe(observer), context),
            (true, observer) => {
                let mut scribe = Scribe::new(entity, observer.map(|it| it as &mut dyn Observer));
                let report = request.make(call.observe(&mut scribe), context);
                scribe.hand_in(&self.journal);
                report
            }
        }
    }
}

/// All that a system needs to call brains, but for the query.
#[derive(SystemParam)]
pub(super) struct Stage<'w, 's, B: BevyBrain, A: AdapterMut> {
    /// Applied ahead of the adapter's own commands, which may despawn the agent.
    pub commands: Commands<'w, 's>,
    /// Without the `Result`, Bevy would panic or skip the system, and a signal would vanish.
    pub param:
        Result<StaticSystemParam<'w, 's, <A as AdapterMut>::Param>, SystemParamValidationError>,
    pub shared: Shared<'w, B>,
}

impl<B: RunsIn<A>, A: AdapterMut> Stage<'_, '_, B, A> {
    /// Runs one entity's brain. `None` if it has no such brain, or no context.
    pub fn call<F: QueryFilter>(
        &mut self,
        agents: &mut Agents<'_, '_, B, A, F>,
        entity: Entity,
        request: Request<B, A::Signal>,
        observer: Option<&mut dyn Observer>,
    ) -> Option<Report> {
        let (agent, data) = agents.get_mut(entity).ok()?;
        let mut report = None;
        A::lend(data, self.param.as_mut().ok()?, |context| {
            report = Some(self.shared.call(agent, context, request, observer));
        });
        report
    }

    /// Has the transitions so far triggered, when the system's commands are applied.
    pub fn announce(&mut self) {
        if self.shared.journal.has_news() {
            self.commands.queue(Journal::<B>::announce);
        }
    }
}
