//! The arena's adapter for guards and villagers.

use braingraph::{Answer, Execute, Status};

use super::{ActorId, Pawn};
use crate::capabilities::{Mover, Sensor, Soldier, Walker};
use crate::game::{Ability, News, Order, Pose, Signal, Token, Vec2};

/// How far a call for help carries. Walls do not stop it.
const CALL_RANGE: f32 = 20.0;
/// How far short of its foe a guard stops.
const GAP: f32 = 1.4;
/// How far from a threat is far enough: out of earshot.
const SAFE_DISTANCE: f32 = 18.0;
/// How far a guard goes for cover.
const COVER_RANGE: f32 = 12.0;

impl Pawn<'_> {
    fn position(&self) -> Vec2 {
        self.me().motion.position
    }

    fn safe_from(&self, threat: Vec2) -> f32 {
        let away = (self.position().x - threat.x).signum();
        threat.x + away * SAFE_DISTANCE
    }

    fn is_safe_from(&self, threat: Vec2) -> bool {
        (self.position().x - threat.x).abs() >= SAFE_DISTANCE
            || self.me().motion.is_at(self.safe_from(threat))
    }

    fn cover(&self, threat: Vec2) -> Option<Vec2> {
        let spot = self.world.terrain.cover(self.position(), threat)?;
        (self.position().distance(spot) <= COVER_RANGE).then_some(spot)
    }
}

impl Walker for Pawn<'_> {
    fn route(&self) -> [Vec2; 2] {
        let motion = &self.me().motion;
        let stop = |side: f32| motion.home + side * motion.legs.beat;
        [1.0, -1.0].map(|side| Vec2::on_floor(stop(side).clamp(0.0, self.world.terrain.width)))
    }

    fn visible_foe(&self) -> Option<(ActorId, Vec2)> {
        // The hero is the only foe that an enemy has.
        Some((ActorId::HERO, self.seen_target()?))
    }
}

impl Soldier for Pawn<'_> {
    fn seen_at(&self, foe: ActorId) -> Option<Vec2> {
        let (seen, at) = self.visible_foe()?;
        (seen == foe).then_some(at)
    }

    fn can_hit(&self, foe: ActorId, ability: Ability) -> bool {
        let gap = self.seen_at(foe).map(|at| self.position().distance(at));
        gap.is_some_and(|gap| self.me().casting.is_usable(ability, gap))
    }

    fn approach(&mut self, place: Vec2) {
        if (place.x - self.position().x).abs() > GAP {
            self.move_to(place);
        } else {
            self.halt();
            self.me_mut().motion.face(place.x);
        }
    }

    fn stand_still(&mut self) {
        self.halt();
    }

    fn show(&mut self, pose: Pose) {
        self.set_pose(pose);
    }

    fn call_help(&mut self, foe: ActorId, at: Vec2) {
        self.me_mut().news.push_back(News::CalledForHelp);
        let (from, call) = (self.position(), Signal::HelpWanted { foe, at });
        self.world.sound(call, from, CALL_RANGE, Some(self.id));
    }

    fn token_is_free(&self) -> bool {
        self.world.tokens.has_free()
    }

    fn take_token(&mut self) -> Option<Token> {
        let token = self.world.tokens.take(self.id)?;
        self.me_mut().news.push_back(News::HasToken(true));
        Some(token)
    }

    fn return_token(&mut self, token: Token) {
        self.world.tokens.give_back(token, self.id);
        self.me_mut().news.push_back(News::HasToken(false));
    }
}

impl Execute<Order> for Pawn<'_> {
    fn start(&mut self, order: &Order) -> Status {
        let legs = self.me().motion.legs;
        let (x, speed) = match *order {
            Order::WalkTo(place) => (place.x, legs.walk),
            Order::RunTo(place) => (place.x, legs.run),
            Order::RunFrom(threat) => (self.safe_from(threat), legs.run),
            Order::Attack(ability, at) => {
                self.me_mut().motion.face(at.x);
                return self.start(&ability);
            }
            Order::FindCover { .. } => return self.poll(order),
        };
        self.me_mut().motion.head_for(x, speed);
        self.poll(order)
    }

    fn poll(&mut self, order: &Order) -> Status {
        let has_arrived = match *order {
            Order::WalkTo(place) | Order::RunTo(place) => self.me().motion.is_at(place.x),
            Order::RunFrom(threat) => self.is_safe_from(threat),
            Order::Attack(ability, _) => return self.poll(&ability),
            Order::FindCover { from } => {
                return self.cover(from).map_or(Status::Failed, |_| Status::Done);
            }
        };
        if has_arrived {
            self.halt();
            Status::Done
        } else if self.me().motion.has_errand() {
            Status::Running
        } else {
            Status::Failed
        }
    }

    fn cancel(&mut self, order: &Order) {
        match order {
            Order::WalkTo(_) | Order::RunTo(_) | Order::RunFrom(_) => self.halt(),
            Order::Attack(ability, _) => self.cancel(ability),
            Order::FindCover { .. } => {}
        }
    }
}

impl Answer<Order, Vec2> for Pawn<'_> {
    fn answer(&mut self, order: &Order) -> Option<Vec2> {
        match *order {
            Order::FindCover { from } => self.cover(from),
            _ => None,
        }
    }
}
