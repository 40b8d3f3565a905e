//! Play reaches every state, rule, step and arm of every brain. Nothing here uses `force`.

use std::time::Duration;

use braingraph::Observer;
use braingraph::coverage::Coverage;
use braingraph::observer::Event;
use enemies::arena::{Arena, Spectator, Who};
use enemies::brains::{Ambusher, Boss, Director, Elite, Grunt, Guard, Hero, Hound, Villager};
use enemies::game::{Impact, Kind, Vec2};
use enemies::scenario::Scenario;

use crate::rig::{FAR, HERO, POST, breaking, face_off, frames, wounding};

/// One for each brain that is called. Those of the ambusher and the hound cover Perception too.
struct Coverages([Coverage; 9]);

impl Spectator for Coverages {
    fn thought(&mut self, _: Duration, _: Who, event: Event<'_>) {
        for coverage in &mut self.0 {
            coverage.event(event);
        }
    }
}

/// The rules that the scenarios leave to luck, or never come to.
fn stage_the_rest(spectator: &mut Coverages) {
    for kind in [Kind::Grunt, Kind::Ambusher] {
        let (world, enemy) = face_off(kind, FAR);
        let mut arena = Arena::new(world);
        arena.world[enemy].take(&wounding(1.0), Vec2::default());
        arena.step(spectator);
        // The ambusher is at rest now, and is alerted from there.
        arena.world[HERO].motion.position.x = arena.world[enemy].motion.position.x + 6.0;
        arena.step(spectator);
    }

    let (world, hound) = face_off(Kind::Hound, FAR);
    let mut arena = Arena::new(world);
    arena.world[hound].take(&wounding(40.0), Vec2::default());
    arena.world[hound].take(&breaking(Impact::Heavy), Vec2::default());
    (0..frames(3000)).for_each(|_| arena.step(spectator));

    let (world, villager) = face_off(Kind::Villager, FAR);
    let mut arena = Arena::new(world);
    arena.world.make_noise(Vec2::on_floor(POST));
    arena.world[villager].kill();
    arena.step(spectator);

    let mut arena = Scenario::Encounter.set_up(0);
    arena.world[HERO].kill();
    arena.step(spectator);
}

#[test]
fn every_part_of_every_brain_is_reached() {
    let graphs = [
        Grunt::GRAPH,
        Ambusher::GRAPH,
        Hound::GRAPH,
        Boss::GRAPH,
        Director::GRAPH,
        Hero::GRAPH,
        Guard::GRAPH,
        Elite::GRAPH,
        Villager::GRAPH,
    ];
    let mut coverages = Coverages(graphs.map(Coverage::new));
    for scenario in Scenario::ALL {
        for seed in 0..3 {
            scenario.play(seed, &mut coverages).unwrap();
        }
    }
    stage_the_rest(&mut coverages);
    let report = coverages.0.each_ref().map(ToString::to_string).join("\n");
    assert!(coverages.0.iter().all(Coverage::is_complete), "{report}");
}
