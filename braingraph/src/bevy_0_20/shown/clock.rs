//! Pausing and stepping the whole game, through its virtual time.

use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, Virtual};

use super::listeners::Debugger;
use crate::bevy_0_20::lock;

/// What the debugger does to this frame's time.
#[derive(Resource, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Clock {
    #[default]
    Free,
    Still,
    Stepping,
}

impl Clock {
    pub fn of(plays: bool, is_paused: bool) -> Self {
        match (plays, is_paused) {
            (false, _) => Self::Still,
            (true, true) => Self::Stepping,
            (true, false) => Self::Free,
        }
    }

    /// Pauses virtual time just while Bevy updates it, so that the game's own pause stays its own.
    pub fn hold(self, world: &mut World) {
        let mut time = world.resource_mut::<Time<Virtual>>();
        let clock = if time.is_paused() { Self::Free } else { self };
        if clock != Self::Free {
            time.pause();
        }
        *world.resource_mut::<Self>() = clock;
    }
}

pub(super) fn release(
    clock: Res<Clock>,
    debugger: Res<Debugger>,
    fixed: Res<Time<Fixed>>,
    mut game_time: ResMut<Time<Virtual>>,
    mut time: ResMut<Time>,
) {
    if *clock != Clock::Free {
        game_time.unpause();
    }
    if *clock == Clock::Stepping {
        // A frame of this length has exactly one fixed step, so every schedule's brains tick once.
        game_time.advance_by(fixed.timestep());
        *time = game_time.as_generic();
    }
    if *clock != Clock::Still {
        (lock(&debugger.devtools).watcher()).begin_frame(game_time.delta());
    }
}
