//! One enemy that uses most of the language plays as it reads.

mod game;
// The macro's own warnings are `deprecated`, which the rest of this crate expects.
#[deny(warnings, deprecated, unused)]
mod guard;

use braingraph::prelude::*;

use crate::rig::ms;
use game::{Body, Signal};
use guard::{Elite, Guard, GuardParams};

#[derive(Default)]
struct Scene<B> {
    brain: B,
    body: Body,
}

impl<B: Listen<Body, Signal> + Brain<Params = GuardParams>> Scene<B> {
    /// Each gives what the body was asked to do, and then the state.
    fn tick(&mut self, millis: u64) -> String {
        self.brain
            .with(&GuardParams::default())
            .tick(&mut self.body, ms(millis));
        self.line()
    }

    fn signal(&mut self, signal: Signal) -> String {
        self.brain
            .with(&GuardParams::default())
            .signal(&mut self.body, signal);
        self.line()
    }

    fn line(&mut self) -> String {
        let mut words = std::mem::take(&mut self.body.log);
        words.push(format!("[{}]", self.brain.state().unwrap()));
        words.join(" ")
    }

    /// Chasing enemy 9, who is out of range at `(20, 1)`.
    fn chasing() -> Self {
        let mut scene = Self::default();
        scene.body.foe = Some((9, (20, 1)));
        assert_eq!(scene.signal(Signal::Hit { by: 9 }), "[Alarm]");
        assert_eq!(scene.tick(100), "Play(Shout) [Alarm]");
        assert_eq!(scene.tick(100), "help:9 [Chase]");
        assert_eq!(scene.tick(100), "Follow(9) [Chase]");
        scene
    }
}

#[test]
fn it_patrols_and_investigates_a_noise() {
    let mut scene = Scene::<Guard>::default();
    assert_eq!(
        scene.tick(100),
        "FindPath { to: (1, 0) } MoveTo((1, 0)) [Patrol]"
    );
    assert_eq!(scene.tick(100), "Play(LookAbout) [Patrol]");
    assert_eq!(
        scene.tick(100),
        "FindPath { to: (2, 0) } MoveTo((2, 0)) [Patrol]"
    );
    assert_eq!(
        scene.signal(Signal::Noise { at: (5, 5) }),
        "cancel:MoveTo((2, 0)) [Investigate]"
    );
    assert_eq!(
        scene.tick(100),
        "FindPath { to: (5, 5) } MoveTo((5, 5)) [Investigate]"
    );
    assert_eq!(scene.tick(100), "Play(LookAbout) [Investigate]");
    assert_eq!(scene.tick(100), "Play(LookAbout) [Investigate]");
    assert_eq!(scene.tick(100), "[Patrol]");
}

#[test]
fn it_raises_the_alarm_once_it_has_seen_an_enemy_for_long_enough() {
    let mut scene = Scene::<Guard>::default();
    scene.tick(100);
    scene.body.foe = Some((4, (20, 0)));
    assert_eq!(scene.tick(100), "Play(LookAbout) [Patrol]");
    assert_eq!(
        scene.tick(500),
        "FindPath { to: (2, 0) } MoveTo((2, 0)) [Patrol]"
    );
    assert_eq!(scene.tick(100), "cancel:MoveTo((2, 0)) Play(Shout) [Alarm]");
    assert_eq!(scene.tick(100), "help:4 [Chase]");
}

#[test]
fn it_shoots_while_its_grenade_cools() {
    let mut scene = Scene::<Guard>::chasing();
    scene.body.foe = Some((9, (3, 1)));
    assert_eq!(
        scene.tick(100),
        "cancel:Follow(9) mark:Some((3, 1)) Play(WindUp) [Grenade]"
    );
    assert_eq!(scene.tick(100), "Grenade((3, 1)) [Grenade]");
    assert_eq!(scene.tick(100), "mark:None [Chase]");
    assert_eq!(scene.tick(100), "Strafe Shoot(9) [Burst]");
    assert_eq!(scene.tick(100), "cancel:Strafe [Burst]");
    assert_eq!(scene.tick(300), "[Chase]");
    assert_eq!(scene.tick(1900), "Follow(9) [Chase]");
    assert_eq!(scene.tick(100), "cancel:Follow(9) Strafe Shoot(9) [Burst]");
    scene.tick(100);
    scene.tick(300);
    assert_eq!(scene.tick(6100), "mark:Some((3, 1)) Play(WindUp) [Grenade]");
    assert_eq!(
        scene.signal(Signal::Died),
        "cancel:Play(WindUp) mark:None [Dead]"
    );
}

#[test]
fn it_searches_where_it_last_saw_an_enemy_that_has_vanished() {
    let mut scene = Scene::<Guard>::chasing();
    scene.body.foe = None;
    assert_eq!(scene.tick(100), "[Chase]");
    assert_eq!(scene.tick(2900), "[Chase]");
    assert_eq!(
        scene.tick(100),
        "cancel:Follow(9) FindPath { to: (20, 1) } MoveTo((20, 1)) [Investigate]"
    );
}

#[test]
fn a_hurt_guard_hides_once_in_twelve_seconds() {
    let mut scene = Scene::<Guard>::chasing();
    scene.body.is_hurt = true;
    let hides = "cancel:Follow(9) FindCover { from: (20, 1) } FindPath { to: (-20, -1) } MoveTo((-20, -1)) [Hurt]";
    assert_eq!(scene.tick(100), hides);
    assert_eq!(scene.tick(100), "[Hurt]");
    // A `committed` state ends a tick later, so that the rules around it get their turn.
    assert_eq!(scene.tick(2000), "[Hurt]");
    assert_eq!(scene.tick(100), "Follow(9) [Chase]");
    scene.body.is_stunned = true;
    assert_eq!(scene.tick(11_900), "[Chase]");
    scene.body.is_stunned = false;
    assert_eq!(scene.tick(99), "[Chase]");
    assert_eq!(scene.tick(1), hides);
}

#[test]
fn a_hurt_elite_roars_and_a_save_keeps_its_foe_and_its_cooldown() {
    let mut scene = Scene::<Elite>::chasing();
    scene.body.is_hurt = true;
    assert_eq!(scene.tick(100), "cancel:Follow(9) Play(Roar) [Hurt]");
    assert_eq!(scene.tick(100), "[Hurt]");
    assert_eq!(scene.tick(100), "Follow(9) [Chase]");
    scene.brain = serde_json::from_str(&serde_json::to_string(&scene.brain).unwrap()).unwrap();
    assert_eq!(scene.tick(11_999), "[Chase]");
    assert_eq!(scene.tick(1), "cancel:Follow(9) Play(Roar) [Hurt]");
}
