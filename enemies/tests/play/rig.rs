//! What the tests share: a log of a fight, and a duel that they can stage by hand.

use std::time::Duration;

use braingraph::observer::Event;
use braingraph::{Brain, Listen};
use enemies::arena::{ActorId, FRAME, Pawn, Spectator, Who, World};
use enemies::game::{Ability, Actor, Blow, Impact, Kind, News, Signal, Terrain, Vec2};
use enemies::timeline::{Entry, Timeline};

pub const HERO: ActorId = ActorId::HERO;
/// Where a staged enemy stands. It looks right.
pub const POST: f32 = 40.0;
/// A distance beyond every zone.
pub const FAR: f32 = 30.0;

/// A blow that breaks any poise, and does next to no harm.
pub const fn breaking(impact: Impact) -> Blow {
    Blow::new(1.0, 1000.0, impact)
}

/// A blow that only takes health.
pub const fn wounding(damage: f32) -> Blow {
    Blow::new(damage, 0.0, Impact::Light)
}

pub fn frames(millis: u32) -> u128 {
    u128::from(millis) / FRAME.as_millis()
}

/// A world with one enemy at [`POST`], and the hero `gap` to its right, facing it.
pub fn face_off(kind: Kind, gap: f32) -> (World, ActorId) {
    let mut world = World::new(0, Terrain::open(2.0 * POST), POST + gap);
    world[HERO].motion.face(POST);
    let enemy = world.spawn(Actor::new(kind, POST));
    (world, enemy)
}

/// Lets time pass for the bodies alone.
pub fn pass(world: &mut World, millis: u32) {
    for _ in 0..frames(millis) {
        world.advance(FRAME);
    }
}

/// Takes the signals that wait in an actor.
pub fn signals(actor: &mut Actor) -> Vec<Signal> {
    let signal = |news| match news {
        News::Signal(signal) => Some(signal),
        _ => None,
    };
    actor.news.drain(..).filter_map(signal).collect()
}

/// All that a spectator heard.
#[derive(Debug, Clone)]
pub struct Log {
    pub timeline: Timeline,
    pub news: Vec<(Kind, News)>,
}

impl Log {
    pub fn new() -> Self {
        Self {
            timeline: Timeline::with_hero(),
            news: Vec::new(),
        }
    }

    /// The leaves that brains of this kind came to, in order. `None` is the director.
    pub fn path(&self, of: impl Into<Option<Kind>>) -> Vec<String> {
        let of = of.into();
        let rows = self.timeline.rows().iter().filter(|row| match row.who {
            Who::Actor(_, kind) => of == Some(kind),
            Who::Director => of.is_none(),
        });
        rows.filter_map(|row| match &row.entry {
            Entry::Transition { to, .. } => Some(to.join(" + ")),
            Entry::Note(_) => None,
        })
        .collect()
    }

    /// The abilities that actors of this kind began, in order.
    pub fn abilities(&self, of: Kind) -> Vec<Ability> {
        let began = |&(kind, news): &_| match news {
            News::Began(ability) if kind == of => Some(ability),
            _ => None,
        };
        self.news.iter().filter_map(began).collect()
    }

    pub fn has(&self, kind: Kind, news: News) -> bool {
        self.news.contains(&(kind, news))
    }
}

impl Spectator for Log {
    fn thought(&mut self, time: Duration, who: Who, event: Event<'_>) {
        self.timeline.thought(time, who, event);
    }

    fn news(&mut self, time: Duration, who: Who, news: News) {
        self.timeline.news(time, who, news);
        if let Who::Actor(_, kind) = who {
            self.news.push((kind, news));
        }
    }
}

/// One brain in a [`face_off`]. The other actor has none, and does what the test says.
pub struct Solo<B: Brain> {
    pub world: World,
    pub enemy: ActorId,
    pub brain: B,
    pub params: B::Params,
    pub log: Log,
    driven: ActorId,
}

impl<B: for<'a> Listen<Pawn<'a>, Signal>> Solo<B> {
    /// The brain drives the enemy.
    pub fn new(kind: Kind, gap: f32) -> Self {
        let (world, enemy) = face_off(kind, gap);
        let (brain, params) = Default::default();
        Self {
            world,
            enemy,
            brain,
            params,
            log: Log::new(),
            driven: enemy,
        }
    }

    /// The brain drives the hero.
    pub fn against(kind: Kind, gap: f32) -> Self {
        Self {
            driven: HERO,
            ..Self::new(kind, gap)
        }
    }

    /// The actor that the brain drives.
    pub fn actor(&mut self) -> &mut Actor {
        &mut self.world[self.driven]
    }

    /// Puts the hero `gap` to the right of the enemy.
    pub fn place_hero(&mut self, gap: f32) {
        let x = self.world[self.enemy].motion.position.x + gap;
        self.world[HERO].motion.position = Vec2::on_floor(x);
    }

    /// Hits the driven actor from the left, and tells its brain.
    pub fn hit(&mut self, blow: Blow) {
        let from = Vec2::on_floor(self.actor().motion.position.x - 5.0);
        self.actor().take(&blow, from);
        self.deliver();
    }

    pub fn step(&mut self) {
        self.call(None);
        self.world.advance(FRAME);
        self.deliver();
    }

    pub fn run(&mut self, millis: u32) {
        for _ in 0..frames(millis) {
            self.step();
        }
    }

    /// Steps until `goal` holds, for a minute at most.
    #[track_caller]
    pub fn run_until(&mut self, goal: impl Fn(&Self) -> bool) {
        for _ in 0..frames(60_000) {
            if goal(self) {
                return;
            }
            self.step();
        }
        panic!("the goal was never reached:\n{}", self.log.timeline);
    }

    #[track_caller]
    pub fn run_to(&mut self, state: B::State) {
        self.run_until(|solo| solo.brain.is_in(state));
    }

    pub fn path(&self) -> Vec<String> {
        self.log.path(self.world[self.driven].kind)
    }

    pub fn abilities(&self) -> Vec<Ability> {
        self.log.abilities(self.world[self.driven].kind)
    }

    pub fn deliver(&mut self) {
        while let Some(news) = self.actor().news.pop_front() {
            self.log.news(self.world.time(), self.who(), news);
            if let News::Signal(signal) = news {
                self.call(Some(signal));
            }
        }
    }

    fn call(&mut self, signal: Option<Signal>) {
        let (time, who) = (self.world.time(), self.who());
        let mut observer = |event: Event<'_>| self.log.thought(time, who, event);
        let mut call = self.brain.with(&self.params).observe(&mut observer);
        let pawn = &mut Pawn::new(&mut self.world, self.driven);
        match signal {
            Some(signal) => call.signal(pawn, signal),
            None => call.tick(pawn, FRAME),
        };
    }

    fn who(&self) -> Who {
        Who::Actor(self.driven, self.world[self.driven].kind)
    }
}
