//! Entry, exit, priority and reactions.

use braingraph::prelude::*;

use crate::rig::{Game, Name, Rig};

brain! {
    Nest(c: &mut Game);
    signals Name;
    initial A;
    on "leaf" => B2 { c.say("effect"); }
    on "outer" => A;
    on "inner" => A12;
    state A {
        initial A1;
        state A1 {
            initial A11;
            state A11 { on "self" => A11; on "parent" => A1; }
            state A12;
        }
    }
    state B { initial B1; state B1; state B2; }
}

#[test]
fn a_transition_leaves_inside_out_then_runs_its_effect_then_enters_outside_in() {
    assert_eq!(
        Rig::<Nest>::running().signal("leaf"),
        "-A11 -A1 -A effect +B +B2"
    );
}

#[test]
fn an_active_target_restarts_and_its_ancestors_do_not() {
    let mut rig = Rig::<Nest>::running();
    assert_eq!(rig.signal("self"), "-A11 +A11");
    assert_eq!(rig.signal("parent"), "-A11 -A1 +A1 +A11");
    assert_eq!(rig.signal("outer"), "-A11 -A1 -A +A +A1 +A11");
}

#[test]
fn what_is_left_depends_on_the_target_and_not_on_where_the_rule_is_written() {
    let mut rig = Rig::<Nest>::running();
    assert_eq!(rig.signal("inner"), "-A11 +A12");
    rig.signal("leaf");
    assert_eq!(rig.signal("inner"), "-B2 -B +A +A1 +A12");
}

#[test]
fn enter_and_exit_blocks_run_inside_their_state() {
    brain! {
        Blocks(c: &mut Game);
        enter { c.say("in"); }
        exit { c.say("out"); }
        state A {
            enter { c.say("inA"); }
            exit { c.say("outA"); }
            state B { enter { c.say("inB"); } exit { c.say("outB"); } }
        }
    }
    let mut rig = Rig::<Blocks>::new();
    assert_eq!(rig.start(), "in +A inA +B inB");
    assert_eq!(rig.stop(), "outB -B outA -A out");
}

#[test]
fn the_first_initial_that_holds_wins_and_may_name_any_descendant() {
    brain! {
        Pick(c: &mut Game);
        initial B2 if c.ask("x");
        initial B if c.ask("y");
        initial A;
        state A;
        state B { initial B1; state B1; state B2; }
    }
    assert_eq!(Rig::<Pick>::new().set("x").set("y").start(), "x? +B +B2");
    assert_eq!(Rig::<Pick>::new().set("y").start(), "x? y? +B +B1");
    assert_eq!(Rig::<Pick>::new().start(), "x? y? +A");
}

#[test]
fn initial_is_chosen_after_the_states_own_enter() {
    brain! {
        Late(c: &mut Game);
        blackboard bb { ready: bool }
        state A {
            enter { bb.ready = true; }
            initial Ready if bb.ready;
            initial Unready;
            state Ready;
            state Unready;
        }
    }
    assert_eq!(Rig::<Late>::new().start(), "+A +Ready");
}

#[test]
fn the_search_runs_from_the_root_inwards_until_the_first_transition() {
    brain! {
        Order(c: &mut Game);
        initial A;
        state A {
            state A1 { when c.ask("leaf") => B; }
            when c.ask("first") => C;
            when c.ask("second") => B;
        }
        state B;
        state C;
        when c.ask("root") => B;
    }
    let mut rig = Rig::<Order>::running();
    assert_eq!(rig.tick(1), "root? first? second? leaf?");
    rig.set("leaf").set("second").set("first");
    assert_eq!(rig.tick(1), "root? first? -A1 -A +C");
}

#[test]
fn a_reaction_changes_no_state_and_the_search_goes_on() {
    brain! {
        React(c: &mut Game);
        blackboard bb { count: u8 }
        initial A;
        when true => { c.say("root"); bb.count += 1; }
        state A { when bb.count == 2 => B; }
        state B;
    }
    assert_eq!(Rig::<React>::new().ticks(1), ["+A root", "root -A +B"]);
}
