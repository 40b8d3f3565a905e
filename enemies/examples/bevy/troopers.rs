//! The squad's adapter. Guards share tokens and call each other, so they tick one at a time.

use bevy_ecs::prelude::*;
use braingraph::bevy_0_20::AdapterMut;
use braingraph::{Answer, Execute, Status};
use enemies::capabilities::{Combatant, Mover, Sensor, Soldier, Vitals, Walker};
use enemies::game::{Ability, ActorId, Order, Pose, Signal, Terrain, Token, Tokens, Vec2};

use crate::adapter::{Dice, Physique, Puppet, Target};
use crate::rules::{Level, Sound};

/// How far a call for help carries.
const CALL_RANGE: f32 = 20.0;
/// How far short of its foe a guard stops.
const GAP: f32 = 1.4;
/// How far from a threat is far enough: out of earshot.
const SAFE_DISTANCE: f32 = 18.0;
/// How far a guard goes for cover.
const COVER_RANGE: f32 = 12.0;

/// What the squad's brains call an actor. They know of no `Entity`.
#[derive(Component, PartialEq, Eq, PartialOrd, Ord)]
pub struct Id(pub ActorId);

/// The attack tokens that all guards share.
#[derive(Resource, Default)]
pub struct AttackTokens(pub Tokens);

/// The context has a resource that brains change, and `Commands`.
pub struct Troopers;

impl AdapterMut for Troopers {
    type Data = (
        Entity,
        &'static Id,
        &'static mut Physique,
        &'static Target,
        &'static mut Dice,
    );
    type Param = (
        Res<'static, Level>,
        ResMut<'static, AttackTokens>,
        Commands<'static, 'static>,
    );
    type Context<'w, 's> = Trooper<'w>;
    type Signal = Signal;

    fn lend(
        (entity, id, mut physique, target, mut dice): (
            Entity,
            &Id,
            Mut<Physique>,
            &Target,
            Mut<Dice>,
        ),
        (level, tokens, commands): &mut (Res<Level>, ResMut<AttackTokens>, Commands),
        think: impl FnOnce(&mut Trooper<'_>),
    ) {
        let (me, dice) = (&mut physique.0, &mut dice.0);
        think(&mut Trooper {
            entity,
            id: id.0,
            puppet: Puppet { me, target, dice },
            terrain: &level.0,
            tokens: &mut tokens.0,
            commands: commands.reborrow(),
        });
    }
}

/// One guard or villager, for one call.
pub struct Trooper<'a> {
    entity: Entity,
    id: ActorId,
    puppet: Puppet<'a>,
    terrain: &'a Terrain,
    tokens: &'a mut Tokens,
    commands: Commands<'a, 'a>,
}

impl Trooper<'_> {
    fn position(&self) -> Vec2 {
        self.puppet.me.motion.position
    }

    fn safe_from(&self, threat: Vec2) -> f32 {
        threat.x + (self.position().x - threat.x).signum() * SAFE_DISTANCE
    }

    fn cover(&self, threat: Vec2) -> Option<Vec2> {
        let spot = self.terrain.cover(self.position(), threat)?;
        (self.position().distance(spot) <= COVER_RANGE).then_some(spot)
    }
}

impl Vitals for Trooper<'_> {
    fn is_controllable(&self) -> bool {
        self.puppet.is_controllable()
    }

    fn health(&self) -> f32 {
        self.puppet.health()
    }

    fn set_invulnerable(&mut self, invulnerable: bool) {
        self.puppet.set_invulnerable(invulnerable);
    }

    fn set_weak_point(&mut self, open: bool) {
        self.puppet.set_weak_point(open);
    }
}

impl Walker for Trooper<'_> {
    fn route(&self) -> [Vec2; 2] {
        let motion = &self.puppet.me.motion;
        let stop = |side: f32| motion.home + side * motion.legs.beat;
        [1.0, -1.0].map(|side| Vec2::on_floor(stop(side).clamp(0.0, self.terrain.width)))
    }

    fn visible_foe(&self) -> Option<(ActorId, Vec2)> {
        // The hero is the only foe that an enemy has.
        Some((ActorId::HERO, self.puppet.seen_target()?))
    }
}

impl Soldier for Trooper<'_> {
    fn seen_at(&self, foe: ActorId) -> Option<Vec2> {
        let (seen, at) = self.visible_foe()?;
        (seen == foe).then_some(at)
    }

    fn can_hit(&self, foe: ActorId, ability: Ability) -> bool {
        self.seen_at(foe).is_some() && self.puppet.can_use(ability)
    }

    fn approach(&mut self, place: Vec2) {
        if (place.x - self.position().x).abs() > GAP {
            self.puppet.move_to(place);
        } else {
            self.puppet.halt();
            self.puppet.me.motion.face(place.x);
        }
    }

    fn stand_still(&mut self) {
        self.puppet.halt();
    }

    fn show(&mut self, pose: Pose) {
        self.puppet.set_pose(pose);
    }

    fn call_help(&mut self, foe: ActorId, at: Vec2) {
        self.commands.trigger(Sound {
            signal: Signal::HelpWanted { foe, at },
            from: self.position(),
            range: CALL_RANGE,
            sender: Some(self.entity),
        });
    }

    fn token_is_free(&self) -> bool {
        self.tokens.has_free()
    }

    fn take_token(&mut self) -> Option<Token> {
        self.tokens.take(self.id)
    }

    fn return_token(&mut self, token: Token) {
        self.tokens.give_back(token, self.id);
    }
}

impl Execute<Order> for Trooper<'_> {
    fn start(&mut self, order: &Order) -> Status {
        let legs = self.puppet.me.motion.legs;
        let (x, speed) = match *order {
            Order::WalkTo(place) => (place.x, legs.walk),
            Order::RunTo(place) => (place.x, legs.run),
            Order::RunFrom(threat) => (self.safe_from(threat), legs.run),
            Order::Attack(ability, at) => {
                self.puppet.me.motion.face(at.x);
                return self.puppet.start(&ability);
            }
            Order::FindCover { .. } => return self.poll(order),
        };
        self.puppet.me.motion.head_for(x, speed);
        self.poll(order)
    }

    fn poll(&mut self, order: &Order) -> Status {
        let motion = &self.puppet.me.motion;
        let has_arrived = match *order {
            Order::WalkTo(place) | Order::RunTo(place) => motion.is_at(place.x),
            Order::RunFrom(threat) => {
                (motion.position.x - threat.x).abs() >= SAFE_DISTANCE
                    || motion.is_at(self.safe_from(threat))
            }
            Order::Attack(ability, _) => return self.puppet.poll(&ability),
            Order::FindCover { from } => {
                return self.cover(from).map_or(Status::Failed, |_| Status::Done);
            }
        };
        if has_arrived {
            self.puppet.halt();
            Status::Done
        } else if motion.has_errand() {
            Status::Running
        } else {
            Status::Failed
        }
    }

    fn cancel(&mut self, order: &Order) {
        match order {
            Order::WalkTo(_) | Order::RunTo(_) | Order::RunFrom(_) => self.puppet.halt(),
            Order::Attack(ability, _) => self.puppet.cancel(ability),
            Order::FindCover { .. } => {}
        }
    }
}

impl Answer<Order, Vec2> for Trooper<'_> {
    fn answer(&mut self, order: &Order) -> Option<Vec2> {
        match *order {
            Order::FindCover { from } => self.cover(from),
            _ => None,
        }
    }
}
