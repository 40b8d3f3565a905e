//! Guards and villagers in the arena.

use std::time::Duration;

use enemies::arena::{ActorId, Arena, Who};
use enemies::brains::{Guard, GuardState, Villager, VillagerState};
use enemies::game::{Actor, Kind, Signal, Terrain, Vec2};
use enemies::round;
use enemies::scenario::Scenario;
use enemies::timeline::Timeline;

use crate::mock::at;
use crate::rig::{FAR, HERO, POST, Solo, face_off, frames, signals, wounding};

#[test]
fn a_noise_reaches_guards_and_villagers_nearby_with_its_place() {
    let (mut world, near) = face_off(Kind::Guard, FAR);
    let [villager, far, grunt] = [
        (Kind::Villager, 0.0),
        (Kind::Guard, -3.0),
        (Kind::Grunt, 0.0),
    ]
    .map(|(kind, offset)| world.spawn(Actor::new(kind, POST + offset)));
    let at = at(POST + 10.0);
    world.make_noise(at);
    for id in [near, villager] {
        assert_eq!(signals(&mut world[id]), [Signal::Noise { at }]);
    }
    for id in [far, grunt] {
        assert_eq!(signals(&mut world[id]), []);
    }
}

#[test]
fn a_call_for_help_brings_only_the_guards_nearby() {
    let (world, caller) = face_off(Kind::Guard, 6.0);
    let mut arena = Arena::new(world);
    let [near, far] = [15.0, 25.0].map(|gap| arena.spawn(Actor::new(Kind::Guard, POST - gap)));
    (0..frames(500)).for_each(|_| arena.step(&mut ()));
    assert!(arena.minds.is_in::<Guard>(caller, GuardState::Alarm));
    assert!(arena.minds.is_in::<Guard>(near, GuardState::Chase));
    assert!(arena.minds.is_in::<Guard>(far, GuardState::Patrol));
}

#[test]
fn a_hurt_guard_hides_behind_the_nearest_wall_that_is_tall_enough() {
    let mut solo = Solo::<Guard>::new(Kind::Guard, 5.0);
    solo.world.terrain = Terrain::open(2.0 * POST)
        .with_wall(POST - 2.0, 0.5)
        .with_wall(POST - 5.0, 1.8)
        .with_wall(POST - 9.0, 1.8);
    solo.run_to(GuardState::Chase);
    solo.hit(wounding(40.0));
    solo.run_to(GuardState::Hurt);
    solo.run_until(|solo| !solo.brain.is_in(GuardState::Hurt));
    assert!(solo.actor().motion.is_at(POST - 6.0));
}

#[test]
fn guards_go_back_to_their_routes_when_their_foe_is_gone() {
    let mut arena = Scenario::Squad.set_up(1);
    while arena.world.tokens.has_free() {
        arena.step(&mut ());
    }
    arena.despawn(HERO);
    Scenario::Squad.play_on(&mut arena, &mut ()).unwrap();
    assert_eq!(arena.world.foes_of(HERO).count(), 3);
    assert_eq!(arena.world.tokens.holders().count(), 0);
}

#[test]
fn a_villager_runs_from_the_hero_who_leaves_it_alone() {
    let mut solo = Solo::<Villager>::new(Kind::Villager, 4.0);
    assert!(solo.world.target_of(HERO).is_none());
    solo.run_to(VillagerState::Flee);
    solo.run_to(VillagerState::Live);
    let place: Vec2 = solo.actor().motion.position;
    assert!((place.x - (POST - 14.0)).abs() < 0.2, "{place:?}");
}

#[test]
fn the_timeline_of_the_squad_reads_well() {
    let mut timeline = Timeline::default();
    Scenario::Squad.play(1, &mut timeline).unwrap();
    insta::assert_snapshot!("squad_timeline", timeline);
}

#[test]
fn the_squad_joins_the_debuggers_round_once_and_the_round_still_ends() {
    for seed in 0..10 {
        let mut arena = round::set_up(seed);
        while !Scenario::Encounter.is_over(&arena) {
            arena.step(&mut ());
            round::admit_squad(&mut arena);
            assert!(arena.world.time().as_secs() < 600, "seed {seed}");
        }
        let kinds: Vec<_> = arena.world.actors().map(|it| it.kind.name()).collect();
        let first = "hero grunt grunt hound guard guard elite villager";
        assert_eq!(kinds[..8].join(" "), first);
        assert!(!kinds[8..].contains(&"guard"));
    }
}

/// The manual's examples of the debugger follow that grunt.
#[test]
fn the_squad_comes_too_late_to_change_the_first_grunts_fight() {
    let [without, with] = [false, true].map(|has_squad| {
        let (mut arena, mut timeline) = (round::set_up(1), Timeline::default());
        let grunt = ActorId::from_index(1);
        while arena.world[grunt].body.is_alive() {
            arena.step(&mut timeline);
            if has_squad {
                round::admit_squad(&mut arena);
            }
        }
        assert!(arena.world.time() > Duration::from_secs(5));
        let rows = timeline.rows().iter();
        let own = rows.filter(|row| row.who == Who::Actor(grunt, Kind::Grunt));
        own.cloned().collect::<Vec<_>>()
    });
    assert_eq!(without, with);
}
