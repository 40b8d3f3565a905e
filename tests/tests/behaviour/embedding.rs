//! One brain inside another.

use braingraph::prelude::*;

use crate::rig::{Game, Name, Rig};

brain! {
    Guest(c: &mut Game);
    signals out: Name;
    commands Name;
    params p { attack: Name = "bite" }
    blackboard bb { entries: u8 }
    gate !c.is("stunned");
    initial Watch;
    enter { bb.entries += 1; c.say(bb.entries); }
    on "flee" => Fled;
    on "shared" => { c.say("guest"); }
    on "shout" => { out.raise("heard"); }
    state Watch { when c.ask("guest") => Strike; }
    committed state Strike { sequence { run p.attack; } done => Won; }
    final state Won;
    final state Fled;
}

brain! {
    Host(c: &mut Game);
    signals Name;
    params p { guest: GuestParams }
    initial Inside;
    on "shared" => { c.say("host"); }
    on "heard" => { c.say("heard"); }
    when c.is("leave") => Outside;
    state Inside {
        embed Guest(p.guest);
        when c.ask("host") => {}
        done Fled => Outside;
        done => { c.say("done"); }
    }
    state Outside;
}

#[test]
fn the_guests_root_is_the_embedding_states_only_child() {
    let mut rig = Rig::<Host>::new();
    assert_eq!(rig.tick(1), "+Inside +Guest 1 +Watch host? guest?");
    assert_eq!(rig.signal("shared"), "host guest");
    assert_eq!(rig.set("leave").tick(1), "-Watch -Guest -Inside +Outside");
}

#[test]
fn it_begins_anew_at_each_entry() {
    let line = "-Watch -Guest -Inside +Inside +Guest 1 +Watch";
    assert_eq!(Rig::<Host>::running().force(HostState::Inside), line);
}

#[test]
fn its_params_are_borrowed_at_each_call_and_leaving_cancels_its_command() {
    let mut rig = Rig::<Host>::running();
    rig.params.guest.attack = "claw";
    assert_eq!(
        rig.set("guest").tick(1),
        "host? guest? -Watch +Strike start:claw"
    );
    assert_eq!(rig.stop(), "cancel:claw -Strike -Guest -Inside");
}

#[test]
fn its_gate_is_its_own() {
    let mut rig = Rig::<Host>::new();
    assert_eq!(rig.set("stunned").tick(1), "+Inside +Guest 1 +Watch host?");
    assert!(!rig.report.suspended);
}

#[test]
fn its_finishing_makes_the_embedding_state_done() {
    let mut rig = Rig::<Host>::running();
    assert_eq!(
        rig.signal("flee"),
        "-Watch +Fled -Fled -Guest -Inside +Outside"
    );

    let mut rig = Rig::<Host>::running();
    rig.set("guest").answer("bite", Status::Done).tick(1);
    assert_eq!(rig.ticks(1), ["host? -Strike +Won done", "host?"]);
    assert_eq!(rig.signal("shared"), "host");
    assert!(!rig.brain.is_finished());
}

#[test]
fn its_committed_states_hold_off_the_host() {
    let mut rig = Rig::<Host>::running();
    rig.set("guest").tick(1);
    assert_eq!(
        rig.set("leave").answer("bite", Status::Done).tick(1),
        "host? poll:bite"
    );
    assert_eq!(rig.tick(1), "-Strike -Guest -Inside +Outside");
}

#[test]
fn what_it_raises_joins_the_hosts_queue() {
    assert_eq!(Rig::<Host>::running().signal("shout"), "heard");
}

#[test]
fn the_host_shows_only_its_own_states_but_reports_a_change_inside() {
    let mut rig = Rig::<Host>::running();
    rig.set("guest").tick(1);
    assert!(rig.report.changed);
    assert_eq!(rig.brain.state(), Some(HostState::Inside));
    assert_eq!(rig.brain.active().collect::<Vec<_>>(), [HostState::Inside]);
}

#[test]
fn a_guest_needs_no_signals_or_params_and_brings_its_own_random() {
    brain! {
        Coin(c: &mut Game);
        random u32::MAX;
        state Toss { sequence { choose { 1 => { c.say("heads"); } 1 => { c.say("tails"); } } } }
    }
    brain! {
        Purse(c: &mut Game);
        state Holding { embed Coin; }
    }
    brain! {
        Pocket(c: &mut Game);
        signals Name;
        random 0;
        parallel state Both {
            state Left { embed Purse; }
            state Right { sequence { choose { 1 => { c.say("heads"); } 1 => {} } } }
        }
    }
    let mut rig = Rig::<Pocket>::new();
    assert_eq!(
        rig.tick(1),
        "+Both +Left +Purse +Holding +Coin +Toss +Right tails heads"
    );
    assert_eq!(rig.signal("x"), "");
    assert!(rig.report.unhandled);
}
