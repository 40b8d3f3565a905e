use std::time::Duration;

use braingraph::prelude::*;

use crate::capabilities::Soldier;
use crate::game::{Ability, ActorId, Order, Outcome, Pose, Signal, Token, Vec2};

brain! {
    /// Walks its route, looks into noises, and fights as one of a squad.
    #[brain(serde)]
    pub Guard<C: Soldier>(c: &mut C);

    signals Signal;
    commands Order;
    params p {
        /// How long it must see a foe before it raises the alarm.
        reaction: Duration = 300ms,
        /// How long it fights a foe that it cannot see.
        forget: Duration = 3s,
        /// It takes cover with less than this share of its health.
        nerve: f32 = 0.5,
    }

    gate c.is_controllable();
    initial Calm;
    on Signal::Died => Dead;

    routine Visit(place: Vec2) {
        run Order::WalkTo(place) else {}
        wait 2s;
    }
    /// The token goes back however the attack ends.
    routine Attack(ability: Ability, at: Vec2) {
        let token: Token = c.take_token()?;
        defer { c.return_token(token); }
        run Order::Attack(ability, at);
    }

    state Calm {
        initial Patrol;
        on Signal::HelpWanted { foe, at } => Combat(foe, at).Chase;
        on Signal::Noise { at } | Signal::PlayerSpotted { at } => Search(at);
        when let Some((foe, at)) = c.visible_foe() for p.reaction => Combat(foe, at);

        state Patrol {
            sequence {
                loop { for stop: Vec2 in c.route() { call Visit(stop); } }
            }
        }
        state Search(at: Vec2) {
            sequence { call Visit(at); }
            done => Patrol;
        }
    }
    state Combat(foe: ActorId, mut last_seen: Vec2) {
        initial Alarm;
        tick { if let Some(at) = c.seen_at(foe) { last_seen = at; } }
        // So that a guard does not keep its token while it reels.
        on Signal::AbilityEnded { outcome: Outcome::Interrupted, .. } => Chase;
        when c.seen_at(foe).is_none() for p.forget => Search(last_seen);
        when c.health() < p.nerve && !in Alarm => Hurt;

        state Alarm { sequence { c.call_help(foe, last_seen); wait 400ms; } done => Chase; }
        state Chase {
            tick { c.approach(last_seen); }
            exit { c.stand_still(); }
            when c.token_is_free() && c.can_hit(foe, Ability::Hurl) => Throw;
            when c.token_is_free() && c.can_hit(foe, Ability::Slash) => Strike;
        }
        state Throw {
            cooldown 8s;
            sequence { call Attack(Ability::Hurl, last_seen); }
            done => Chase;
        }
        state Strike {
            cooldown 1s;
            sequence { call Attack(Ability::Slash, last_seen); }
            done => Chase;
        }
        committed state Hurt {
            cooldown 15s;
            sequence {
                let cover: Vec2 = run Order::FindCover { from: last_seen };
                run Order::RunTo(cover);
                wait 2s;
            }
            done => Chase;
        }
    }
    final state Dead;

    /// Roars and charges where a guard would hide.
    pub variant Elite {
        replace committed state Hurt {
            cooldown 6s;
            enter { c.show(Pose::Roaring); }
            exit { c.show(Pose::Plain); }
            sequence { wait 600ms; call Attack(Ability::Charge, last_seen); }
            done => Chase;
        }
    }
}
