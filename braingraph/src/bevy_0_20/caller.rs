//! Calling one agent's brain: its params, its context, and whoever listens.

use core::mem::take;
use core::time::Duration;

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::{Allow, QueryData, QueryFilter};
use bevy_ecs::system::{StaticSystemParam, SystemParam, SystemParamValidationError};

use super::pending::{PendingTransitions, TransitionCollector};
use super::roster::pass;
#[cfg(feature = "recording")]
use super::shown::Listeners;
use super::{
    AdapterMut, BevyBrain, BrainKind, KindParams, MaySleep, Mind, Params, ParamsOverride, Roster,
    RunsIn, Tier,
};
use crate::pace::pieces::Subject;
use crate::pace::visit::Visit;
use crate::runtime::IntoNanos;
use crate::{Call, Listen, Observation, Observer, Report, Think};

/// The components that a call needs, apart from the context.
#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Agent<B: BevyBrain> {
    pub entity: Entity,
    pub mind: &'static mut Mind<B>,
    has_tier: Has<Tier>,
    pub may_sleep: Has<MaySleep>,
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

    /// Not inlined, so that the brain is compiled once for all callers.
    #[inline(never)]
    fn make_alone<C: ?Sized>(self, subject: Subject<'_, '_, B>, context: &mut C) -> Report
    where
        B: Listen<C, S>,
    {
        let call = subject.brain.with(subject.params);
        match subject.observer {
            None => self.make(call, context),
            Some(observer) => self.make(call.observe(observer), context),
        }
    }
}

/// What all the calls of a brain share. It is only read, so threads can share it too.
#[derive(SystemParam)]
pub(super) struct Shared<'w, B: BevyBrain> {
    pub params: Res<'w, Params<B>>,
    kinds: Res<'w, KindParams<B>>,
    pub pending: Res<'w, PendingTransitions<B>>,
    #[cfg(feature = "recording")]
    listeners: Listeners<'w>,
}

