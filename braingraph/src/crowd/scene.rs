//! Running one brain: its context from the game, and an observer only if someone listens.

use core::time::Duration;

use super::roster::Roster;
use super::{AgentId, CrowdObserver, Game, Mailbox, Member};
use crate::observer::Event;
use crate::{BrainState, Call, Observation, Report};

/// What the game lends for one call on the crowd.
pub(super) struct Scene<'a, 'w, G: Game> {
    pub world: &'a mut G::World<'w>,
    pub observer: Option<&'a mut dyn CrowdObserver<G::Body>>,
}

impl<G: Game> Scene<'_, '_, G> {
    /// Gives `order` to the brain of an agent. `None` if its body is gone.
    #[inline(always)]
    pub fn run<B: Member<G>>(
        &mut self,
        roster: &mut Roster<G>,
        (agent, body): (AgentId, G::Body),
        call: Call<'_, B>,
        order: impl Order<G>,
    ) -> Option<Report> {
        let is_watched = self.observer.as_ref().is_some_and(|it| it.watches(agent));
        if is_watched || roster.traces.is_on() {
            return self.run_observed(
                roster,
                (agent, body),
                is_watched,
                call.brain,
                call.params,
                order,
            );
        }
        self.run_unobserved(&mut roster.mail, body, call, order)
    }

    /// The same, where it is known that nobody listens.
    #[inline(always)]
    pub fn run_unobserved<B: Member<G>>(
        &mut self,
        mail: &mut Mailbox<G::Signal<'static>>,
        body: G::Body,
        call: Call<'_, B>,
        order: impl Order<G>,
    ) -> Option<Report> {
        let mut report = None;
        G::lend(
            self.world,
            body,
            mail,
            #[inline(always)]
            |context| {
                report = Some(order.give(call, context));
            },
        );
        report
    }

    /// Out of line, so that a frame's loop stays small.
    #[inline(never)]
    fn run_observed<B: Member<G>>(
        &mut self,
        roster: &mut Roster<G>,
        (agent, body): (AgentId, G::Body),
        is_watched: bool,
        brain: &mut B,
        params: &B::Params,
        order: impl Order<G>,
    ) -> Option<Report> {
        let mut observer = self.observer.as_mut().filter(|_| is_watched);
        let mut relay = |event: Event<'_>| {
            roster.traces.record(agent, roster.now, event);
            if let Some(observer) = &mut observer {
                observer.event(agent, body, event);
            }
        };
        let mut report = None;
        G::lend(self.world, body, &mut roster.mail, |context| {
            report = Some(order.give(brain.with(params).observe(&mut relay), context));
        });
        report
    }
}

/// One of the methods of [`Call`], with its arguments. A closure could not be generic in the watch.
pub(super) trait Order<G: Game> {
    fn give<B: Member<G>>(
        self,
        call: Call<'_, B, impl Observation>,
        context: &mut G::Context<'_>,
    ) -> Report;
}

/// The order that a frame gives, as a type of its own so that its loop holds no other.
pub(super) struct Tick(pub Duration);

impl<G: Game> Order<G> for Tick {
    #[inline(always)]
    fn give<B: Member<G>>(
        self,
        mut call: Call<'_, B, impl Observation>,
        context: &mut G::Context<'_>,
    ) -> Report {
        call.tick(context, self.0)
    }
}

/// The orders that are given to one agent at a time.
pub(super) enum Request<'s, G: Game> {
    Start,
    Stop,
    Signal(G::Signal<'s>),
    /// With the state's place in the brain's tables.
    Force(usize),
}

impl<G: Game> Order<G> for Request<'_, G> {
    fn give<B: Member<G>>(
        self,
        mut call: Call<'_, B, impl Observation>,
        context: &mut G::Context<'_>,
    ) -> Report {
        match self {
            Self::Start => call.start(context),
            Self::Stop => call.stop(context),
            Self::Signal(signal) => call.signal(context, signal),
            Self::Force(index) => {
                let state = B::State::from_index(index).expect("the state is of this brain");
                call.force(context, state)
            }
        }
    }
}
