use std::ops::{Index, IndexMut};
use std::time::Duration;

use crate::game::{
    Ability, Actor, ActorId, Cast, Kind, News, Pose, Rng, Signal, Terrain, Tokens, Vec2, Zone,
};

/// How far an enemy's cry carries when it spots the hero. Walls do not stop it.
const EARSHOT: f32 = 8.0;
/// How far a noise carries. Walls do not stop it either.
const NOISE_RANGE: f32 = 12.0;

/// The bodies, and what passes between them. It knows nothing of brains.
#[derive(Debug, Clone)]
pub struct World {
    /// The floor and the walls.
    pub terrain: Terrain,
    /// Where all chance comes from.
    pub rng: Rng,
    /// The guards' attack tokens.
    pub tokens: Tokens,
    /// When the door that the director is opening will be open.
    pub(super) door_opens_at: Option<Duration>,
    actors: Vec<Actor>,
    /// Those that [listen](Kind::listens), so that a noise need not search a horde.
    listeners: Vec<ActorId>,
    time: Duration,
}

impl World {
    /// A world with only the hero in it, at home at `hero_x`.
    pub fn new(seed: u64, terrain: Terrain, hero_x: f32) -> Self {
        Self {
            terrain,
            rng: Rng::new(seed),
            tokens: Tokens::default(),
            door_opens_at: None,
            actors: vec![Actor::new(Kind::Hero, hero_x)],
            listeners: Vec::new(),
            time: Duration::ZERO,
        }
    }

    /// Adds an actor, and warns if its zones are set up wrongly.
    pub fn spawn(&mut self, mut actor: Actor) -> ActorId {
        if actor.senses.has_useless_vision() {
            actor.news.push_back(News::UselessVision);
        }
        let id = ActorId::from_index(self.actors.len());
        if actor.kind.listens() {
            self.listeners.push(id);
        }
        self.actors.push(actor);
        id
    }

    /// Has the guards and villagers nearby hear a noise.
    pub fn make_noise(&mut self, at: Vec2) {
        self.sound(Signal::Noise { at }, at, NOISE_RANGE, None);
    }

    /// Sends `signal` to the living listeners within `range` of `from`, but for its sender.
    pub(super) fn sound(
        &mut self,
        signal: Signal,
        from: Vec2,
        range: f32,
        sender: Option<ActorId>,
    ) {
        for &id in self.listeners.iter().filter(|&&id| Some(id) != sender) {
            let actor = &mut self.actors[id.index()];
            if actor.body.is_alive() && actor.motion.position.distance(from) <= range {
                actor.tell(signal);
            }
        }
    }

    /// The time since the world began.
    pub const fn time(&self) -> Duration {
        self.time
    }

    /// Every actor, living or dead, in the order that they came.
    pub fn actors(&self) -> impl Iterator<Item = &Actor> {
        self.actors.iter()
    }

    /// The ids of those actors.
    pub fn ids(&self) -> impl Iterator<Item = ActorId> + use<> {
        (0..self.actors.len()).map(ActorId::from_index)
    }

    /// The living actors on the other side from `id`.
    pub fn foes_of(&self, id: ActorId) -> impl Iterator<Item = ActorId> {
        // An enemy's only foe is the hero, so it need not search a horde of its friends.
        let searched = if id == ActorId::HERO {
            self.actors.len()
        } else {
            1
        };
        self.ids()
            .take(searched)
            .filter(move |&other| self[id].opposes(&self[other]))
    }

    /// The nearest foe that is not in disguise.
    pub fn target_of(&self, id: ActorId) -> Option<&Actor> {
        let foes = self
            .foes_of(id)
            .filter(|&foe| self[foe].pose != Pose::Disguised);
        self.nearest(id, foes).map(|foe| &self[foe])
    }

    /// Whether the target of `id` is in `zone`, with no wall between them.
    pub fn sees_in(&self, id: ActorId, zone: Zone) -> bool {
        let actor = &self[id];
        self.target_of(id).is_some_and(|target| {
            zone.contains(actor.offset_to(target), actor.motion.facing)
                && self.is_clear(actor, target)
        })
    }

    /// Whether a foe is about to land a blow on `id` that can be parried.
    pub fn is_threatened(&self, id: ActorId) -> bool {
        self.foes_of(id).map(|foe| &self[foe]).any(|foe| {
            let offset = foe.offset_to(&self[id]);
            foe.casting.casts().any(|cast| cast.threatens(offset)) && self.is_clear(foe, &self[id])
        })
    }

    /// Lets time pass: bodies move, then blows land, then enemies look about.
    pub fn advance(&mut self, dt: Duration) {
        self.time += dt;
        for actor in &mut self.actors {
            actor.advance(dt, &self.terrain);
        }
        for id in self.ids() {
            while self.land_a_blow(id).is_some() {}
        }
        for id in self.ids().skip(1) {
            self.keep_watch(id);
        }
    }

    /// Lands a blow of `attacker` on the nearest foe that it reaches, if any does.
    fn land_a_blow(&mut self, attacker: ActorId) -> Option<()> {
        let actor = &self[attacker];
        let (ability, victim, blow) = actor.casting.casts().find_map(|cast| {
            let blow_on = |foe| cast.blow_at(actor.offset_to(&self[foe]));
            let reached = |&foe: &_| blow_on(foe).is_some() && self.is_clear(actor, &self[foe]);
            let victim = self.nearest(attacker, self.foes_of(attacker).filter(reached))?;
            Some((cast.ability, victim, blow_on(victim)?))
        })?;
        let from = actor.motion.position;
        if blow.parryable && self[victim].casting.casts().any(Cast::is_guarding) {
            self[victim].casting.land(Ability::Parry);
            self[attacker].suffer_parry();
        } else {
            self[attacker].casting.land(ability);
            self[victim].take(&blow, from);
        }
        self.make_noise(from);
        Some(())
    }

    /// An enemy that catches sight of the hero cries out to the others in earshot.
    fn keep_watch(&mut self, id: ActorId) {
        let senses = self[id].senses;
        let mut zones = std::iter::once(senses.chase).chain(senses.vision);
        let aware = self[id].body.is_alive() && zones.any(|zone| self.sees_in(id, zone));
        let was_aware = std::mem::replace(&mut self[id].aware, aware);
        if !aware || was_aware {
            return;
        }
        let at = self[ActorId::HERO].motion.position;
        for ally in self.ids().skip(1).filter(|&ally| ally != id) {
            if self[ally].body.is_alive() && self[id].distance_to(&self[ally]) <= EARSHOT {
                self[ally].tell(Signal::PlayerSpotted { at });
            }
        }
    }

    fn is_clear(&self, a: &Actor, b: &Actor) -> bool {
        self.terrain.is_clear(a.motion.position, b.motion.position)
    }

    fn nearest(&self, to: ActorId, among: impl Iterator<Item = ActorId>) -> Option<ActorId> {
        let distance = |id| self[to].distance_to(&self[id]);
        among.min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
    }
}

impl Index<ActorId> for World {
    type Output = Actor;

    fn index(&self, id: ActorId) -> &Actor {
        &self.actors[id.index()]
    }
}

impl IndexMut<ActorId> for World {
    fn index_mut(&mut self, id: ActorId) -> &mut Actor {
        &mut self.actors[id.index()]
    }
}
