//! The four steps of a tick.

use braingraph::prelude::*;

use crate::rig::{Game, Name, Rig};

#[test]
fn a_tick_starts_then_samples_then_searches_then_acts_from_the_outside_in() {
    brain! {
        Steps(c: &mut Game);
        when c.ask("rule") => {}
        tick { c.say("root"); }
        state A {
            when c.ask("sample") for 1s => {}
            sequence { c.say("step"); }
            tick(dt) { c.say(dt.as_millis()); }
        }
    }
    assert_eq!(
        Rig::<Steps>::new().tick(16),
        "+A sample? rule? root 16 step"
    );
}

#[test]
fn the_rules_are_searched_once_and_the_state_entered_acts_in_the_same_frame() {
    brain! {
        Chain(c: &mut Game);
        initial A;
        state A { tick { c.say("a"); } when true => B; }
        state B { tick { c.say("b"); } when true => C; }
        state C { tick { c.say("c"); } }
    }
    assert_eq!(Rig::<Chain>::new().ticks(1), ["+A -A +B b", "-B +C c", "c"]);
}

#[test]
fn a_state_entered_while_acting_acts_from_the_next_tick() {
    brain! {
        Relay(c: &mut Game);
        initial A;
        state A { sequence { goto B; } }
        state B { tick { c.say("b"); } sequence { c.say("step"); } done => C; }
        state C { tick { c.say("c"); } }
    }
    assert_eq!(
        Rig::<Relay>::new().ticks(1),
        ["+A -A +B", "b step -B +C", "c"]
    );
}

brain! {
    Clocked(c: &mut Game);
    signals out: Name;
    initial Idle;
    on "go" => Timed;
    state Idle {
        when c.is("rule") => Timed;
        tick { if c.is("raise") { out.raise("go"); } }
        sequence { wait until c.is("goto"); goto Timed; }
    }
    state Timed { after 100ms => Idle; }
}

#[test]
fn a_state_entered_between_ticks_skips_its_first_advance() {
    let mut rig = Rig::<Clocked>::running();
    rig.signal("go");
    assert_eq!(rig.ticks(100), ["", "-Timed +Idle"]);
    rig.force(ClockedState::Timed);
    assert_eq!(rig.ticks(100), ["", "-Timed +Idle"]);
}

#[test]
fn a_state_entered_by_the_search_or_while_acting_counts_the_next_tick() {
    for cause in ["rule", "goto", "raise"] {
        let mut rig = Rig::<Clocked>::running();
        assert_eq!(rig.set(cause).tick(100), "-Idle +Timed", "{cause}");
        assert_eq!(rig.clear(cause).tick(100), "-Timed +Idle", "{cause}");
    }
}

#[test]
fn the_first_tick_of_a_brain_moves_no_clock() {
    brain! {
        Fresh(c: &mut Game);
        state A { after 1ms => { c.say("now"); } }
    }
    assert_eq!(Rig::<Fresh>::new().ticks(9_000), ["+A", "now"]);
    let mut started = Rig::<Fresh>::new();
    started.start();
    assert_eq!(started.ticks(9_000), ["", "now"]);
}