impl<B: BevyBrain> Shared<'_, B> {
    /// Whether a recorder or the debugger may want to hear of any agent's calls.
    #[cfg_attr(not(feature = "recording"), expect(clippy::unused_self))]
    pub fn is_watched(&self) -> bool {
        #[cfg(feature = "recording")]
        if self.listeners.want_any::<B>() {
            return true;
        }
        false
    }

    /// Shows a recorder or the debugger a brain that is about to be stopped.
    #[cfg(feature = "recording")]
    pub fn give_last_look(&self, agent: &AgentItem<B>) {
        let kind = agent.kind.map_or(B::GRAPH.id, BrainKind::id);
        let own_params = agent.own_params.map(|it| &it.0);
        (self.listeners).last_look::<B>(agent.entity, kind, &agent.mind, own_params);
    }

    #[inline]
    pub fn params_of<'a, 'w: 'a>(&'a self, agent: &AgentItem<'w, '_, B>) -> &'a B::Params {
        match (agent.own_params, agent.kind.and_then(|kind| kind.index)) {
            (Some(own), _) => &own.0,
            (None, Some(index)) => &self.kinds.0[index].1,
            (None, None) => &self.params.0,
        }
    }

    /// A tick of a brain that is owed no more than `dt`.
    #[inline]
    pub fn tick<C: ?Sized>(&self, agent: &mut AgentItem<B>, context: &mut C, dt: Duration) -> Report
    where
        B: Think<C>,
    {
        self.visit(agent, None, |it| tick_alone(it, context, dt))
    }

    /// Hands the brain to `call`, with whoever listens. The debugger's own calls bring an `observer`.
    #[inline(always)]
    pub fn visit(
        &self,
        agent: &mut AgentItem<B>,
        observer: Option<&mut dyn Observer>,
        call: impl FnOnce(Subject<'_, '_, B>) -> Report,
    ) -> Report {
        #[cfg(feature = "recording")]
        let mut observer = observer.map(|it| it as &mut dyn Observer);
        #[cfg(feature = "recording")]
        let mut listener = self.listeners.of_call::<B>(agent.entity, &mut observer);
        #[cfg(feature = "recording")]
        let observer = match (&mut listener, observer) {
            (Some(listener), _) => Some(listener as &mut dyn Observer),
            (None, observer) => observer.map(|it| it as &mut dyn Observer),
        };

        let (entity, params) = (agent.entity, self.params_of(agent));
        let brain: &mut B = agent.mind.bypass_change_detection();
        let report = if self.pending.has_observers {
            let mut collector =
                TransitionCollector::new(entity, observer.map(|it| it as &mut dyn Observer));
            let observer = Some(&mut collector as &mut dyn Observer);
            let report = call(Subject {
                brain,
                params,
                observer,
            });
            collector.move_to(&self.pending);
            report
        } else {
            call(Subject {
                brain,
                params,
                observer,
            })
        };
        if report.changed {
            agent.mind.set_changed();
        }
        report
    }

    /// Makes any call. One of an agent that may be owed time goes by the rules of a crowd's.
    fn call<C: ?Sized, S>(
        &self,
        roster: &mut Roster<B>,
        mut agent: AgentItem<B>,
        context: &mut C,
        request: Request<B, S>,
        observer: Option<&mut dyn Observer>,
    ) -> Report
    where
        B: Listen<C, S>,
    {
        let slot = match request {
            Request::Stop => None,
            _ if agent.has_tier => Some(roster.slot_or_insert(agent.entity)),
            _ if roster.absent.is_empty() => None,
            _ => roster.slots.get(&agent.entity).copied(),
        };
        if let (Some(slot), Request::Signal(_) | Request::Force(_)) = (slot, &request) {
            roster.wake_slot(slot);
        }
        let Some(slot) = slot.filter(|&slot| !roster.schedule.ticks_as_lone(slot)) else {
            return self.visit(&mut agent, observer, |it| request.make_alone(it, context));
        };

        let slept = take(&mut roster.entries[slot as usize].slept);
        pass::<B>(agent.mind.bypass_change_detection(), slept);
        let frame = match request {
            // An agent that has lost its tier may be owed nothing.
            Request::Tick(Duration::ZERO) => return Report::NOTHING,
            Request::Tick(dt) => Some(dt.nanos()),
            _ => None,
        };
        let mut visit = Visit::default();
        roster.schedule.records.begin_visit(slot, frame, &mut visit);
        let report = self.visit(&mut agent, observer, |mut subject| {
            let earlier = match request {
                Request::Tick(dt) => return visit.play(subject, context, dt),
                Request::Signal(_) => visit.catch_up(&mut subject, context),
                _ => Report::NOTHING,
            };
            earlier.then(visit.between_frames(subject, |call| request.make(call, context)))
        });
        roster.schedule.end_request(slot, &mut visit);
        report
    }
}

/// Not inlined, so that the brain is compiled once for all callers.
#[inline(never)]
fn tick_alone<B: Think<C>, C: ?Sized>(
    it: Subject<'_, '_, B>,
    context: &mut C,
    dt: Duration,
) -> Report {
    match it.observer {
        None => it.brain.with(it.params).tick(context, dt),
        Some(observer) => (it.brain.with(it.params).observe(observer)).tick(context, dt),
    }
}

/// All that a system needs to call brains, but for the query.
#[derive(SystemParam)]
pub(super) struct Caller<'w, 's, B: BevyBrain, A: AdapterMut> {
    /// Applied ahead of the adapter's own commands, which may despawn the agent.
    pub commands: Commands<'w, 's>,
    /// Without the `Result`, Bevy would panic or skip the system, and a signal would vanish.
    pub param:
        Result<StaticSystemParam<'w, 's, <A as AdapterMut>::Param>, SystemParamValidationError>,
    pub shared: Shared<'w, B>,
    /// Never marked as changed, so that its mark tells when the game put it back.
    pub roster: ResMut<'w, Roster<B>>,
}

impl<B: RunsIn<A>, A: AdapterMut> Caller<'_, '_, B, A> {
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
            let roster = self.roster.bypass_change_detection();
            report = Some(self.shared.call(roster, agent, context, request, observer));
        });
        report
    }

    /// Has the transitions so far triggered, when the system's commands are applied.
    pub fn announce(&mut self) {
        if self.shared.pending.has_any() {
            self.commands.queue(PendingTransitions::<B>::announce);
        }
    }
}
