//! The rules of the game. Nothing here knows of brains, or of how actors are stored.

mod ability;
mod actor;
mod actor_id;
mod blow;
mod body;
mod cast;
mod casting;
mod effects;
mod kind;
mod motion;
mod news;
mod order;
mod rng;
mod senses;
mod signal;
mod terrain;
mod tokens;
mod vec2;

pub use ability::{Ability, Action, Group, Spec};
pub use actor::{Actor, Pose};
pub use actor_id::ActorId;
pub use blow::{Blow, Impact};
pub use body::{Body, Stance};
pub use cast::{Cast, Timing};
pub use casting::{Casting, Outcome};
pub use effects::{Effect, Effects};
pub use kind::Kind;
pub use motion::{Facing, Legs, Motion};
pub use news::News;
pub use order::Order;
pub use rng::Rng;
pub use senses::{Senses, Zone};
pub use signal::Signal;
pub use terrain::{Terrain, Wall};
pub use tokens::{Token, Tokens};
pub use vec2::Vec2;
