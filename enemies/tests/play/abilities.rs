//! The game's side of `run`: timing, cooldowns, groups and picking.

use braingraph::{Execute, Status};
use enemies::arena::Pawn;
use enemies::capabilities::Combatant;
use enemies::game::{Ability, Cast, Kind, Signal, Stance, Timing};

use crate::rig::{FAR, HERO, POST, face_off, pass, signals};

#[test]
fn an_attack_winds_up_hits_once_and_recovers() {
    let (mut world, grunt) = face_off(Kind::Grunt, 1.0);
    world[grunt].begin(Ability::Slash);
    for (millis, timing, hits, status) in [
        (380, Some(Timing::WindUp), 0, Status::Running),
        (20, Some(Timing::Active), 1, Status::Running),
        (100, Some(Timing::Recovery), 0, Status::Running),
        (280, Some(Timing::Recovery), 0, Status::Running),
        (20, None, 0, Status::Done),
        (1000, None, 0, Status::Done),
    ] {
        pass(&mut world, millis);
        assert_eq!(
            world[grunt].casting.casts().map(Cast::timing).next(),
            timing
        );
        assert_eq!(signals(&mut world[HERO]).len(), hits);
        assert_eq!(Pawn::new(&mut world, grunt).poll(&Ability::Slash), status);
    }
}

#[test]
fn a_blow_misses_what_is_out_of_range_or_behind() {
    for (gap, hits) in [(1.7, 1), (1.9, 0), (-1.0, 0)] {
        let (mut world, grunt) = face_off(Kind::Grunt, gap);
        world[grunt].begin(Ability::Slash);
        pass(&mut world, 800);
        assert_eq!(signals(&mut world[HERO]).len(), hits, "at {gap}");
    }
}

#[test]
fn a_rush_carries_its_user_until_it_touches() {
    let (mut world, hound) = face_off(Kind::Hound, 3.0);
    world[hound].begin(Ability::Pounce);
    pass(&mut world, 1500);
    assert!((2.0..2.2).contains(&(world[hound].motion.position.x - POST)));
    assert!(matches!(
        signals(&mut world[HERO])[..],
        [Signal::Damaged { .. }]
    ));
}

#[test]
fn a_cancelled_attack_never_lands_and_frees_its_group() {
    let (mut world, grunt) = face_off(Kind::Grunt, 1.0);
    world[grunt].begin(Ability::Cleave);
    Pawn::new(&mut world, grunt).cancel(&Ability::Cleave);
    assert!(world[grunt].casting.is_ready(Ability::Slash));
    pass(&mut world, 2000);
    assert_eq!(signals(&mut world[HERO]), []);
}

#[test]
fn an_exclusion_group_runs_one_ability_at_a_time() {
    let (mut world, _) = face_off(Kind::Grunt, FAR);
    let mut hero = Pawn::new(&mut world, HERO);
    assert_eq!(hero.start(&Ability::Cut), Status::Running);
    assert_eq!(hero.start(&Ability::Parry), Status::Failed);
    assert_eq!(hero.start(&Ability::Dash), Status::Running);
    assert_eq!(hero.poll(&Ability::Cut), Status::Running);
}

#[test]
fn an_ability_outside_the_kit_fails() {
    let (mut world, grunt) = face_off(Kind::Grunt, 1.0);
    assert_eq!(world[grunt].begin(Ability::Slam), Status::Failed);
}

#[test]
fn the_best_ability_follows_priority_range_and_cooldown() {
    let (mut world, grunt) = face_off(Kind::Grunt, 2.5);
    assert_eq!(Pawn::new(&mut world, grunt).best_ability(), None);
    world[HERO].motion.position.x = POST + 1.0;
    assert_eq!(
        Pawn::new(&mut world, grunt).best_ability(),
        Some(Ability::Cleave)
    );

    world[grunt].begin(Ability::Cleave);
    assert_eq!(Pawn::new(&mut world, grunt).best_ability(), None);
    pass(&mut world, 4980);
    assert_eq!(
        Pawn::new(&mut world, grunt).best_ability(),
        Some(Ability::Slash)
    );
    assert_eq!(world[grunt].begin(Ability::Cleave), Status::Failed);
    pass(&mut world, 20);
    assert_eq!(
        Pawn::new(&mut world, grunt).best_ability(),
        Some(Ability::Cleave)
    );
}

#[test]
fn a_parry_turns_all_but_an_unstoppable_blow() {
    for (attack, wind_up, turned) in [(Ability::Claw, 400, true), (Ability::Slam, 900, false)] {
        let (mut world, boss) = face_off(Kind::Boss, 1.0);
        world[boss].begin(attack);
        pass(&mut world, wind_up - 100);
        assert_eq!(world.is_threatened(HERO), turned);
        world[HERO].begin(Ability::Parry);
        pass(&mut world, 200);
        assert_eq!(world[boss].body.stance() == Stance::Staggered, turned);
        assert_eq!(world[HERO].body.health() >= 1.0, turned);
    }
}
