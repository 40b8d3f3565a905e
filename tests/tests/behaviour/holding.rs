//! A `when` whose target is already active.

use braingraph::prelude::*;

use crate::rig::{Game, Name, Rig};

brain! {
    Selector(c: &mut Game);
    signals Name;
    initial Rest;
    when c.is("near") => Chase { c.say("effect"); }
    when c.ask("far") => Rest;
    when c.is("react") => { c.say("reaction"); }
    when c.is("dead") => Dead;
    on "hit" => Flinch;
    state Rest;
    state Chase { when c.is("inner") => Flinch; }
    state Flinch;
    final state Dead;
}

fn chasing() -> Rig<Selector> {
    let mut rig = Rig::running();
    assert_eq!(rig.set("near").tick(1), "-Rest effect +Chase");
    rig
}

#[test]
fn a_rule_that_holds_does_nothing_and_later_ones_are_not_read() {
    let mut rig = chasing();
    assert_eq!(rig.set("far").tick(1), "");
    assert_eq!(rig.clear("near").tick(1), "far? -Chase +Rest");
}

#[test]
fn the_search_goes_on_to_reactions_final_states_and_children() {
    assert_eq!(chasing().set("react").tick(1), "reaction");
    assert_eq!(chasing().set("dead").tick(1), "-Chase +Dead");
    assert_eq!(chasing().set("inner").tick(1), "-Chase +Flinch");
}

#[test]
fn a_selector_pulls_the_brain_back() {
    let mut rig = chasing();
    rig.signal("hit");
    assert_eq!(rig.tick(1), "-Flinch effect +Chase");
}

#[test]
fn a_rule_holds_whatever_its_for_says() {
    brain! {
        Slow(c: &mut Game);
        initial A;
        when c.is("a") for 100s => A;
        when true => B;
        state A;
        state B;
    }
    let mut rig = Rig::<Slow>::new();
    assert_eq!(rig.set("a").ticks(1), ["+A", ""]);
    assert_eq!(rig.clear("a").tick(1), "-A +B");
}

#[test]
fn holding_passes_over_neither_ways_out_nor_after() {
    brain! {
        Exits(c: &mut Game);
        initial Outer;
        state Outer {
            initial A;
            when true => A;
            when c.is("out") => Away;
            after 10ms => B;
            state A;
            state B;
        }
        state Away;
    }
    assert_eq!(
        Rig::<Exits>::running().set("out").tick(1),
        "-A -Outer +Away"
    );
    assert_eq!(Rig::<Exits>::running().ticks(10), ["-A +B", "-B +A"]);
}

#[test]
fn a_when_that_targets_its_own_state_restarts_it() {
    brain! {
        Again(c: &mut Game);
        state A { when true => A; }
    }
    assert_eq!(Rig::<Again>::running().tick(1), "-A +A");
}
