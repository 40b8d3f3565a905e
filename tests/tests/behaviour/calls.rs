//! The generated calls and types.

use braingraph::prelude::*;

use crate::rig::{Game, Name, Rig, ms};

brain! {
    Door(c: &mut Game);
    signals out: Name;
    blackboard bb { knocks: u8 = 1 }
    initial Shut;
    on "opened" => { c.say("creak"); }
    state Shut { initial Locked; tick { bb.knocks += 1; } state Locked; state Latched; }
    state Open { enter { out.raise("opened"); } }
    final state Broken;
}

fn is_new(brain: &Door) -> bool {
    format!("{brain:?}") == format!("{:?}", Door::new())
}

#[test]
fn a_new_brain_is_in_no_state() {
    let brain = Door::new();
    assert_eq!((brain.state(), brain.active().count()), (None, 0));
    assert!(DoorState::ALL.iter().all(|&state| !brain.is_in(state)));
    assert!(!brain.is_finished());
    assert!(is_new(&Door::default()));
}

#[test]
fn start_enters_and_does_no_more() {
    let mut rig = Rig::<Door>::new();
    assert_eq!([rig.start(), rig.start()], ["+Shut +Locked", ""]);
    assert_eq!(rig.brain.blackboard().knocks, 1);
}

#[test]
fn state_is_the_leaf_and_is_in_takes_its_ancestors_too() {
    use DoorState::{Latched, Locked, Open, Shut};
    let brain = Rig::<Door>::running().brain;
    assert_eq!(brain.state(), Some(Locked));
    assert_eq!(
        [Shut, Locked, Latched, Open].map(|state| brain.is_in(state)),
        [true, true, false, false]
    );
    assert_eq!(brain.active().collect::<Vec<_>>(), [Shut, Locked]);
}

#[test]
fn stop_leaves_every_state_and_resets() {
    let mut rig = Rig::<Door>::running();
    assert!(!is_new(&rig.brain));
    assert_eq!([rig.stop(), rig.stop()], ["-Locked -Shut", ""]);
    assert!(is_new(&rig.brain));
}

#[test]
fn stop_resets_the_blackboard_of_a_brain_that_never_started() {
    let mut rig = Rig::<Door>::new();
    rig.brain.blackboard_mut().knocks = 9;
    rig.stop();
    assert!(is_new(&rig.brain));
}

#[test]
fn reset_equals_a_new_brain() {
    let mut brain = Rig::<Door>::running().brain;
    brain.reset();
    assert!(is_new(&brain));
}

#[test]
fn force_starts_the_brain_and_is_a_transition_like_any_other() {
    let mut rig = Rig::<Door>::new();
    assert_eq!(
        rig.force(DoorState::Latched),
        "+Shut +Locked -Locked +Latched"
    );
    assert_eq!(rig.force(DoorState::Shut), "-Latched -Shut +Shut +Locked");
    assert_eq!(rig.force(DoorState::Broken), "-Locked -Shut +Broken");
    assert!(rig.brain.is_finished());
    assert_eq!(rig.force(DoorState::Open), "-Broken +Open creak");
    assert!(!rig.brain.is_finished());
}

#[test]
fn a_brain_without_params_is_called_without_with() {
    let (mut brain, mut game) = (Door::new(), Game::default());
    assert!(brain.start(&mut game).changed);
    brain.blackboard_mut().knocks = 5;
    brain.tick(&mut game, ms(1));
    assert_eq!(brain.blackboard().knocks, 6);
    assert!(brain.signal(&mut game, "other").unhandled);
    assert!(brain.force(&mut game, DoorState::Broken).finished);
    brain.stop(&mut game);
    assert!(is_new(&brain));
}

#[test]
fn a_brain_can_cross_threads_and_a_state_is_a_printable_key() {
    let brain = Rig::<Door>::running().brain;
    let seen: std::collections::HashSet<_> =
        std::thread::scope(|scope| scope.spawn(|| brain.active().collect()).join().unwrap());
    assert!(seen.contains(&DoorState::Locked));
    assert_eq!(
        format!("{0} {0:?} {0:>7}", DoorState::Open),
        "Open Open    Open"
    );
}
