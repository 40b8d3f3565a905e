//! A brain that is loaded goes on as if it had never been saved.

use braingraph::prelude::*;
use serde::{Deserialize, Serialize};

use crate::formats::Way;
use crate::game::{Game, reload};
use crate::veteran::{VeteranState, future, played};

#[test]
fn a_save_at_any_tick_has_the_same_future() {
    let mut places = String::new();
    for (ticks, way) in (0..200).zip(Way::all().cycle()) {
        let (brain, game) = played(ticks);
        places += &serde_json::to_string(&brain).unwrap();
        assert_eq!(
            future(way.pass(&brain), game.clone()),
            future(brain, game),
            "after {ticks} ticks, {way:?}"
        );
    }
    for place in [
        "running",
        "waiting",
        "testing",
        "\"done\"",
        "\"failed\"",
        "\"arm\"",
        "\"Fight\":[",
        "Shut",
    ] {
        assert!(places.contains(place), "no save held {place}");
    }
}

#[test]
fn a_state_entered_between_ticks_still_skips_its_first_advance() {
    for state in [VeteranState::Rest, VeteranState::Combo] {
        let (mut brain, mut game) = played(5);
        brain.force(&mut game, state);
        assert_eq!(future(reload(&brain), game.clone()), future(brain, game));
    }
}

#[test]
fn a_finished_brain_stays_finished_and_a_new_one_keeps_its_blackboard() {
    brain! {
        #[brain(serde)]
        Brief(c: &mut Game);
        blackboard bb { seen: u8 }
        initial Live;
        state Live { when true => Dead; }
        final state Dead { enter { c.say("+Dead"); } }
    }
    let (mut brain, mut game) = (Brief::new(), Game::default());
    brain.blackboard_mut().seen = 3;
    brain = reload(&brain);
    assert_eq!((brain.state(), brain.blackboard().seen), (None, 3));

    assert_eq!(game.tick(&mut brain), "+Dead");
    brain = reload(&brain);
    assert!(brain.is_finished());
    assert_eq!(game.tick(&mut brain), "");
}

/// JSON writes this as `null`, which an `Option` around it would lose.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Unit;

impl Execute<Unit> for u8 {
    fn start(&mut self, _: &Unit) -> Status {
        Status::Running
    }

    fn poll(&mut self, _: &Unit) -> Status {
        Status::Running
    }

    fn cancel(&mut self, _: &Unit) {
        *self += 1;
    }
}

#[test]
fn a_command_with_no_data_is_still_running() {
    brain! {
        #[brain(serde)]
        Plain(cancels: &mut u8);
        commands Unit;
        state Busy { sequence { run Unit else {} } }
    }
    let (mut brain, mut cancels) = (Plain::new(), 0);
    brain.tick(&mut cancels, std::time::Duration::ZERO);
    reload::<Plain>(&brain).stop(&mut cancels);
    assert_eq!(cancels, 1);
}

#[test]
fn a_brain_that_can_be_saved_allocates_nothing_to_run() {
    brain! {
        #[brain(serde)]
        Plain(cancels: &mut u8);
        commands Unit;
        state Busy { sequence { run Unit else {} } after 1s => Busy; }
    }
    let mut cancels = 0;
    let counted = allocation_counter::measure(|| {
        let mut brain = Plain::new();
        for _ in 0..3 {
            brain.tick(&mut cancels, std::time::Duration::from_secs(1));
        }
    });
    assert_eq!((counted.count_total, cancels), (0, 2));
}
