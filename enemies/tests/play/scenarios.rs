//! What each scenario promises, whatever the seed.

use enemies::arena::{FRAME, Who};
use enemies::brains::{Director, DirectorState};
use enemies::game::{Ability, Kind, News, Pose, Signal};
use enemies::scenario::Scenario;
use enemies::timeline::Timeline;

use crate::rig::{HERO, Log};

fn seeds(count: u64) -> impl Iterator<Item = u64> {
    (0..count).chain([u64::MAX])
}

fn play(scenario: Scenario, seed: u64) -> Log {
    let mut log = Log::new();
    let ending = scenario.play(seed, &mut log);
    assert!(ending.is_ok(), "{scenario:?} never ended with seed {seed}");
    log
}

#[test]
fn the_grunt_plays_its_whole_round() {
    for seed in seeds(300) {
        let log = play(Scenario::Grunt, seed);
        let (path, attacks) = (log.path(Kind::Grunt), log.abilities(Kind::Grunt));
        let story = format!("seed {seed}:\n{}", log.timeline);
        assert_eq!(path[..3], ["Patrol", "Chase", "Combat"], "{story}");
        let ending = ["Dazed", "Chase", "Search", "GoHome", "Patrol"];
        assert_eq!(path[path.len() - ending.len()..], ending, "{story}");
        assert_eq!(attacks[..2], [Ability::Cleave, Ability::Slash], "{story}");
    }
}

#[test]
fn the_ambusher_hides_gapes_bites_and_then_patrols() {
    for seed in seeds(100) {
        let log = play(Scenario::Ambusher, seed);
        let expected = [
            "Disguised",
            "Revealed/Alert",
            "Revealed/Chase",
            "Revealed/Patrol",
        ];
        assert_eq!(log.path(Kind::Ambusher), expected, "seed {seed}");
        assert!(log.has(Kind::Ambusher, News::Posed(Pose::Gaping)));
        let bite = |&(kind, news): &_| {
            kind == Kind::Hero && matches!(news, News::Signal(Signal::Damaged { .. }))
        };
        assert!(log.news.iter().any(bite), "seed {seed}");
    }
}

#[test]
fn the_boss_goes_through_its_three_phases() {
    for seed in seeds(50) {
        let log = play(Scenario::Boss, seed);
        for phase in [2, 3] {
            let change = News::Signal(Signal::PhaseChanged { phase });
            assert!(log.has(Kind::Boss, change), "seed {seed}");
        }
        let roars = log.path(Kind::Boss).into_iter().filter(|to| to == "Roar");
        assert_eq!(roars.count(), 2, "seed {seed}");
    }
}

#[test]
fn the_encounter_sends_two_waves_and_ends_with_the_boss() {
    use Kind::{Ambusher, Boss, Grunt, Hero, Hound};
    for seed in seeds(15) {
        let arena = Scenario::Encounter.play(seed, &mut ()).unwrap();
        let cast: Vec<_> = arena.world.actors().map(|actor| actor.kind).collect();
        assert_eq!(
            cast,
            [Hero, Grunt, Hound, Grunt, Grunt, Ambusher, Boss],
            "seed {seed}"
        );
        let won = arena.world[HERO].body.is_alive();
        let ending = if won {
            DirectorState::Victory
        } else {
            DirectorState::Defeat
        };
        assert_eq!(
            arena.minds.director.as_ref().and_then(Director::state),
            Some(ending)
        );
    }
}

#[test]
fn the_seed_alone_decides_a_fight() {
    for scenario in Scenario::ALL {
        let (first, again, other) = (play(scenario, 5), play(scenario, 5), play(scenario, 6));
        assert_eq!(first.timeline.rows(), again.timeline.rows());
        assert_eq!(first.news, again.news);
        assert_ne!(first.timeline.rows(), other.timeline.rows());
    }
}

#[test]
fn a_clone_taken_in_mid_fight_plays_on_alike() {
    let mut arena = Scenario::Encounter.set_up(3);
    while arena.world.time() < FRAME * 500 {
        arena.step(&mut ());
    }
    let [original, clone] = [arena.clone(), arena].map(|mut arena| {
        let mut log = Log::new();
        (0..2000).for_each(|_| arena.step(&mut log));
        log
    });
    assert!(original.news.len() > 50);
    assert_eq!(original.timeline.rows(), clone.timeline.rows());
}

#[test]
fn the_timeline_of_the_grunts_round_reads_well() {
    let mut timeline = Timeline::default();
    Scenario::Grunt.play(1, &mut timeline).unwrap();
    assert!(
        timeline
            .rows()
            .iter()
            .all(|row| row.who != Who::Actor(HERO, Kind::Hero))
    );
    insta::assert_snapshot!("grunt_timeline", timeline);
}
