//! An arena under the debugger.

use std::time::Duration;

use braingraph::crowd::CrowdObserver;
use braingraph::devtools::Devtools;
use braingraph::observer::{Event, Observer};

use crate::arena::{ActorId, Arena, FRAME, Spectator, Who};
use crate::show::{DIRECTOR, show};

/// Answers the debugger, and plays one frame unless it has the game paused.
pub fn frame(arena: &mut Arena, devtools: &mut Devtools) {
    if devtools.frame(FRAME, |game| show(arena, game)) {
        arena.step(devtools);
    }
}

impl Spectator for Devtools {
    const HEARS_THOUGHTS: bool = false;

    /// The actors' thoughts go to the crowd's observer, so these are the director's.
    fn thought(&mut self, _: Duration, _: Who, event: Event<'_>) {
        self.observer(DIRECTOR).event(event);
    }

    fn crowd_observer(&mut self) -> Option<&mut dyn CrowdObserver<ActorId>> {
        Some(self)
    }
}
