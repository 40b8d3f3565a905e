use enemies::arena::{Arena, Board, World};
use enemies::brains::Director;
use enemies::game::{Kind, News, Signal, Terrain, Vec2};

use crate::rig::{HERO, Log, frames, wounding};

const WIDTH: f32 = 100.0;

/// A level whose hero stands at `x` and cannot walk.
fn level(x: f32) -> (Arena, Log) {
    let mut arena = Arena::new(World::new(0, Terrain::open(WIDTH), x));
    arena.world[HERO].motion.legs.walk = 0.0;
    arena.minds.director = Some(Director::new());
    (arena, Log::new())
}

fn run(arena: &mut Arena, log: &mut Log, millis: u32) {
    (0..frames(millis)).for_each(|_| arena.step(log));
}

/// For each living enemy, whether it is in the east half.
fn in_the_east(Arena { world, .. }: &Arena) -> Vec<bool> {
    let east = |id| world[id].motion.position.x > WIDTH / 2.0;
    world.foes_of(HERO).map(east).collect()
}

#[test]
fn a_wave_comes_through_a_free_door_once_it_is_open() {
    let (mut arena, mut log) = level(50.0);
    run(&mut arena, &mut log, 480);
    assert_eq!(Board::of(&arena.world).enemies, 0);
    run(&mut arena, &mut log, 60);
    assert_eq!(in_the_east(&arena), [true; 2]);
    assert_eq!(log.path(None), ["Summon", "Battle"]);
}

#[test]
fn a_spawn_at_a_blocked_door_fails_and_the_other_door_is_tried() {
    let (mut arena, mut log) = level(WIDTH - 1.0);
    run(&mut arena, &mut log, 600);
    assert_eq!(log.path(None), ["Summon", "Summon", "Battle"]);
    assert_eq!(in_the_east(&arena), [false; 2]);
    assert!(
        log.timeline
            .to_string()
            .contains("Spawn { wave: Scouts, door: East } fails")
    );
}

#[test]
fn a_spawn_fails_if_the_hero_steps_in_while_the_door_opens() {
    let (mut arena, mut log) = level(50.0);
    run(&mut arena, &mut log, 400);
    arena.world[HERO].motion.position.x = WIDTH - 1.0;
    run(&mut arena, &mut log, 400);
    assert_eq!(
        Board::of(&arena.world).enemies,
        0,
        "the other door takes its full time"
    );
    run(&mut arena, &mut log, 200);
    assert_eq!(in_the_east(&arena), [false; 2]);
}

#[test]
fn it_tells_enemies_that_cannot_see_the_hero_where_to_look() {
    let (mut arena, mut log) = level(50.0);
    let tip = News::Signal(Signal::PlayerSpotted {
        at: Vec2::on_floor(50.0),
    });
    run(&mut arena, &mut log, 2400);
    assert!(!log.has(Kind::Grunt, tip));
    run(&mut arena, &mut log, 200);
    assert!(log.has(Kind::Grunt, tip) && log.has(Kind::Hound, tip));
    assert_eq!(log.path(Kind::Grunt), ["Patrol", "Chase"]);
}

#[test]
fn each_beaten_wave_brings_the_next_and_the_boss_is_the_last() {
    let (mut arena, mut log) = level(50.0);
    for size in [2, 3, 1] {
        run(&mut arena, &mut log, 3000);
        assert!(
            arena.world[HERO].body.health() >= 1.0,
            "a lull heals the hero"
        );
        let wave: Vec<_> = arena.world.foes_of(HERO).collect();
        assert_eq!(wave.len(), size);
        for id in wave {
            arena.world[id].kill();
        }
        arena.world[HERO].take(&wounding(100.0), Vec2::default());
    }
    run(&mut arena, &mut log, 3000);
    assert_eq!(
        log.path(None).join(" "),
        "Summon Battle Lull Summon Battle Lull Summon Battle Victory"
    );
}

#[test]
fn the_heros_death_ends_it_and_calls_off_a_spawn() {
    let (mut arena, mut log) = level(50.0);
    run(&mut arena, &mut log, 200);
    arena.world[HERO].kill();
    run(&mut arena, &mut log, 1000);
    assert_eq!(log.path(None), ["Summon", "Defeat"]);
    assert_eq!(Board::of(&arena.world).enemies, 0);
}
