//! A brain with branches, routines, arguments, cooldowns and a `best` rule. The page's test plays it too.

use std::time::Duration;

use braingraph::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Debug, Default)]
pub struct Yard {
    pub near: bool,
    pub foe: Option<u32>,
    pub hunger: f32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Cmd {
    Knock,
    Shout,
}

/// No command ends by itself.
impl Execute<Cmd> for Yard {
    fn start(&mut self, _: &Cmd) -> Status {
        Status::Running
    }

    fn poll(&mut self, _: &Cmd) -> Status {
        Status::Running
    }

    fn cancel(&mut self, _: &Cmd) {}
}

routine! {
    #[brain(serde)]
    pub Knock(c: &mut Yard, patience: Duration);
    commands Cmd;
    sequence { let mut knocks: u32 = 1; timeout patience { run Cmd::Knock; } }
}

brain! {
    #[brain(serde)]
    #[allow(unreachable_state, dead_end)]
    pub Warden(c: &mut Yard);
    commands Cmd;
    random 0;

    routine Listen(turns: u32) { let mut knocks: u32 = turns; wait until c.near; }

    initial Calm;
    state Calm {
        when let Some(foe) = c.foe && !c.near => Combat(foe);
        best margin 0.25 { c.hunger if c.near => Eat;  0.5 => Work; }
        state Eat { cooldown 2s; }
        state Work;
    }
    state Combat(foe: u32, mut range: f32 = 1.5) {
        let mut hits: u32 = 0;
        initial Chase;
        state Chase {
            when c.near => Lunge;
            when ready Lunge && in Chase && hits > 8 => Calm;
        }
        state Lunge { cooldown 4s; after 250ms => Chase; }
    }
    state Search {
        sequence {
            let rooms: u32 = 3;
            race {
                call Knock(2s);
                call Listen(rooms);
                { wait 1s; run Cmd::Shout; }
            } else {}
        }
    }
    state Brawl {
        sequence {
            loop {
                best { 3 if !c.near cooldown 5s => {}  2 if c.near => {}  1 => {} }
                wait 1s;
            }
        }
    }
}
