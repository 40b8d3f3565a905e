use std::time::Duration;

use braingraph::crowd::CrowdObserver;
use braingraph::observer::Event;

use super::ActorId;
use crate::game::{Kind, News};

/// Whose brain or body an event is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Who {
    /// The brain without a body.
    Director,
    /// The hero or an enemy.
    Actor(ActorId, Kind),
}

/// Hears of all that happens in an arena, in order. `()` is the spectator that ignores it all.
pub trait Spectator {
    /// Whether it wants the actors' thoughts. If not, their brains run unobserved, which is faster.
    const HEARS_THOUGHTS: bool = true;

    /// A brain's observer heard `event`.
    fn thought(&mut self, _time: Duration, _who: Who, _event: Event<'_>) {}

    /// An observer of the crowd, which is told each agent's id and can pick whom to hear.
    fn crowd_observer(&mut self) -> Option<&mut dyn CrowdObserver<ActorId>> {
        None
    }

    /// Something happened to a body. If it is a signal, the brain hears it next.
    fn news(&mut self, _time: Duration, _who: Who, _news: News) {}
}

impl Spectator for () {
    const HEARS_THOUGHTS: bool = false;
}
