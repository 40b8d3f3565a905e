//! The guard's game, which writes down each command that starts or is cancelled.

use braingraph::{Answer, Execute, Status};

pub type Entity = u32;
pub type Vec2 = (i8, i8);

#[derive(Debug, Clone)]
pub enum Signal {
    Died,
    Hit { by: Entity },
    Noise { at: Vec2 },
}

#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Act {
    LookAbout,
    Shout,
    WindUp,
    Roar,
}

#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Cmd {
    FindPath { to: Vec2 },
    FindCover { from: Vec2 },
    MoveTo(Vec2),
    Play(Act),
    Follow(Entity),
    Strafe,
    Shoot(Entity),
    Grenade(Vec2),
}

pub trait Pawn {
    fn stunned(&self) -> bool;
    fn visible_enemy(&self) -> Option<Entity>;
    fn route(&self) -> &[Vec2];
    fn pos(&self) -> Vec2;
    fn seen_at(&self, foe: Entity) -> Option<Vec2>;
    fn health(&self) -> f32;
    fn can_hit(&self, foe: Entity, range: f32) -> bool;
    fn call_help(&mut self, foe: Entity);
    fn telegraph(&mut self, at: Option<Vec2>);
}

/// Queries are answered at once, `Follow` and `Strafe` never end, and the rest take one tick.
#[derive(Default)]
pub struct Body {
    pub is_stunned: bool,
    pub is_hurt: bool,
    /// The enemy in sight, and its place.
    pub foe: Option<(Entity, Vec2)>,
    pub log: Vec<String>,
}

impl Pawn for Body {
    fn stunned(&self) -> bool {
        self.is_stunned
    }

    fn visible_enemy(&self) -> Option<Entity> {
        self.foe.map(|foe| foe.0)
    }

    fn route(&self) -> &[Vec2] {
        &[(1, 0), (2, 0)]
    }

    fn pos(&self) -> Vec2 {
        (0, 0)
    }

    fn seen_at(&self, foe: Entity) -> Option<Vec2> {
        self.foe.filter(|seen| seen.0 == foe).map(|seen| seen.1)
    }

    fn health(&self) -> f32 {
        if self.is_hurt { 0.25 } else { 1.0 }
    }

    fn can_hit(&self, foe: Entity, range: f32) -> bool {
        self.seen_at(foe).is_some_and(|at| f32::from(at.0) <= range)
    }

    fn call_help(&mut self, foe: Entity) {
        self.log.push(format!("help:{foe}"));
    }

    fn telegraph(&mut self, at: Option<Vec2>) {
        self.log.push(format!("mark:{at:?}"));
    }
}

impl Execute<Cmd> for Body {
    fn start(&mut self, command: &Cmd) -> Status {
        self.log.push(format!("{command:?}"));
        match command {
            Cmd::FindPath { .. } | Cmd::FindCover { .. } => Status::Done,
            _ => Status::Running,
        }
    }

    fn poll(&mut self, command: &Cmd) -> Status {
        match command {
            Cmd::Follow(_) | Cmd::Strafe => Status::Running,
            _ => Status::Done,
        }
    }

    fn cancel(&mut self, command: &Cmd) {
        self.log.push(format!("cancel:{command:?}"));
    }
}

impl Answer<Cmd, Vec2> for Body {
    fn answer(&mut self, command: &Cmd) -> Option<Vec2> {
        match *command {
            Cmd::FindPath { to } => Some(to),
            Cmd::FindCover { from } => Some((-from.0, -from.1)),
            _ => None,
        }
    }
}
