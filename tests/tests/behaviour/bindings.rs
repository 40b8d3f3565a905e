//! Conditions that bind.

use braingraph::prelude::*;

use crate::rig::{Game, Name, Rig};

/// The length of the flag's name, while it is set.
fn find(game: &Game, flag: Name) -> Option<usize> {
    game.ask(flag).then_some(flag.len())
}

#[test]
fn later_operands_the_arguments_and_the_effect_see_a_binding() {
    brain! {
        Test(c: &mut Game);
        initial Idle;
        state Idle {
            when let Some(a) = find(c, "foe") && a == 3 && let Some(b) = find(c, "weapon")
                => Fight(c.read("sum", a + b)) { c.say(format_args!("{a},{b}")); }
        }
        state Fight(n: usize) { enter { c.say(n); } }
    }
    let mut rig = Rig::<Test>::running();
    assert_eq!(rig.tick(10), "foe?");
    assert_eq!(rig.set("foe").tick(10), "foe? weapon?");
    assert_eq!(
        rig.set("weapon").tick(10),
        "foe? weapon? sum? -Idle 3,6 +Fight 9"
    );
}

#[test]
fn the_if_of_on_after_and_done_binds() {
    brain! {
        Test(c: &mut Game);
        signals usize;
        initial A;
        state A { on heard if let Some(n) = find(c, "x") => B(n + heard); }
        state B(n: usize) { after 0s if let Some(m) = find(c, "x") => C(n + m); }
        state C(n: usize) {
            sequence { c.say(n); }
            done if let Some(m) = find(c, "x") => { c.say(n + m); }
        }
    }
    let mut rig = Rig::<Test>::running();
    assert_eq!(rig.signal(10), "x?");
    assert_eq!(rig.set("x").signal(10), "x? -A +B");
    assert_eq!(rig.tick(10), "x? x? -B +C 12 x? 13");
}

#[test]
fn an_after_that_loses_its_binding_lets_the_finished_sequence_go_on() {
    brain! {
        Test(c: &mut Game);
        commands Name;
        signals out: Name;
        blackboard bb { is_hidden: bool }
        initial Go;
        on "note" => { c.say("note"); }
        state Go {
            sequence { run "walk"; bb.is_hidden = true; out.raise("note"); run "jump"; }
            after 10ms if let Some(n) = find(c, "foe") && !bb.is_hidden => Fight(n);
        }
        state Fight(n: usize) { enter { c.say(n); } }
    }
    let mut rig = Rig::<Test>::running();
    assert_eq!(
        rig.set("foe").answer("walk", Status::Done).tick(10),
        "foe? poll:walk foe? note start:jump"
    );
}

#[test]
fn with_for_it_is_evaluated_again_to_fire() {
    brain! {
        Test(c: &mut Game);
        blackboard bb { is_hidden: bool }
        initial Idle;
        state Idle {
            when true => { bb.is_hidden = c.is("smoke"); }
            when let Some(n) = find(c, "foe") && !bb.is_hidden for 10ms => Fight(n);
            tick { bb.is_hidden = false; }
        }
        state Fight(n: usize) { enter { c.say(n); } }
    }
    let mut rig = Rig::<Test>::running();
    assert_eq!(rig.set("foe").tick(10), "foe?");
    assert_eq!(rig.set("smoke").tick(10), "foe? foe?");
    assert_eq!(rig.clear("smoke").tick(0), "foe? foe? -Idle +Fight 3");
}

#[test]
fn a_when_holds_whatever_its_arguments_are() {
    brain! {
        Test(c: &mut Game);
        initial Idle;
        when let Some(foe) = c.draws.front() => Chase(*foe);
        state Idle;
        state Chase(foe: u32) {
            enter { c.say(foe); }
            when c.is("fickle") && let Some(&other) = c.draws.front() && other != foe => Chase(other);
        }
    }
    let mut rig = Rig::<Test>::running();
    rig.game.draws.push_front(1);
    assert_eq!(rig.tick(10), "-Idle +Chase 1");
    rig.game.draws.push_front(2);
    assert_eq!(rig.tick(10), "");
    assert_eq!(rig.set("fickle").ticks(10), ["-Chase +Chase 2", ""]);
}
