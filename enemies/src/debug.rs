//! An arena under the debugger.

use std::time::Duration;

use braingraph::crowd::CrowdObserver;
use braingraph::devtools::Devtools;
use braingraph::observer::{Event, Observer};

use crate::arena::{ActorId, Arena, FRAME, Spectator, Who};
use crate::params::ParamsDir;
use crate::show::{DIRECTOR, show};

/// Answers the debugger, and plays one frame unless it has the game paused.
pub fn frame(arena: &mut Arena, devtools: &mut Devtools) {
    frame_with_files(arena, devtools, &ParamsDir::default());
}

/// The same, and lets the debugger save params to the files of this directory.
pub fn frame_with_files(arena: &mut Arena, devtools: &mut Devtools, files: &ParamsDir) {
    let plays = devtools.frame(FRAME, |game| {
        show(arena, game);
        for (kind, path) in files.paths() {
            game.params_file(kind, path);
        }
    });
    if plays {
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
