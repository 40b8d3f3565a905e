use enemies::brains::Hero;
use enemies::brains::HeroState::{
    Alive, Arms, Engage, Explore, Guard, Legs, Ready, Retreat, Strike,
};
use enemies::game::{Ability, Kind, Stance};

use crate::rig::{FAR, HERO, Solo, wounding};

/// A hero that only defends, against a grunt that has begun a slash.
fn under_attack(skill: f32) -> Solo<Hero> {
    let mut solo = Solo::<Hero>::against(Kind::Grunt, 1.0);
    (solo.params.aggressive, solo.params.skill) = (false, skill);
    solo.world[solo.enemy].begin(Ability::Slash);
    solo
}

#[test]
fn both_regions_are_active_together() {
    let mut solo = Solo::<Hero>::against(Kind::Grunt, FAR);
    solo.step();
    assert_eq!(solo.brain.state(), Some(Alive));
    assert!(solo.brain.active().eq([Alive, Legs, Explore, Arms, Ready]));
}

#[test]
fn its_legs_close_in_and_its_arms_strike() {
    let mut solo = Solo::<Hero>::against(Kind::Grunt, 4.0);
    solo.run_until(|solo| solo.world[solo.enemy].body.health() < 1.0);
    assert!(solo.brain.active().eq([Alive, Legs, Engage, Arms, Strike]));
}

#[test]
fn its_legs_can_flee_while_its_arms_finish_a_swing() {
    let mut solo = Solo::<Hero>::against(Kind::Grunt, 1.0);
    solo.params.nerve = 0.5;
    solo.run_to(Strike);
    solo.hit(wounding(300.0));
    solo.step();
    assert!(solo.brain.is_in(Retreat) && solo.brain.is_in(Strike));
    assert!(
        solo.actor()
            .casting
            .casts()
            .map(|cast| cast.ability)
            .eq([Ability::Uppercut, Ability::Dash])
    );
}

#[test]
fn it_parries_a_blow_and_answers_it() {
    let mut solo = under_attack(1.0);
    solo.run(420);
    assert_eq!(solo.world[solo.enemy].body.stance(), Stance::Staggered);
    solo.run(600);
    assert_eq!(solo.abilities(), [Ability::Parry, Ability::Uppercut]);
    assert_eq!(solo.brain.blackboard().parries, 1);
    assert!(solo.world[HERO].body.health() >= 1.0);
}

#[test]
fn without_skill_it_takes_the_blow() {
    let mut solo = under_attack(0.0);
    solo.run_to(Guard);
    solo.run_to(Ready);
    assert_eq!(solo.abilities(), []);
    assert!(solo.world[HERO].body.health() < 1.0);
}

#[test]
fn a_swing_that_has_begun_is_not_turned_into_a_parry() {
    let mut solo = Solo::<Hero>::against(Kind::Boss, 1.0);
    solo.params.skill = 1.0;
    solo.run_to(Strike);
    solo.world[solo.enemy].begin(Ability::Claw);
    solo.run_until(|solo| solo.world.is_threatened(HERO));
    solo.run_until(|solo| !solo.world.is_threatened(HERO));
    assert_eq!(solo.path(), ["Explore + Ready", "Engage", "Strike"]);
}

#[test]
fn death_leaves_both_regions() {
    let mut solo = under_attack(1.0);
    solo.run_to(Guard);
    solo.hit(wounding(1000.0));
    assert!(solo.brain.is_finished() && !solo.brain.is_in(Legs) && !solo.brain.is_in(Arms));
}
