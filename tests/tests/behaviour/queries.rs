//! `in` and `ready`.

use braingraph::prelude::*;

use crate::rig::{Game, Name, Rig};

brain! {
    Test(c: &mut Game);
    signals Name;
    initial Idle;
    on "in" if in Slam => { c.say("in"); }
    on "ready" if ready Slam && c.read("rest", true) => { c.say("ready"); }
    on "hit" if !in Slam => Flinch;
    on "slam" => Down;
    on "idle" => Idle;
    state Idle;
    state Flinch;
    state Slam { cooldown 10ms; state Down; }
}

#[test]
fn in_is_true_of_an_active_state() {
    let mut rig = Rig::<Test>::running();
    assert_eq!(rig.signal("in"), "");
    assert_eq!(rig.signal("hit"), "-Idle +Flinch");
    rig.signal("slam");
    assert_eq!(rig.signal("in"), "in");
    assert_eq!(rig.signal("hit"), "");
}

#[test]
fn ready_is_false_while_a_state_is_active_or_cooling() {
    let mut rig = Rig::<Test>::running();
    assert_eq!(rig.signal("ready"), "rest? ready");
    rig.signal("slam");
    assert_eq!(rig.signal("ready"), "");
    rig.signal("idle");
    assert_eq!(rig.signal("ready"), "");
    rig.ticks::<2>(10);
    assert_eq!(rig.signal("ready"), "rest? ready");
}

#[test]
fn initial_sees_its_own_state_and_the_regions_before_it() {
    brain! {
        Regions(c: &mut Game);
        parallel state All {
            state Left {
                initial Wrong if in Right || in Wrong || !in Left || !in All;
                initial First;
                state Wrong;
                state First;
            }
            state Right {
                initial Second if in First && ready Second;
                initial Fallback;
                state Second { cooldown 1s; }
                state Fallback;
            }
        }
    }
    let mut rig = Rig::<Regions>::new();
    assert_eq!(rig.start(), "+All +Left +First +Right +Second");
    assert_eq!(
        rig.force(RegionsState::All),
        "-Second -Right -First -Left -All +All +Left +First +Right +Fallback"
    );
}

#[test]
fn gates_steps_and_routines_can_ask_about_another_region() {
    brain! {
        Regions(c: &mut Game);
        routine Await() { wait until in Open; }
        parallel state All {
            state Door { initial Shut; state Shut { when c.is("key") => Open; } state Open; }
            state Walker { sequence { call Await(); c.say("walk"); } }
            state Draught { gate in Open; tick { c.say("wind"); } }
        }
    }
    let mut rig = Rig::<Regions>::running();
    assert_eq!(rig.tick(10), "");
    assert_eq!(rig.set("key").ticks(10), ["-Shut +Open walk", "wind"]);
}
