//! The cooldowns of the arms of `choose` and `best`.

use braingraph::prelude::*;

use crate::rig::{Game, Name, Rig, ms};

brain! {
    Test(c: &mut Game);
    signals Name;
    commands Name;
    state A {
        on "again" => A;
        sequence {
            best {
                c.read("score", 2.0) if c.read("if", true) cooldown c.read("d", ms(20)) => {
                    defer { c.say("defer"); }
                    run "slam";
                }
                1.0 => run "poke";
            }
            c.say("next");
        }
    }
}

#[test]
fn an_arm_cools_from_when_its_steps_end() {
    let mut rig = Rig::<Test>::new();
    assert_eq!(rig.tick(0), "+A if? score? start:slam");
    assert_eq!(
        rig.answer("slam", Status::Done).tick(100),
        "poll:slam defer d? next"
    );
    rig.signal("again");
    assert_eq!(rig.tick(10), "start:poke");
    rig.signal("again");
    assert_eq!(rig.tick(10), "if? score? start:slam defer d? next");
}

#[test]
fn an_arm_cools_from_when_it_fails_or_is_cut_off() {
    let mut rig = Rig::<Test>::running();
    assert_eq!(rig.signal("again"), "cancel:slam defer d? -A +A");
    assert_eq!(rig.tick(100), "start:poke");
    rig.signal("again");
    assert_eq!(
        rig.answer("slam", Status::Failed).tick(20),
        "if? score? start:slam defer d?"
    );
    rig.signal("again");
    assert_eq!(rig.tick(10), "start:poke");
}

#[test]
fn each_place_that_calls_a_routine_has_its_own_cooldowns() {
    brain! {
        Caller(c: &mut Game);
        random 0;
        routine Shout(word: Name) { choose { 1 cooldown 20ms => { c.say(word); } } else { c.say("quiet"); } }
        state A { sequence { repeat 9 { call Shout("one"); call Shout("two"); wait 10ms; } } }
    }
    let mut rig = Rig::<Caller>::new();
    assert_eq!(rig.ticks(10), ["+A one two", "quiet quiet", "one two"]);
}
