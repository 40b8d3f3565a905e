//! Suspended states.

use braingraph::prelude::*;

use crate::rig::{Game, Name, Rig};

brain! {
    Gated(c: &mut Game);
    signals Name;
    commands Name;
    gate !c.is("paused");
    tick { c.say("root"); }
    state Body {
        gate !c.is("stunned");
        initial Attack;
        on "hit" => Hurt;
        when c.is("rule") => { c.say("rule"); }
        state Attack {
            exit { c.say("exit"); }
            after 20ms => { c.say("after"); }
            sequence { run "slash"; }
            failed => Hurt;
        }
        state Hurt { enter { c.say("enter"); } tick { c.say("hurt"); } }
    }
}

#[test]
fn a_closed_gate_stills_its_state_and_all_below_but_not_above() {
    let mut rig = Rig::<Gated>::running();
    assert_eq!(rig.tick(10), "root poll:slash");
    assert_eq!(rig.set("stunned").set("rule").ticks(500), ["root", "root"]);
    assert!(rig.brain.is_in(GatedState::Attack));
    assert_eq!(rig.clear("stunned").tick(9), "rule root poll:slash");
    assert_eq!(rig.tick(1), "rule after root poll:slash");
}

#[test]
fn signals_and_their_blocks_run_behind_a_closed_gate() {
    let mut rig = Rig::<Gated>::running();
    rig.set("stunned").set("paused");
    assert_eq!(rig.signal("hit"), "cancel:slash exit -Attack +Hurt enter");
    assert_eq!(rig.tick(1), "");
}

#[test]
fn a_command_broken_off_meanwhile_fails_at_the_next_poll() {
    let mut rig = Rig::<Gated>::running();
    assert_eq!(
        rig.set("stunned").answer("slash", Status::Failed).tick(1),
        "root"
    );
    assert_eq!(
        rig.clear("stunned").tick(1),
        "root poll:slash exit -Attack +Hurt enter"
    );
}

#[test]
fn the_roots_gate_keeps_a_tick_from_starting_the_brain_but_no_other_call() {
    let mut rig = Rig::<Gated>::new();
    assert_eq!(rig.set("paused").tick(1), "");
    assert_eq!(rig.brain.state(), None);
    assert_eq!(rig.start(), "+Body +Attack");
    rig.stop();
    assert_eq!(rig.signal("other"), "+Body +Attack");
}

#[test]
fn waits_and_spans_stand_still() {
    brain! {
        Still(c: &mut Game);
        state A {
            gate !c.is("stunned");
            when !c.ask("calm") for 20ms => { c.say("span"); }
            sequence { wait 20ms; c.say("wait"); }
        }
    }
    let mut rig = Rig::<Still>::running();
    assert_eq!(rig.tick(10), "calm?");
    assert_eq!(rig.set("stunned").set("calm").tick(500), "");
    assert_eq!(rig.clear("stunned").clear("calm").tick(9), "calm?");
    assert_eq!(rig.tick(1), "calm? span wait");
}

#[test]
fn a_gate_is_read_once_a_tick_for_each_entry() {
    brain! {
        Counted(c: &mut Game);
        gate !c.ask("root");
        state A {
            gate !c.ask("a");
            when c.is("again") => A;
            tick { c.say("tick"); }
        }
    }
    let mut rig = Rig::<Counted>::new();
    assert_eq!(rig.ticks(1), ["root? +A a? tick", "root? a? tick"]);
    assert_eq!(rig.set("again").tick(1), "root? a? -A +A a? tick");
}

#[test]
fn a_state_entered_behind_its_own_gate_does_not_act() {
    brain! {
        Shut(c: &mut Game);
        initial A;
        state A { when true => B; }
        state B { gate c.is("open"); tick { c.say("tick"); } }
    }
    let mut rig = Rig::<Shut>::new();
    assert_eq!(rig.tick(1), "+A -A +B");
    assert_eq!(rig.set("open").tick(1), "tick");
}
