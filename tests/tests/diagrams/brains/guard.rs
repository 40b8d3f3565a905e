//! A whole enemy, with arguments, cooldowns, routines and a variant.

use std::time::Duration;

use braingraph::prelude::*;

type Vec2 = (f32, f32);
type Entity = u32;

pub trait Pawn {
    fn stunned(&self) -> bool;
    fn health(&self) -> f32;
    fn pos(&self) -> Vec2;
    fn route(&self) -> &[Vec2];
    fn visible_enemy(&self) -> Option<Entity>;
    fn seen_at(&self, foe: Entity) -> Option<Vec2>;
    fn can_hit(&self, foe: Entity, range: f32) -> bool;
    fn call_help(&mut self, foe: Entity);
    fn telegraph(&mut self, at: Option<Vec2>);
}

#[derive(Debug, Clone)]
pub enum Signal {
    Hit { by: Entity },
    Noise { at: Vec2 },
    Died,
}

#[derive(Debug, Clone)]
pub enum Act {
    LookAbout,
    Shout,
    WindUp,
    Roar,
}

#[derive(Debug, Clone)]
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

routine! {
    /// Finds a way and walks it. Any brain whose context fits can call it.
    pub GoTo<C: Pawn>(c: &mut C, to: Vec2, patience: Duration);
    commands Cmd;
    sequence {
        timeout patience {
            let via: Vec2 = run Cmd::FindPath { to };
            run Cmd::MoveTo(via);
        }
    }
}

brain! {
    pub Guard<C: Pawn>(c: &mut C);
    signals Signal;
    commands Cmd;
    params p { range: f32 = 7.0, forget: Duration = 3s, patience: Duration = 8s }

    gate !c.stunned();
    initial Calm;
    on Signal::Died => Dead;

    routine LookAbout(times: u32) { repeat times { run Cmd::Play(Act::LookAbout) else {} } }

    state Calm {
        initial Patrol;
        on Signal::Hit { by } => Combat(by).Alarm;
        on Signal::Noise { at } => Investigate(at);
        when let Some(foe) = c.visible_enemy() for 600ms => Combat(foe).Alarm;

        state Patrol {
            sequence { loop { for stop: Vec2 in c.route() { call GoTo(stop, p.patience) else {} call LookAbout(1); } } }
        }
        state Investigate(at: Vec2) {
            sequence { call GoTo(at, p.patience); call LookAbout(2); }
            done => Patrol;
        }
    }
    state Combat(foe: Entity) {
        let mut last_seen: Vec2 = c.pos();
        initial Chase;
        tick { if let Some(at) = c.seen_at(foe) { last_seen = at; } }
        when c.seen_at(foe).is_none() for p.forget => Investigate(last_seen);
        when c.health() < 0.5 && !in Alarm && !in Grenade => Hurt;

        state Alarm { sequence { run Cmd::Play(Act::Shout); c.call_help(foe); } done => Chase; }
        state Chase {
            sequence { loop { run Cmd::Follow(foe) else {} } }
            when c.can_hit(foe, p.range) => Grenade;    // passed over while it cools
            when c.can_hit(foe, p.range) => Burst;
        }
        state Burst {
            cooldown 2s;
            sequence { race { run Cmd::Strafe; run Cmd::Shoot(foe); } wait 300ms; }
            done => Chase;
        }
        state Grenade {
            cooldown 9s;
            sequence {
                c.telegraph(Some(last_seen));
                defer { c.telegraph(None); }
                run Cmd::Play(Act::WindUp);
                run Cmd::Grenade(last_seen);
            }
            done => Chase;
        }
        committed state Hurt {
            cooldown 12s;
            sequence {
                let cover: Vec2 = run Cmd::FindCover { from: last_seen };
                call GoTo(cover, 4s);
                wait 2s;
            }
            done => Chase;
        }
    }
    final state Dead;

    /// Roars where a guard hides.
    pub variant Elite {
        replace committed state Hurt { cooldown 12s; sequence { run Cmd::Play(Act::Roar); } done => Chase; }
    }
}
