//! Poise, stances and status effects, with no brain at work.

use braingraph::Status;
use enemies::game::{Ability, Actor, Blow, Effect, Impact, Kind, Signal, Stance, Vec2};

use crate::rig::{FAR, POST, breaking, face_off, pass, signals, wounding};

const FROM: Vec2 = Vec2::on_floor(0.0);
/// A grunt's poise takes one of these, and breaks at the second.
const SHOVE: Blow = Blow::new(1.0, 12.0, Impact::Heavy);

#[track_caller]
fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() < 0.01, "{found} is not {expected}");
}

#[test]
fn blows_add_up_until_poise_breaks_and_then_it_starts_afresh() {
    let (mut world, grunt) = face_off(Kind::Grunt, FAR);
    for _ in 0..2 {
        world[grunt].take(&SHOVE, FROM);
        assert_eq!(world[grunt].body.stance(), Stance::Controlled);
        world[grunt].take(&SHOVE, FROM);
        assert_eq!(world[grunt].body.stance(), Stance::Staggered);
        pass(&mut world, 700);
    }
}

#[test]
fn poise_comes_back_with_time() {
    let (mut world, grunt) = face_off(Kind::Grunt, FAR);
    world[grunt].take(&SHOVE, FROM);
    pass(&mut world, 2000);
    world[grunt].take(&SHOVE, FROM);
    assert_eq!(world[grunt].body.stance(), Stance::Controlled);
}

#[test]
fn each_impact_takes_control_for_its_own_time() {
    for (impact, stance, millis) in [
        (Impact::Light, Stance::Hurt, 240),
        (Impact::Heavy, Stance::Staggered, 680),
        (Impact::Launch, Stance::KnockedUp, 680),
    ] {
        let (mut world, grunt) = face_off(Kind::Grunt, FAR);
        world[grunt].motion.head_for(0.0, 3.0);
        world[grunt].take(&breaking(impact), FROM);
        pass(&mut world, millis);
        assert_eq!(world[grunt].body.stance(), stance);
        assert_eq!(world[grunt].motion.is_grounded(), impact != Impact::Launch);
        assert_eq!(world[grunt].begin(Ability::Slash), Status::Failed);
        assert_near(world[grunt].motion.position.x, POST);
        pass(&mut world, 60);
        assert_eq!(world[grunt].body.stance(), Stance::Controlled);
        assert_eq!(world[grunt].begin(Ability::Slash), Status::Running);
    }
}

#[test]
fn the_dead_stay_dead_and_die_once() {
    let (mut world, grunt) = face_off(Kind::Grunt, FAR);
    world[grunt].take(&wounding(70.0), FROM);
    assert_eq!(signals(&mut world[grunt]).last(), Some(&Signal::Died));
    world[grunt].take(&breaking(Impact::Launch), FROM);
    world[grunt].suffer_parry();
    world[grunt].kill();
    world[grunt].body.heal();
    pass(&mut world, 2000);
    assert_eq!(world[grunt].body.stance(), Stance::Dead);
    assert_eq!(signals(&mut world[grunt]), []);
}

#[test]
fn burning_drains_health_until_it_wears_off() {
    let (mut world, grunt) = face_off(Kind::Grunt, FAR);
    world[grunt].take(&wounding(0.0).leaving(Effect::Burning), FROM);
    pass(&mut world, 5000);
    assert!(!world[grunt].body.effects.has(Effect::Burning));
    assert_near(world[grunt].body.health() * 70.0, 70.0 - 12.0);
}

#[test]
fn burning_can_kill() {
    let (mut world, grunt) = face_off(Kind::Grunt, FAR);
    world[grunt].take(&wounding(69.0).leaving(Effect::Burning), FROM);
    assert!(world[grunt].body.is_alive());
    pass(&mut world, 1000);
    assert_eq!(signals(&mut world[grunt]).last(), Some(&Signal::Died));
}

#[test]
fn a_slowed_body_goes_at_half_speed_until_that_wears_off() {
    let (mut world, grunt) = face_off(Kind::Grunt, FAR);
    world[grunt].take(&wounding(0.0).leaving(Effect::Slowed), FROM);
    world[grunt].motion.head_for(0.0, 2.0);
    pass(&mut world, 1000);
    assert_near(world[grunt].motion.position.x, POST - 1.0);
    pass(&mut world, 2000);
    let x = world[grunt].motion.position.x;
    pass(&mut world, 1000);
    assert_near(world[grunt].motion.position.x, x - 2.0);
}

#[test]
fn blows_and_burns_pass_an_invulnerable_body_by() {
    let (mut world, boss) = face_off(Kind::Boss, FAR);
    world[boss].body.effects.apply(Effect::Burning);
    world[boss].body.invulnerable = true;
    world[boss].take(&breaking(Impact::Heavy), FROM);
    pass(&mut world, 500);
    assert!(world[boss].body.is_controlled() && world[boss].body.health() >= 1.0);
    assert_eq!(signals(&mut world[boss]), []);
}

#[test]
fn an_open_weak_point_doubles_damage() {
    let mut boss = Actor::new(Kind::Boss, POST);
    boss.body.weak_point_open = true;
    boss.take(&wounding(30.0), FROM);
    assert_eq!(
        signals(&mut boss),
        [Signal::Damaged {
            amount: 60.0,
            from: FROM
        }]
    );
    assert_near(boss.body.health(), 0.9);
}
