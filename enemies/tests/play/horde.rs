use enemies::arena::{Arena, World};
use enemies::game::{Kind, Vec2};
use enemies::horde::{Detail, Horde};

use crate::rig::HERO;

const ENEMIES: u32 = 6000;

fn play(detail: Detail) -> (Horde, Vec<usize>) {
    let mut horde = Horde::new(ENEMIES, 1, detail);
    let ticks = (0..90).map(|_| horde.step().ticks).collect();
    (horde, ticks)
}

/// Where the enemies near the hero stand, other than grunts, which draw random numbers.
fn near_the_hero(world: &World) -> Vec<Vec2> {
    let near = world
        .actors()
        .filter(|actor| actor.distance_to(&world[HERO]) < 30.0);
    let steady = near.filter(|actor| actor.kind != Kind::Grunt);
    steady.map(|actor| actor.motion.position).collect()
}

#[test]
fn tiers_save_most_ticks_and_change_nothing_near_the_hero() {
    let ((tiered, ticks), (full, all_ticks)) = (play(Detail::Tiered), play(Detail::Full));
    assert_eq!(all_ticks, [6000; 90]);
    assert!(
        ticks.iter().all(|ticks| (600..700).contains(ticks)),
        "{ticks:?}"
    );

    let Arena { world, minds } = tiered.arena();
    assert!(near_the_hero(world).len() > 100);
    assert_eq!(near_the_hero(world), near_the_hero(&full.arena().world));
    let mut enemies = minds.crowd.agents().filter(|agent| agent.body() != HERO);
    assert!(
        enemies.all(|agent| agent.active().count() > 0),
        "all have started"
    );
}
