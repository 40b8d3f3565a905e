//! All that a brain is run with: the crowd's parts that its kinds share, the world, and an observer.

use super::any_brain::AnyBrain;
use super::copies::Copies;
use super::game::{Agent, Game, Member};
use super::mail::Mailbox;
use super::observer::{CrowdObserver, LastLook};
use super::report::CrowdReport;
use super::trace::Traces;
use crate::Report;
use crate::observer::{Event, Observer};
use crate::pace::pieces::Subject;
use crate::schedule::Schedule;

/// One agent's brain and body. Those of a kind lie side by side.
#[derive(Clone)]
pub(crate) struct Entry<B, Body> {
    pub brain: B,
    pub body: Body,
}

/// All of a crowd but its kinds.
pub(crate) struct Shared<G: Game> {
    pub schedule: Schedule,
    pub mail: Mailbox<G::Signal<'static>>,
    pub traces: Traces,
    pub copies: Copies,
}

impl<G: Game> Shared<G> {
    #[inline]
    pub fn view<'a>(
        &'a self,
        slot: u32,
        kind: &'a str,
        entry: &'a Entry<impl AnyBrain, G::Body>,
    ) -> Agent<'a, G> {
        let records = &self.schedule.records;
        Agent {
            slot,
            body: entry.body,
            tier: records[slot].tier,
            kind,
            brain: &entry.brain,
            tables: (records, &self.traces, &self.copies),
        }
    }
}

impl<G: Game> Clone for Shared<G> {
    fn clone(&self) -> Self {
        Self {
            schedule: self.schedule.clone(),
            mail: self.mail.clone(),
            traces: self.traces.clone(),
            copies: self.copies.clone(),
        }
    }
}

/// Passes one agent's events on to its trace, and to the crowd's observer if that watches it.
struct Relay<F> {
    hear: F,
    is_watched: bool,
}

impl<F: FnMut(Event<'_>)> Observer for Relay<F> {
    fn event(&mut self, event: Event<'_>) {
        (self.hear)(event);
    }

    fn wants_only_transitions(&self) -> bool {
        !self.is_watched
    }
}

pub(crate) struct Stage<'a, 'w, G: Game> {
    pub shared: &'a mut Shared<G>,
    pub world: &'a mut G::World<'w>,
    pub observer: Option<&'a mut dyn CrowdObserver<G::Body>>,
    /// What has come of the call so far.
    pub report: CrowdReport,
}

impl<G: Game> Stage<'_, '_, G> {
    /// Whether anyone may listen to any agent.
    #[inline]
    pub fn is_observed(&self) -> bool {
        self.observer.is_some() || self.shared.traces.is_on()
    }

    /// The same, for one agent.
    #[inline]
    pub fn is_heard(&self, slot: u32) -> bool {
        self.shared.traces.is_on() || self.is_watched(slot)
    }

    #[inline]
    fn is_watched(&self, slot: u32) -> bool {
        let watches =
            |it: &&mut dyn CrowdObserver<_>| it.watches(self.shared.schedule.records.id(slot));
        self.observer.as_ref().is_some_and(watches)
    }

    /// Shows the observer an agent whose brain is about to end.
    pub fn give_last_look(&mut self, slot: u32, kind: &str, brain: &dyn AnyBrain) {
        let is_watched = self.is_watched(slot);
        if let Some(observer) = self.observer.as_mut().filter(|_| is_watched) {
            let records = &self.shared.schedule.records;
            let tier = records[slot].tier;
            observer.last_look(records.id(slot), LastLook { kind, brain, tier });
        }
    }

    /// Makes a call on the brain of the agent in `slot`. `None` if its body is gone.
    #[inline(always)]
    pub fn run<B: Member<G>>(
        &mut self,
        slot: u32,
        Entry { brain, body }: &mut Entry<B, G::Body>,
        params: &B::Params,
        call: impl FnOnce(Subject<'_, '_, B>, &mut G::Context<'_>) -> Report,
    ) -> Option<Report> {
        let (mut relay, mut observer, mut report) = (None, None, None);
        if self.is_observed() && self.is_heard(slot) {
            let (is_watched, body) = (self.is_watched(slot), *body);
            let mut watcher = self.observer.as_mut().filter(|_| is_watched);
            let (records, traces) = (&self.shared.schedule.records, &mut self.shared.traces);
            let (id, now) = (records.id(slot), records.now);
            if let Some(watcher) = &mut watcher {
                watcher.begin_call(id);
            }
            let hear = move |event: Event<'_>| {
                traces.record(id, now, event);
                if let Some(watcher) = &mut watcher {
                    watcher.event(id, body, event);
                }
            };
            observer = Some(relay.insert(Relay { hear, is_watched }) as &mut dyn Observer);
        }
        let subject = Subject {
            brain,
            params,
            observer,
        };
        G::lend(
            self.world,
            *body,
            &mut self.shared.mail,
            #[inline(always)]
            |context| report = Some(call(subject, context)),
        );
        if report.is_some_and(|it| it.overrun) {
            self.report.overruns += 1;
        }
        report
    }
}
