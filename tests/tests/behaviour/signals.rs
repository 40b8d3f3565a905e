//! Signals, sent and raised.

use braingraph::prelude::*;

use crate::rig::{Game, Name, Rig};

#[test]
fn patterns_bind_by_value_for_the_guard_and_the_effect() {
    #[derive(Debug, Clone)]
    enum Signal {
        Hit { power: u8, by: String },
    }
    brain! {
        Target(c: &mut Game);
        signals Signal;
        blackboard bb { foes: Vec<String> }
        initial Calm;
        on Signal::Hit { by, .. } => { bb.foes.push(by); }
        state Calm { on Signal::Hit { power, by } if power > 5 => Angry { c.say(by); } }
        state Angry;
    }
    let hit = |power, by: &str| Signal::Hit {
        power,
        by: by.into(),
    };
    let mut rig = Rig::<Target>::running();
    assert_eq!(rig.signal(hit(5, "bee")), "");
    assert_eq!(rig.signal(hit(6, "bear")), "-Calm bear +Angry");
    assert_eq!(rig.brain.blackboard().foes, ["bee", "bear"]);
}

#[test]
fn a_signal_starts_the_brain_and_runs_no_polled_rule_tick_block_or_step() {
    brain! {
        Quiet(c: &mut Game);
        signals Name;
        initial A;
        when c.ask("polled") => {}
        tick { c.say("tick"); }
        on "go" => B;
        state A { on "go" => A; }
        state B { sequence { c.say("step"); } }
    }
    assert_eq!(Rig::<Quiet>::new().signal("go"), "+A -A +B");
}

brain! {
    Echo(c: &mut Game);
    signals out: Name;
    initial A;
    enter { if c.is("start") { out.raise("started"); } }
    exit { out.raise("stopped"); }
    on "go" => B { out.raise("one"); out.raise("two"); }
    on "one" => { out.raise("three"); }
    on "echo" => { out.raise("echo"); }
    on word => { c.say(word); }
    when c.ask("search") => { out.raise("searched"); }
    when c.ask("later") => {}
    tick { if c.is("act") { out.raise("acted"); } }
    state A { tick { c.say("tick"); } }
    state B;
}

#[test]
fn raised_signals_are_handled_in_order_after_the_signal_that_raised_them() {
    assert_eq!(Rig::<Echo>::running().signal("go"), "-A +B one two three");
}

#[test]
fn raised_signals_are_handled_after_the_step_that_raised_them() {
    let mut rig = Rig::<Echo>::new();
    rig.set("start").set("search").set("act");
    assert_eq!(rig.tick(1), "+A started search? later? searched tick acted");
}

#[test]
fn what_the_start_raises_comes_before_the_signal_that_caused_it() {
    assert_eq!(
        Rig::<Echo>::new().set("start").signal("sent"),
        "+A started sent"
    );
}

#[test]
fn after_64_in_one_call_the_rest_are_dropped() {
    let mut rig = Rig::<Echo>::running();
    assert_eq!(rig.signal("echo"), ["echo"; 1 + 64].join(" "));
    assert!(rig.report.overrun);
    assert_eq!(rig.signal("next"), "next");
    assert!(!rig.report.overrun);
}

#[test]
fn exactly_64_is_no_overrun() {
    brain! {
        Burst(c: &mut Game);
        signals out: u32;
        on 1 => { for _ in 0..64 { out.raise(0); } }
        on 0 => { c.say("x"); }
        state A;
    }
    let mut rig = Rig::<Burst>::running();
    assert_eq!(rig.signal(1_u32), ["x"; 64].join(" "));
    assert!(!rig.report.overrun);
}

#[test]
fn signals_raised_during_stop_are_dropped() {
    let mut rig = Rig::<Echo>::running();
    assert_eq!(rig.stop(), "-A");
    assert_eq!(rig.start(), "+A");
}
