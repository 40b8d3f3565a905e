//! An `embed`'s argument is evaluated before each piece of Rust that mentions the params, and at
//! no other time.

use braingraph::prelude::*;

use crate::rig::{Game, Name, Rig, ms};

#[test]
fn an_argument_may_rely_on_what_the_hosts_rules_have_checked() {
    brain! {
        Follow(c: &mut Option<u32>);
        params p { who: u32 }
        state Go { tick { *c = Some(p.who + 1); } }
    }
    brain! {
        Hunter(c: &mut Option<u32>);
        initial Idle;
        state Idle { when c.is_some() => Chase; }
        state Chase { when c.is_none() => Idle; embed Follow(FollowParams { who: c.unwrap() }); }
    }
    let (mut hunter, mut target) = (Hunter::new(), Some(1));
    hunter.tick(&mut target, ms(1));
    assert_eq!(target, Some(2));
    hunter.tick(&mut None, ms(1));
    assert!(hunter.is_in(HunterState::Idle));
}

brain! {
    Guest(c: &mut Game);
    signals Name;
    commands Name;
    random 0;
    params p { word: Name = "word", time: f32 = 0.01, count: u32 = 1 }
    initial Idle;
    on "plain" => { c.say("plain"); }
    on "twice" => { c.say(p.word); c.say(p.word); }
    on "both" if c.ask(p.word) => { c.say(p.word); }
    on "poll" => Polled;
    on "step" => Steps;
    state Idle { tick { c.say("idle"); } }
    state Polled {
        gate !c.ask(p.word);
        enter { c.say(p.count); }
        exit { c.say(p.count); }
        when c.ask("left") && c.ask(p.word) && c.ask(p.word) => {}
        when c.ask("plain") => {}
        after c.read("time", p.time) => Idle;
    }
    state Steps {
        sequence {
            c.say("plain");
            c.say(p.word);
            repeat c.read("count", p.count) { c.say("pass"); }
            choose { c.read("weight", p.time) => {} c.read("plain", 1.0) => {} }
            run p.word;
            wait c.read("time", p.time);
        }
    }
}

brain! {
    Host(c: &mut Game);
    signals Name;
    state Inside { embed Guest(c.read("arg", GuestParams::default())); }
}

#[test]
fn it_is_not_evaluated_for_rust_that_does_not_mention_the_params() {
    let mut rig = Rig::<Host>::new();
    assert_eq!(rig.ticks(1), ["+Inside +Guest +Idle idle", "idle"]);
    assert_eq!([rig.signal("plain"), rig.signal("unknown")], ["plain", ""]);
    assert_eq!(rig.stop(), "-Idle -Guest -Inside");
}

#[test]
fn a_block_counts_once_and_a_guard_and_its_effect_each_count() {
    let mut rig = Rig::<Host>::running();
    assert_eq!(rig.signal("twice"), "arg? word word");
    assert_eq!(rig.signal("both"), "arg? word?");
    assert_eq!(rig.set("word").signal("both"), "arg? word? arg? word");
}

#[test]
fn a_whole_condition_counts_once_whichever_operands_are_reached() {
    let mut rig = Rig::<Host>::running();
    assert_eq!(rig.signal("poll"), "-Idle +Polled arg? 1");
    assert_eq!(rig.tick(1), "arg? word? arg? left? plain? arg? time?");
    assert_eq!(
        rig.set("left").tick(10),
        "arg? word? arg? left? word? plain? arg? time? arg? 1 -Polled +Idle idle"
    );
}

#[test]
fn each_step_counts_when_it_begins() {
    let mut rig = Rig::<Host>::running();
    rig.signal("step");
    assert_eq!(
        rig.ticks(1),
        [
            "plain arg? word arg? count? pass arg? weight? plain? arg? start:word",
            "poll:word"
        ]
    );
    assert_eq!(
        rig.answer("word", Status::Done).ticks(1),
        ["poll:word arg? time?", ""]
    );
}

#[test]
fn an_argument_that_mentions_its_own_brains_params_needs_their_argument_first() {
    brain! {
        Middle(c: &mut Game);
        signals Name;
        params p { guest: GuestParams }
        parallel state Both {
            state Passed { embed Guest(c.read("passed", p.guest.clone())); }
            state Built { embed Guest(c.read("built", GuestParams::default())); }
        }
    }
    brain! {
        Outer(c: &mut Game);
        signals Name;
        state Top { embed Middle(c.read("outer", MiddleParams::default())); }
    }
    let mut rig = Rig::<Outer>::running();
    assert_eq!(rig.signal("plain"), "plain plain");
    assert_eq!(
        rig.signal("twice"),
        "outer? passed? word word built? word word"
    );
}
