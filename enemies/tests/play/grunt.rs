use enemies::brains::{Grunt, GruntState};
use enemies::game::{Ability, Impact, Kind, News, Outcome, Signal, Stance};

use crate::rig::{FAR, HERO, POST, Solo, breaking, wounding};

/// A grunt that is 200 ms into the wind-up of a cleave.
fn in_mid_attack() -> Solo<Grunt> {
    let mut solo = Solo::<Grunt>::new(Kind::Grunt, 1.0);
    solo.run_to(GruntState::Combat);
    solo.run(200);
    assert_eq!(solo.abilities(), [Ability::Cleave]);
    solo
}

fn cleave_ended(outcome: Outcome) -> News {
    News::Signal(Signal::AbilityEnded {
        ability: Ability::Cleave,
        outcome,
    })
}

#[test]
fn a_hit_that_breaks_poise_ends_the_attack_and_the_brain_goes_on_from_there() {
    let mut solo = in_mid_attack();
    solo.hit(breaking(Impact::Heavy));
    assert!(
        solo.log
            .has(Kind::Grunt, cleave_ended(Outcome::Interrupted))
    );

    // The stagger is as long as the longest pause after an attack, so a running clock would show.
    solo.run(680);
    assert_eq!(solo.actor().body.stance(), Stance::Staggered);
    solo.run(300);
    assert_eq!(solo.actor().body.stance(), Stance::Controlled);
    assert_eq!(solo.path(), ["Patrol", "Chase", "Combat"]);
    assert!(
        solo.world[HERO].body.health() >= 1.0,
        "the cleave must never land"
    );

    solo.run_until(|solo| solo.abilities().len() == 2);
    assert_eq!(
        solo.path(),
        ["Patrol", "Chase", "Combat", "Chase", "Combat"]
    );
    assert_eq!(solo.abilities(), [Ability::Cleave, Ability::Slash]);
}

#[test]
fn a_hit_that_leaves_poise_does_not_stop_the_attack() {
    let mut solo = in_mid_attack();
    solo.hit(wounding(5.0));
    solo.run(1200);
    assert!(solo.log.has(Kind::Grunt, cleave_ended(Outcome::Landed)));
    assert!(solo.world[HERO].body.health() < 1.0);
}

#[test]
fn the_daze_of_a_parry_counts_from_when_control_returns() {
    let mut solo = in_mid_attack();
    solo.actor().suffer_parry();
    solo.deliver();
    solo.run(700 + 360);
    assert_eq!(solo.brain.state(), Some(GruntState::Dazed));
    solo.run(60);
    assert_eq!(solo.path()[3..5], ["Dazed", "Chase"]);
}

#[test]
fn it_dies_while_its_gate_is_closed() {
    let mut solo = in_mid_attack();
    solo.hit(breaking(Impact::Launch));
    solo.hit(wounding(1000.0));
    assert!(solo.brain.is_finished());
}

#[test]
fn it_patrols_to_both_ends_of_its_beat() {
    let mut solo = Solo::<Grunt>::new(Kind::Grunt, FAR);
    let offset = |solo: &Solo<Grunt>| solo.world[solo.enemy].motion.position.x - POST;
    solo.run_until(|solo| offset(solo) > 2.8);
    solo.run_until(|solo| offset(solo) < -2.8);
    solo.run_until(|solo| offset(solo) > 2.8);
    assert_eq!(solo.path(), ["Patrol"]);
}

#[test]
fn a_blow_from_an_unseen_attacker_sends_it_to_look_there() {
    let mut solo = Solo::<Grunt>::new(Kind::Grunt, FAR);
    solo.hit(wounding(1.0));
    solo.run_to(GruntState::Search);
    assert!((solo.actor().motion.position.x - (POST - 5.0)).abs() < 0.2);
    solo.run_to(GruntState::Patrol);
    assert!(solo.actor().motion.is_at_home());
    assert_eq!(
        solo.path(),
        ["Patrol", "Chase", "Search", "GoHome", "Patrol"]
    );
}
