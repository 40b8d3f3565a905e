//! A brain with many kinds of field. The fixtures are saves of it: do not edit it.

use std::time::Duration;

use braingraph::prelude::*;
use serde::{Deserialize, Serialize};

use crate::game::{Game, Move};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub enum Mood {
    #[default]
    Calm,
    Wary(u8),
    Angry {
        at: String,
    },
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Post {
    pub x: f32,
    pub floor: Option<i16>,
}

brain! {
    #[brain(serde)]
    pub Keeper(c: &mut Game);
    commands Move;
    blackboard bb { key: Option<u32> = Some(3), rival: Option<u8>, nap: Duration = 2s, moods: Vec<Mood>, post: Post }
    state Watch {
        after 100ms => { c.say("yawn"); }
        sequence { run Move::Throw { range: 9 } else {} c.say("thrown"); }
    }
}

/// A keeper in mid-command, with no field at its initial value but `rival`.
pub fn on_duty() -> (Keeper, Game) {
    let (mut keeper, mut game) = (Keeper::new(), Game::default());
    *keeper.blackboard_mut() = KeeperBlackboard {
        key: Some(7),
        rival: None,
        nap: Duration::from_millis(1250),
        moods: vec![Mood::Calm, Mood::Wary(2), Mood::Angry { at: "$you".into() }],
        post: Post {
            x: 0.1,
            floor: Some(-2),
        },
    };
    for _ in 0..3 {
        game.tick(&mut keeper);
    }
    (keeper, game)
}
