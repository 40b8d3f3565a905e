//! The cooldowns of states.

use braingraph::prelude::*;

use crate::rig::{Game, Name, Rig, ms};

brain! {
    Boss(c: &mut Game);
    signals Name;
    gate !c.is("stunned");
    initial Idle;
    on "idle" => Idle;
    on "slam" if c.read("guard", true) => Slam;
    state Idle {
        when c.ask("near") => Slam;
        when c.is("poke") => Poke;
    }
    state Slam {
        cooldown c.read("d", ms(30));
        exit { c.say("exit"); }
        on "again" => Slam;
        when c.is("over") => Idle;
    }
    state Poke;
}

/// In `Idle`, at the end of the tick that left `Slam`, and near enough for another.
fn cooling() -> Rig<Boss> {
    let mut rig = Rig::running();
    assert_eq!(rig.set("near").tick(10), "near? -Idle +Slam");
    assert_eq!(rig.set("over").tick(10), "exit d? -Slam +Idle");
    rig.clear("over");
    rig
}

#[test]
fn a_rule_is_passed_over_until_its_target_is_ready() {
    assert_eq!(cooling().ticks(10), ["", "", "near? -Idle +Slam"]);
}

#[test]
fn a_rule_that_is_passed_over_shadows_no_later_rule() {
    assert_eq!(cooling().set("poke").tick(10), "-Idle +Poke");
}

#[test]
fn a_cooldown_that_began_between_ticks_is_never_early() {
    let mut rig = Rig::<Boss>::running();
    rig.signal("slam");
    rig.set("near").signal("idle");
    assert_eq!(rig.ticks(10), ["", "", "", "near? -Idle +Slam"]);
}

#[test]
fn a_signal_for_a_state_that_is_cooling_or_active_is_unhandled() {
    let mut rig = cooling();
    assert_eq!(rig.signal("slam"), "");
    assert!(rig.report.unhandled);
    assert_eq!(rig.force(BossState::Slam), "-Idle +Slam");
    rig.tick(100);
    assert_eq!(rig.signal("slam"), "");
    assert!(rig.report.unhandled);
}

#[test]
fn a_state_restarts_itself_regardless() {
    let mut rig = Rig::<Boss>::running();
    rig.signal("slam");
    assert_eq!(rig.signal("again"), "exit d? -Slam +Slam");
    assert_eq!(rig.signal("again"), "exit d? -Slam +Slam");
}

#[test]
fn a_cooldown_counts_while_the_gate_is_closed() {
    let mut rig = cooling();
    assert_eq!(rig.set("stunned").tick(30), "");
    assert_eq!(rig.clear("stunned").tick(0), "near? -Idle +Slam");
}

#[test]
fn stop_and_reset_clear_cooldowns() {
    let mut rig = cooling();
    rig.brain.reset();
    assert_eq!(rig.signal("slam"), "+Idle guard? -Idle +Slam");
    assert_eq!(rig.stop(), "exit d? -Slam");
    assert_eq!(rig.signal("slam"), "+Idle guard? -Idle +Slam");
}

#[test]
fn an_embedded_brains_stand_still_with_its_host_and_clear_at_entry() {
    brain! {
        Host(c: &mut Game);
        signals Name;
        state Inside { gate !c.is("paused"); on "anew" => Inside; embed Boss; }
    }
    let mut rig = Rig::<Host>::running();
    rig.signal("slam");
    assert_eq!(rig.set("over").tick(0), "exit d? -Slam +Idle");
    assert_eq!(rig.set("paused").tick(100), "");
    assert_eq!(rig.clear("paused").tick(20), "");
    assert_eq!(rig.set("stunned").tick(10), "");
    assert_eq!(rig.signal("slam"), "guard? -Idle +Slam");

    rig.signal("idle");
    assert_eq!(rig.signal("slam"), "");
    rig.signal("anew");
    assert_eq!(rig.signal("slam"), "guard? -Idle +Slam");
}

brain! {
    Nested(c: &mut Game);
    signals Name;
    initial Away;
    on "away" => Away;
    on "outer" => Outer;
    on "inner" => Inner;
    on "other" => Other;
    state Away { on "back" => history Outer; }
    state Outer {
        cooldown 10ms;
        initial Inner;
        state Inner { cooldown 1s; }
        state Other;
    }
}

#[test]
fn a_state_on_the_way_blocks_only_if_it_would_be_entered() {
    let mut rig = Rig::<Nested>::running();
    rig.signal("outer");
    assert_eq!(rig.signal("other"), "-Inner +Other");
    rig.signal("away");
    assert_eq!(rig.signal("other"), "");
    rig.ticks::<2>(10);
    assert_eq!(rig.signal("other"), "-Away +Outer +Other");
}

#[test]
fn initial_and_history_enter_a_cooling_state_below_the_target() {
    let mut rig = Rig::<Nested>::running();
    rig.signal("outer");
    for signal in ["outer", "back"] {
        rig.signal("away");
        rig.ticks::<2>(10);
        assert_eq!(rig.signal("inner"), "");
        assert_eq!(rig.signal(signal), "-Away +Outer +Inner");
    }
}

#[test]
fn after_and_done_are_not_used_up_while_they_are_passed_over() {
    brain! {
        Test(c: &mut Game);
        initial Shot;
        state Shot { cooldown 30ms; when c.is("timer") => Timer; when c.is("steps") => Steps; }
        state Timer { after c.read("time", ms(10)) => Shot; }
        state Steps { sequence { c.say("step"); } done if c.read("guard", true) => Shot; }
    }
    let mut rig = Rig::<Test>::running();
    assert_eq!(rig.set("timer").tick(10), "-Shot +Timer");
    assert_eq!(rig.clear("timer").ticks(10), ["", "", "time? -Timer +Shot"]);
    assert_eq!(rig.set("steps").tick(10), "-Shot +Steps step");
    assert_eq!(rig.ticks(10), ["", "", "guard? -Steps +Shot"]);
}

#[test]
fn a_blocked_goto_fails_and_an_arm_that_begins_with_one_is_not_eligible() {
    brain! {
        Test(c: &mut Game);
        initial Shot(0);
        state Shot(n: u8) { cooldown 1s; when n == 0 => Think; }
        state Think {
            sequence {
                best { c.read("high", 2.0) => goto Shot(1); 1.0 => { c.say("low"); } }
                goto Shot(c.read("n", 2));
            }
            failed => { c.say("failed"); }
        }
    }
    let mut rig = Rig::<Test>::new();
    assert_eq!(rig.tick(0), "+Shot -Shot +Think low failed");
}

#[test]
fn a_rule_holds_an_active_target_that_has_a_cooldown() {
    brain! {
        Test(c: &mut Game);
        initial Flee;
        when c.ask("scared") => Flee;
        when c.ask("bored") => Roam;
        state Flee { cooldown 0s; }
        state Roam;
    }
    let mut rig = Rig::<Test>::running();
    assert_eq!(rig.set("scared").set("bored").tick(10), "scared?");
    assert_eq!(rig.clear("scared").tick(10), "scared? bored? -Flee +Roam");
    assert_eq!(rig.set("scared").tick(0), "scared? -Roam +Flee");
}
