use std::time::Duration;

use braingraph::prelude::*;

use crate::arena::{Door, Spawn, Stage, Wave};
use crate::game::Signal;

brain! {
    /// Runs the encounter: wave after wave, and then the boss. It has no body.
    #[brain(serde)]
    pub Director(stage: &mut Stage<'_>);

    commands Spawn;
    params p {
        /// The rest between waves.
        lull: Duration = 2s,
        /// How long no enemy may see the hero before they are all told where to look.
        patience: Duration = 2s,
    }
    blackboard bb {
        /// The wave that is being summoned or fought.
        wave: Wave = Wave::Scouts,
        /// The door that it tries first.
        door: Door = Door::East,
    }

    initial Summon;
    when stage.board.hero_down => Defeat;

    state Summon {
        sequence { run Spawn { wave: bb.wave, door: bb.door }; }
        failed => Summon { bb.door = bb.door.opposite(); }
        done => Battle;
    }
    state Battle {
        when stage.board.enemies == 0 && bb.wave == Wave::Boss => Victory;
        when stage.board.enemies == 0 => Lull { bb.wave = bb.wave.next(); }
        when !stage.board.hero_seen for p.patience => {
            stage.tell_enemies(Signal::PlayerSpotted { at: stage.board.hero_at });
        }
    }
    state Lull {
        enter { stage.heal_hero(); }
        after p.lull => Summon;
    }
    final state Victory;
    final state Defeat;
}
