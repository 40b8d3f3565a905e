//! `after` and `when … for`.

use braingraph::prelude::*;

use crate::rig::{Game, Name, Rig};

#[test]
fn after_fires_once_for_each_entry_when_the_clock_reaches_it() {
    brain! {
        Once(c: &mut Game);
        signals Name;
        state A { on "again" => A; after 100ms => { c.say("now"); } }
    }
    let mut rig = Rig::<Once>::running();
    assert_eq!(rig.ticks(50), ["", "now", "", ""]);
    rig.signal("again");
    assert_eq!(rig.ticks(50), ["", "", "now", ""]);
}

#[test]
fn an_after_that_leads_inwards_fires_once_and_leaves_its_clock_running() {
    brain! {
        Inwards(c: &mut Game);
        initial A;
        after 10ms => B;
        after 30ms => A;
        state A;
        state B;
    }
    assert_eq!(
        Rig::<Inwards>::running().ticks(10),
        ["-A +B", "", "-B +A", ""]
    );
}

#[test]
fn after_reads_its_duration_anew_at_each_tick() {
    brain! {
        Tuned(c: &mut Game);
        params p { limit: f32 = 10.0 }
        state A { after p.limit => { c.say("now"); } }
    }
    let mut rig = Rig::<Tuned>::running();
    assert_eq!(rig.tick(500), "");
    rig.params.limit = 0.5;
    assert_eq!(rig.tick(0), "now");
}

#[test]
fn a_guarded_after_reads_its_condition_from_the_time_on() {
    brain! {
        Guarded(c: &mut Game);
        state A { after c.read("d", 0.02) if c.ask("x") => { c.say("now"); } }
    }
    let mut rig = Rig::<Guarded>::running();
    assert_eq!(rig.ticks(10), ["d?", "d? x?", "d? x?"]);
    assert_eq!(rig.set("x").ticks(10), ["d? x? now", ""]);
}

brain! {
    Span(c: &mut Game);
    signals Name;
    state A { on "again" => A; when c.is("x") for 100ms => { c.say("now"); } }
}

#[test]
fn a_span_is_zero_on_its_first_tick_and_on_the_tick_that_fires() {
    let mut rig = Rig::<Span>::running();
    assert_eq!(rig.set("x").tick(9_000), "");
    assert_eq!(rig.ticks(60), ["", "now", "", "now"]);
}

#[test]
fn one_false_tick_breaks_a_span() {
    let mut rig = Rig::<Span>::running();
    assert_eq!(rig.set("x").ticks(99), ["", ""]);
    assert_eq!(rig.clear("x").tick(99), "");
    assert_eq!(rig.set("x").ticks(50), ["", "", "now"]);
}

#[test]
fn entering_a_state_zeroes_its_spans() {
    let mut rig = Rig::<Span>::running();
    assert_eq!(rig.set("x").ticks(99), ["", ""]);
    rig.signal("again");
    assert_eq!(rig.ticks(50), ["", "", "now"]);
}

#[test]
fn a_span_is_sampled_once_a_tick_even_if_the_search_ends_before_it() {
    brain! {
        Sampled(c: &mut Game);
        state A { when c.ask("x") for 0s => { c.say("now"); } }
    }
    brain! {
        Behind(c: &mut Game);
        state A {
            after 10ms => B;
            when c.ask("x") for 20ms => { c.say("now"); }
            state B;
        }
    }
    assert_eq!(Rig::<Sampled>::running().set("x").tick(1), "x? now");
    assert_eq!(
        Rig::<Behind>::new().set("x").ticks(10),
        ["+A +B x?", "x? -B +B", "x? now"]
    );
}
