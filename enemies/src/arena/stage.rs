use std::time::Duration;

use braingraph::{Execute, Status};

use super::{ActorId, Board, Door, Spawn, World};
use crate::game::{Actor, Signal};

/// How long a door takes to open.
const OPENING: Duration = Duration::from_millis(500);
/// A hero this near to a door blocks it, so that no enemy appears on top of the player.
const DOORWAY: f32 = 8.0;
/// The space between the members of a wave.
const SPACING: f32 = 2.0;

/// The director's view of the world, made anew for each call.
#[derive(Debug)]
pub struct Stage<'a> {
    /// How things stood as the call began.
    pub board: Board,
    world: &'a mut World,
}

impl<'a> Stage<'a> {
    /// The view of `world`.
    pub fn new(world: &'a mut World) -> Self {
        Self {
            board: Board::of(world),
            world,
        }
    }

    /// Sends `signal` to every living enemy.
    pub fn tell_enemies(&mut self, signal: Signal) {
        for id in self.world.ids() {
            if self.world[ActorId::HERO].opposes(&self.world[id]) {
                self.world[id].tell(signal);
            }
        }
    }

    /// Fills the hero's health.
    pub fn heal_hero(&mut self) {
        self.world[ActorId::HERO].body.heal();
    }

    fn is_blocked(&self, door: Door) -> bool {
        (door.inside(0.0, &self.world.terrain) - self.board.hero_at.x).abs() < DOORWAY
    }

    fn let_in(&mut self, Spawn { wave, door }: Spawn) {
        let mut depth = 0.0;
        for &kind in wave.members() {
            depth += SPACING;
            let mut actor = Actor::new(kind, door.inside(depth, &self.world.terrain));
            actor.motion.face(self.board.hero_at.x);
            self.world.spawn(actor);
        }
    }
}

/// A spawn fails if the hero is in the doorway at any time while the door opens.
impl Execute<Spawn> for Stage<'_> {
    fn start(&mut self, spawn: &Spawn) -> Status {
        self.world.door_opens_at = Some(self.world.time() + OPENING);
        self.poll(spawn)
    }

    fn poll(&mut self, spawn: &Spawn) -> Status {
        let status = match self.world.door_opens_at {
            None => Status::Failed,
            Some(_) if self.is_blocked(spawn.door) => Status::Failed,
            Some(time) if self.world.time() < time => return Status::Running,
            Some(_) => {
                self.let_in(*spawn);
                Status::Done
            }
        };
        self.world.door_opens_at = None;
        status
    }

    fn cancel(&mut self, _: &Spawn) {
        self.world.door_opens_at = None;
    }
}
