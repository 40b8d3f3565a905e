//! Ten minutes in which 200 enemies fight one hero, and nobody can die.

use std::fs::File;
use std::io;
use std::path::Path;
use std::time::Duration;

use braingraph::observer::{CommandAction, Event, EventKind};
use braingraph::recording::Recorder;
use enemies::arena::{ActorId, Arena, Spectator, Who, World};
use enemies::game::{Actor, Kind, Signal, Terrain};
use enemies::record::Recorded;

pub const AGENTS: u32 = 200;
pub const SECONDS: u32 = 600;
const FLOOR: f32 = 20.0;
const KINDS: [Kind; 5] = [
    Kind::Grunt,
    Kind::Grunt,
    Kind::Hound,
    Kind::Guard,
    Kind::Boss,
];

/// Shows how busy the fight is.
#[derive(Default)]
pub struct Counts {
    pub transitions: u32,
    pub commands: u32,
}

impl Spectator for Counts {
    fn thought(&mut self, _: Duration, _: Who, event: Event<'_>) {
        match event.kind {
            EventKind::Transition { .. } => self.transitions += 1,
            EventKind::Command {
                action: CommandAction::Started(_),
                ..
            } => self.commands += 1,
            _ => {}
        }
    }
}

pub fn record(path: &Path) -> io::Result<Counts> {
    let mut world = World::new(1, Terrain::open(FLOOR), FLOOR / 2.0);
    for kind in KINDS.into_iter().cycle().take(AGENTS as usize) {
        let x = world.rng.within(0.0..FLOOR);
        world.spawn(Actor::new(kind, x));
    }
    for id in world.ids() {
        world[id].body.invulnerable = true;
    }
    let mut arena = Arena::new(world);
    let recorder = Some(Recorder::stream(File::create(path)?));
    let mut game = Recorded {
        spectator: Counts::default(),
        recorder,
    };
    for frame in 0..SECONDS * 50 {
        // So that none stays out of it for long.
        if frame % 100 == 0 {
            let at = arena.world[ActorId::HERO].motion.position;
            for id in arena.world.ids().skip(1) {
                arena.world[id].tell(Signal::PlayerSpotted { at });
            }
        }
        game.step(&mut arena);
    }
    game.finish(&mut arena).map(|()| game.spectator)
}
