//! Every brain in the game, and the routine that two of them share. Read [`Grunt`] first.

mod ambusher;
mod boss;
mod director;
mod face_and_use;
mod grunt;
mod guard;
mod hero;
mod hound;
mod perception;
mod villager;

pub use ambusher::{Ambusher, AmbusherParams, AmbusherState};
pub use boss::{Boss, BossBlackboard, BossParams, BossState};
pub use director::{Director, DirectorBlackboard, DirectorParams, DirectorState};
pub use face_and_use::FaceAndUse;
pub use grunt::{Grunt, GruntBlackboard, GruntParams, GruntState};
pub use guard::{Elite, EliteParams, EliteState, Guard, GuardParams, GuardState};
pub use hero::{Hero, HeroBlackboard, HeroParams, HeroState};
pub use hound::{Hound, HoundParams, HoundState};
pub use perception::{Perception, PerceptionParams, PerceptionState};
pub use villager::{Villager, VillagerBlackboard, VillagerParams, VillagerState};

/// The tables of every brain. A brain that is listed here gets a snapshot, a page and a drawing.
pub const GRAPHS: [&braingraph::graph::Graph; 10] = [
    Grunt::GRAPH,
    Perception::GRAPH,
    Ambusher::GRAPH,
    Hound::GRAPH,
    Boss::GRAPH,
    Director::GRAPH,
    Hero::GRAPH,
    Guard::GRAPH,
    Elite::GRAPH,
    Villager::GRAPH,
];
