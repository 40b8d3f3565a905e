//! A `routine!` of the `enemies` crate, called here by two brains with different generic contexts.

use braingraph::prelude::*;
use braingraph::testing::Commands;
use enemies::arena::{FRAME, Pawn, World};
use enemies::brains::FaceAndUse;
use enemies::capabilities::{Mover, Vitals};
use enemies::game::{Ability, Actor, Kind, Pose, Terrain, Vec2};

brain! {
    /// Its context is any type with the bounds. It takes on `Execute<Ability>` from the routine.
    Duellist<C: Mover + Vitals>(c: &mut C);
    gate c.is_controllable();
    initial Attack;

    state Attack {
        sequence { call FaceAndUse(Ability::Slash); }
        failed => Beaten;
        done => Content;
    }
    final state Beaten;
    final state Content;
}

brain! {
    /// Its context is one type, with a lifetime and a type of its own.
    Juggler<L: Extend<&'static str>>(c: &mut Puppet<'_, L>);

    state Act {
        sequence {
            timeout 30ms { call enemies::brains::FaceAndUse(Ability::Hurl); } else { c.halt(); }
            call FaceAndUse(Ability::Gust) else {}
        }
    }
}

/// Logs how it moves, and lets the test end its abilities.
struct Puppet<'a, L> {
    log: &'a mut L,
    abilities: Commands<Ability>,
}

impl<'a, L> Puppet<'a, L> {
    fn new(log: &'a mut L) -> Self {
        let abilities = Commands::new();
        Self { log, abilities }
    }
}

impl<L: Extend<&'static str>> Mover for Puppet<'_, L> {
    fn move_to(&mut self, _: Vec2) {
        self.log.extend(["move"]);
    }

    fn wander(&mut self) {
        self.log.extend(["wander"]);
    }

    fn return_home(&mut self) {
        self.log.extend(["return"]);
    }

    fn at_home(&self) -> bool {
        true
    }

    fn halt(&mut self) {
        self.log.extend(["halt"]);
    }

    fn face_target(&mut self) {
        self.log.extend(["face"]);
    }

    fn turn_around(&mut self) {
        self.log.extend(["turn"]);
    }

    fn set_pose(&mut self, _: Pose) {
        self.log.extend(["pose"]);
    }
}

impl<L> Execute<Ability> for Puppet<'_, L> {
    fn start(&mut self, ability: &Ability) -> Status {
        self.abilities.start(ability)
    }

    fn poll(&mut self, ability: &Ability) -> Status {
        self.abilities.poll(ability)
    }

    fn cancel(&mut self, ability: &Ability) {
        self.abilities.cancel(ability);
    }
}

#[test]
fn it_runs_in_a_brain_whose_context_is_a_type_parameter() {
    let mut world = World::new(7, Terrain::open(30.0), 15.0);
    let id = world.spawn(Actor::new(Kind::Grunt, 14.0));
    world[id].motion.face(0.0);
    let mut duellist = Duellist::new();

    duellist.tick(&mut Pawn::new(&mut world, id), FRAME);
    assert!(world[id].motion.facing.sign() > 0.0, "it faces the hero");
    let casts: Vec<_> = world[id].casting.casts().map(|it| it.ability).collect();
    assert_eq!(casts, [Ability::Slash]);

    for _ in 0..200 {
        world.advance(FRAME);
        duellist.tick(&mut Pawn::new(&mut world, id), FRAME);
    }
    assert!(duellist.is_in(DuellistState::Content));
}

#[test]
fn it_runs_in_a_brain_whose_context_is_a_generic_struct() {
    let mut log = Vec::new();
    let (mut juggler, mut puppet) = (Juggler::new(), Puppet::new(&mut log));

    for running in [Ability::Hurl, Ability::Hurl, Ability::Gust] {
        juggler.tick(&mut puppet, FRAME);
        assert_eq!(puppet.abilities.running(), [running]);
    }
    juggler.stop(&mut puppet);
    assert_eq!(puppet.abilities.running(), []);
    assert_eq!(log, ["face", "halt", "face"]);
}
