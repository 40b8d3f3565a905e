//! The encounter as the debugger plays it: with a grunt from the start, and then the squad.

use crate::arena::Arena;
use crate::game::{Actor, Kind};
use crate::scenario::Scenario;

/// Where the first grunt stands: well out of the hero's sight.
const POST: f32 = 12.0;
/// The hero and that grunt.
const FIRST_ACTORS: usize = 2;
/// At the west end, which the hero comes to last.
const SQUAD: [(Kind, f32); 4] = [
    (Kind::Guard, 2.0),
    (Kind::Guard, 1.0),
    (Kind::Elite, 0.5),
    (Kind::Villager, 1.5),
];

/// A round, before its first frame.
pub fn set_up(seed: u64) -> Arena {
    let mut arena = Scenario::Encounter.set_up(seed);
    arena.spawn(Actor::new(Kind::Grunt, POST));
    arena
}

/// Lets the squad in once, behind the director's first wave. Call it after each frame.
pub fn admit_squad(arena: &mut Arena) {
    let world = &arena.world;
    let wave_is_in = world.ids().count() > FIRST_ACTORS;
    if wave_is_in && !world.actors().any(|actor| actor.kind == Kind::Guard) {
        for (kind, x) in SQUAD {
            arena.spawn(Actor::new(kind, x));
        }
    }
}
