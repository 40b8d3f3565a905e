//! A guard and its elite, which must compile without a warning.

use std::time::Duration;

use braingraph::prelude::*;

use super::game::{Act, Cmd, Entity, Pawn, Signal, Vec2};

routine! {
    /// Asks for a path to `to`, and follows it. Fails once `patience` has passed.
    #[brain(serde)]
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
    #[brain(serde)]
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
            when c.can_hit(foe, p.range) => Grenade;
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

    /// When it is hurt, it roars and stays in the fight.
    pub variant Elite {
        replace committed state Hurt { cooldown 12s; sequence { run Cmd::Play(Act::Roar); } done => Chase; }
    }
}
