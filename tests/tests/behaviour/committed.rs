//! States that hold off their ancestors.

use braingraph::prelude::*;

use crate::rig::{Game, Name, Rig};

brain! {
    Swing(c: &mut Game);
    signals Name;
    commands Name;
    initial Attack;
    on "parry" => Flee;
    when c.ask("scared") => Flee;
    after 100ms => Flee;
    when c.is("react") => { c.say("reaction"); }
    when c.is("dead") => Dead;
    committed state Attack {
        sequence { run "slash"; }
        when c.is("own") => Idle;
        done => Idle;
    }
    state Idle;
    state Flee;
    final state Dead;
}

#[test]
fn polled_transitions_of_ancestors_are_passed_over_unread() {
    let mut rig = Rig::<Swing>::running();
    assert_eq!(rig.set("scared").ticks(500), ["poll:slash", "poll:slash"]);
}

#[test]
fn signals_reactions_its_own_rules_and_finishing_get_through() {
    let rig = Rig::<Swing>::running;
    assert_eq!(rig().signal("parry"), "cancel:slash -Attack +Flee");
    assert_eq!(rig().set("react").tick(1), "reaction poll:slash");
    assert_eq!(rig().set("own").tick(1), "cancel:slash -Attack +Idle");
    assert_eq!(rig().set("dead").tick(1), "cancel:slash -Attack +Dead");
}

#[test]
fn its_done_waits_for_the_next_search_so_that_ancestors_come_first() {
    let mut rig = Rig::<Swing>::running();
    rig.answer("slash", Status::Done);
    assert_eq!(rig.ticks(1), ["poll:slash", "scared? -Attack +Idle"]);

    let mut rig = Rig::<Swing>::running();
    rig.answer("slash", Status::Done).set("scared");
    assert_eq!(rig.ticks(1), ["poll:slash", "scared? -Attack +Flee"]);
}

#[test]
fn an_after_that_was_held_off_fires_later() {
    let mut rig = Rig::<Swing>::running();
    rig.answer("slash", Status::Done);
    assert_eq!(rig.ticks(500), ["poll:slash", "scared? -Attack +Flee"]);
}

#[test]
fn one_that_cannot_become_done_holds_every_ancestor_off_until_it_is_left() {
    brain! {
        Stance(c: &mut Game);
        initial Outer;
        when true => Away;
        state Outer {
            initial Firm;
            committed state Firm { gate !c.is("stunned"); after 20ms => Loose; }
            state Loose;
        }
        state Away;
    }
    let mut rig = Rig::<Stance>::running();
    assert_eq!(rig.set("stunned").tick(10), "");
    assert_eq!(
        rig.clear("stunned").ticks(10),
        ["", "-Firm +Loose", "-Loose -Outer +Away"]
    );
}
