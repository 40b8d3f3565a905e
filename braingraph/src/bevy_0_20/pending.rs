//! Writing transitions down as they happen, and triggering them in that order.

use alloc::vec::Vec;
use core::mem::take;
use std::sync::Mutex;

use bevy_app::{App, Last};
use bevy_ecs::event::EventKey;
use bevy_ecs::prelude::*;

use super::{BevyBrain, StatePath, Transition, TransitionCause, lock};
use crate::observer::{Event, EventKind};

/// The transitions that have not been triggered yet.
///
/// They share one list, and not each call's commands, because Bevy may apply another system's signal
/// or despawn ahead of the commands of a tick that came before it.
#[derive(Resource)]
pub(super) struct PendingTransitions<B: BevyBrain> {
    /// Whether anything observes [`Transition<B>`]. If not, brains run their unobserved code.
    pub has_observers: bool,
    key: EventKey,
    pub waiting: Mutex<Vec<Transition<B>>>,
}

pub(super) fn build<B: BevyBrain>(app: &mut App) {
    let key = app.world_mut().register_event_key::<Transition<B>>();
    app.insert_resource(PendingTransitions::<B> {
        has_observers: false,
        key,
        waiting: Mutex::default(),
    });
    // A new observer must hear of the very next call. That the last one has gone can wait.
    app.add_observer(|_: On<Add<Observer>>, mut commands: Commands| {
        commands.queue(look_for_observers::<B>);
    });
    let look_again = |mut commands: Commands| commands.queue(look_for_observers::<B>);
    app.add_systems(
        Last,
        look_again.run_if(|pending: Res<PendingTransitions<B>>| pending.has_observers),
    );
    look_for_observers::<B>(app.world_mut());
}

fn look_for_observers<B: BevyBrain>(world: &mut World) {
    let observers =
        (world.observers()).try_get_observers(world.resource::<PendingTransitions<B>>().key);
    world.resource_mut::<PendingTransitions<B>>().has_observers = observers
        .is_some_and(|it| !it.global_observers().is_empty() || !it.entity_observers().is_empty());
}

impl<B: BevyBrain> PendingTransitions<B> {
    #[inline]
    pub fn has_any(&self) -> bool {
        self.has_observers && !lock(&self.waiting).is_empty()
    }

    /// Triggers all that wait. Nothing here may flush the world: what an observer commands can lead to
    /// further transitions, which must not overtake the rest of these.
    pub fn announce(world: &mut World) {
        let transitions = take(&mut *lock(&world.resource::<Self>().waiting));
        for transition in transitions {
            world.trigger(transition);
        }
    }
}

/// Turns the events of one call into transitions.
pub(super) struct TransitionCollector<'a, B: BevyBrain> {
    entity: Entity,
    /// Hears of every event too.
    next: Option<&'a mut dyn crate::Observer>,
    written: Vec<Transition<B>>,
}

impl<B: BevyBrain> crate::Observer for TransitionCollector<'_, B> {
    fn event(&mut self, event: Event<'_>) {
        self.hear(&event);
        if let Some(next) = &mut self.next {
            next.event(event);
        }
    }

    #[inline]
    fn wants_only_transitions(&self) -> bool {
        (self.next.as_ref()).is_none_or(|next| next.wants_only_transitions())
    }
}

impl<'a, B: BevyBrain> TransitionCollector<'a, B> {
    #[inline]
    pub fn new(entity: Entity, next: Option<&'a mut dyn crate::Observer>) -> Self {
        Self {
            entity,
            next,
            written: Vec::new(),
        }
    }

    fn hear(&mut self, event: &Event<'_>) {
        let scope = event.scope;
        match event.kind {
            EventKind::Transition { cause, .. } => self.begin(TransitionCause::of(cause)),
            EventKind::Entered(state) if state.parent.is_some() => {
                // An entry that nothing has led up to can only be the mending of a save.
                let transition = self.latest_or(TransitionCause::Repair);
                transition.add_entry(StatePath::new(scope, state));
            }
            EventKind::Entered(_) if scope.host.is_none() => self.begin(TransitionCause::Start),
            EventKind::Exited(state) if state.parent.is_some() => {
                // A stop has no event of its own, and may come after the mending.
                if let Some(TransitionCause::Repair) = self.written.last().map(|it| it.cause) {
                    self.begin(TransitionCause::Stop);
                }
                let transition = self.latest_or(TransitionCause::Stop);
                transition.add_exit(StatePath::new(scope, state));
            }
            _ => {}
        }
    }

    fn begin(&mut self, cause: TransitionCause) {
        self.written.push(Transition::new(self.entity, cause));
    }

    fn latest_or(&mut self, cause: TransitionCause) -> &mut Transition<B> {
        if self.written.is_empty() {
            self.begin(cause);
        }
        self.written.last_mut().expect("one has begun")
    }

    #[inline(always)]
    pub fn move_to(&mut self, pending: &PendingTransitions<B>) {
        if !self.written.is_empty() {
            lock(&pending.waiting).append(&mut self.written);
        }
    }
}
