//! Every brain in the game. Read [`Grunt`] first.

mod ambusher;
mod boss;
mod director;
mod grunt;
mod hero;
mod hound;
mod perception;

pub use ambusher::{Ambusher, AmbusherParams, AmbusherState};
pub use boss::{Boss, BossBlackboard, BossParams, BossState};
pub use director::{Director, DirectorBlackboard, DirectorParams, DirectorState};
pub use grunt::{Grunt, GruntBlackboard, GruntParams, GruntState};
pub use hero::{Hero, HeroBlackboard, HeroParams, HeroState};
pub use hound::{Hound, HoundParams, HoundState};
pub use perception::{Perception, PerceptionParams, PerceptionState};
