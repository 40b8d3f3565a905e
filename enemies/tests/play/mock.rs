//! A guard's or a villager's brain with no game: the test sets what it sees, and ends its commands.

use braingraph::testing::Commands;
use braingraph::{Answer, Brain, Execute, Listen, Status};
use enemies::arena::FRAME;
use enemies::capabilities::{Soldier, Vitals, Walker};
use enemies::game::{Ability, ActorId, Order, Pose, Signal, Token, Tokens, Vec2};

use crate::rig::frames;

pub const ME: ActorId = ActorId::from_index(1);
pub const FOE: ActorId = ActorId::from_index(7);
pub const ROUTE: [Vec2; 2] = [at(3.0), at(-3.0)];

pub const fn at(x: f32) -> Vec2 {
    Vec2::on_floor(x)
}

/// A body that stands at zero.
#[derive(Default)]
pub struct Mock {
    pub orders: Commands<Order>,
    pub sees: Option<(ActorId, Vec2)>,
    pub wounds: f32,
    pub is_reeling: bool,
    pub tokens: Tokens,
    pub approaches: Option<Vec2>,
    pub pose: Pose,
    pub calls: Vec<(ActorId, Vec2)>,
}

#[derive(Default)]
pub struct Mocked<B: Brain> {
    pub brain: B,
    pub body: Mock,
}

impl<B: Listen<Mock, Signal>> Mocked<B> {
    pub fn tick(&mut self) {
        let params = B::Params::default();
        self.brain.with(&params).tick(&mut self.body, FRAME);
    }

    pub fn run(&mut self, millis: u32) {
        (0..frames(millis)).for_each(|_| self.tick());
    }

    pub fn signal(&mut self, signal: Signal) {
        let params = B::Params::default();
        self.brain.with(&params).signal(&mut self.body, signal);
    }

    /// Ends the one running command, which must be `order`, and ticks.
    #[track_caller]
    pub fn finish(&mut self, order: Order) {
        assert_eq!(self.body.orders.running(), [order]);
        self.body.orders.finish(&order);
        self.tick();
    }

    #[track_caller]
    pub fn assert_in(&self, state: B::State) {
        assert_eq!(self.brain.state(), Some(state));
    }
}

impl Vitals for Mock {
    fn is_controllable(&self) -> bool {
        !self.is_reeling
    }

    fn health(&self) -> f32 {
        1.0 - self.wounds
    }

    fn set_invulnerable(&mut self, _: bool) {
        unreachable!("only the boss does this");
    }

    fn set_weak_point(&mut self, _: bool) {
        unreachable!("only the boss does this");
    }
}

impl Walker for Mock {
    fn route(&self) -> [Vec2; 2] {
        ROUTE
    }

    fn visible_foe(&self) -> Option<(ActorId, Vec2)> {
        self.sees
    }
}

impl Soldier for Mock {
    fn seen_at(&self, foe: ActorId) -> Option<Vec2> {
        self.sees.filter(|&(seen, _)| seen == foe).map(|(_, at)| at)
    }

    fn can_hit(&self, foe: ActorId, ability: Ability) -> bool {
        let is_near = |at: Vec2| at.x.abs() <= ability.spec().range;
        self.seen_at(foe).is_some_and(is_near)
    }

    fn approach(&mut self, place: Vec2) {
        self.approaches = Some(place);
    }

    fn stand_still(&mut self) {
        self.approaches = None;
    }

    fn show(&mut self, pose: Pose) {
        self.pose = pose;
    }

    fn call_help(&mut self, foe: ActorId, at: Vec2) {
        self.calls.push((foe, at));
    }

    fn token_is_free(&self) -> bool {
        self.tokens.has_free()
    }

    fn take_token(&mut self) -> Option<Token> {
        self.tokens.take(ME)
    }

    fn return_token(&mut self, token: Token) {
        self.tokens.give_back(token, ME);
    }
}

impl Execute<Order> for Mock {
    fn start(&mut self, order: &Order) -> Status {
        self.orders.start(order)
    }

    fn poll(&mut self, order: &Order) -> Status {
        self.orders.poll(order)
    }

    fn cancel(&mut self, order: &Order) {
        self.orders.cancel(order);
    }
}

impl Answer<Order, Vec2> for Mock {
    fn answer(&mut self, order: &Order) -> Option<Vec2> {
        self.orders.answer(order)
    }
}
