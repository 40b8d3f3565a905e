//! `wait on`.

use braingraph::prelude::*;

use crate::rig::{Name, Rig};
use crate::sequence_rig::sequence;

#[test]
fn it_handles_the_signal_at_once_and_goes_on_at_its_next_turn() {
    sequence!(c, { wait on "go"; c.say("next"); } signals Name;);
    let mut rig = Rig::<Test>::running();
    assert_eq!((&*rig.signal("other"), rig.report.unhandled), ("", true));
    assert_eq!(rig.tick(1), "");
    assert_eq!((&*rig.signal("go"), rig.report.unhandled), ("", false));
    assert_eq!(rig.tick(0), "next done");
}

#[test]
fn its_guard_and_block_see_the_bindings_and_it_takes_one_signal() {
    sequence!(c, {
        let mut kept: u8 = 0;
        wait on n @ 1.. if c.read("guard", n) > 4 => { c.say("block"); kept = n; }
        c.say(kept);
    } signals u8;);
    let mut rig = Rig::<Test>::running();
    assert_eq!((&*rig.signal(2_u8), rig.report.unhandled), ("guard?", true));
    assert_eq!(rig.signal(5_u8), "guard? block");
    assert_eq!((&*rig.signal(6_u8), rig.report.unhandled), ("", true));
    assert_eq!(rig.tick(1), "5 done");
}

#[test]
fn it_does_not_see_a_signal_from_before_it_began() {
    sequence!(c, { wait on "go"; c.say("one"); wait on "go"; } signals Name;);
    let mut rig = Rig::<Test>::running();
    rig.signal("go");
    rig.signal("go");
    assert_eq!(rig.ticks(1), ["one", ""]);
}

#[test]
fn every_waiting_branch_sees_the_signal_whatever_the_gates_say() {
    sequence!(c, {
        join { wait on "go" => { c.say("left"); } wait on _ => { c.say("right"); } }
    } signals Name; gate !c.is("stunned"););
    let mut rig = Rig::<Test>::running();
    assert_eq!(rig.set("stunned").signal("go"), "left right");
    assert_eq!(rig.tick(1), "");
    assert_eq!(rig.clear("stunned").tick(1), "done");
}

#[test]
fn it_comes_after_its_states_rules_unless_one_made_a_transition() {
    brain! {
        Listener(c: &mut crate::rig::Game);
        signals Name;
        state A {
            sequence { wait on _ => { c.say("step"); } }
            on "react" => { c.say("rule"); }
            on "leave" => A;
        }
    }
    assert_eq!(Rig::<Listener>::running().signal("react"), "rule step");
    assert_eq!(Rig::<Listener>::running().signal("leave"), "-A +A");
}
