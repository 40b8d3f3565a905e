//! Statements, waits, branches and `goto`.

use braingraph::prelude::*;

use crate::rig::{Game, Rig};

#[test]
fn statements_run_at_once_and_entering_again_begins_anew() {
    brain! {
        Plain(c: &mut Game);
        state A { sequence { c.say("a"); c.say("b"); wait 10ms; c.say("c"); } }
    }
    let mut rig = Rig::<Plain>::new();
    assert_eq!(rig.ticks(5), ["+A a b", ""]);
    rig.force(PlainState::A);
    assert_eq!(rig.ticks(5), ["a b", "", "c", ""]);
}

#[test]
fn a_wait_reads_its_duration_once_and_never_ends_on_the_tick_it_begins() {
    brain! {
        Waits(c: &mut Game);
        state A { sequence { wait 0s; c.say("zero"); wait c.read("d", 0.02); c.say("end"); } }
    }
    let mut rig = Rig::<Waits>::new();
    assert_eq!(rig.tick(500), "+A");
    assert_eq!(rig.tick(0), "zero d?");
    assert_eq!(rig.ticks(10), ["", "end"]);
}

brain! {
    Beat(c: &mut Game);
    state A { sequence { loop { wait 100ms; c.say("beat"); wait until !c.is("hold"); } } }
}

#[test]
fn time_left_over_keeps_a_cadence() {
    let mut rig = Rig::<Beat>::running();
    let beats: Vec<_> = (1..=20).filter(|_| rig.tick(30) == "beat").collect();
    assert_eq!(beats, [4, 7, 10, 14, 17, 20]);
}

#[test]
fn time_left_over_counts_up_to_the_next_waits_length() {
    let mut rig = Rig::<Beat>::running();
    assert_eq!(rig.tick(9_000), "beat");
    assert_eq!(rig.ticks(0), ["beat", ""]);
    assert_eq!([rig.tick(99), rig.tick(1)], ["", "beat"]);
}

#[test]
fn time_left_over_is_lost_at_the_end_of_the_tick() {
    let mut rig = Rig::<Beat>::running();
    assert_eq!(rig.set("hold").tick(190), "beat");
    assert_eq!(rig.clear("hold").tick(0), "");
    assert_eq!([rig.tick(99), rig.tick(1)], ["", "beat"]);
}

#[test]
fn a_ranged_wait_draws_once_and_lasts_its_share_of_the_range() {
    brain! {
        Ranged(c: &mut Game);
        params p { top: f32 = 0.5 }
        random c.draw();
        state A { sequence { wait 100ms..p.top; c.say("end"); } }
    }
    for (draw, top, length) in [
        (0, 0.5, 100),
        (1 << 30, 0.5, 200),
        (u32::MAX, 0.5, 500),
        (1 << 31, 0.0, 100),
    ] {
        let mut rig = Rig::<Ranged>::new();
        rig.params.top = top;
        rig.game.draws.push_back(draw);
        assert_eq!(
            [rig.tick(0), rig.tick(length - 1), rig.tick(1)],
            ["+A draw", "", "end"]
        );
    }
}

#[test]
fn wait_until_goes_straight_on_if_it_can() {
    brain! {
        Until(c: &mut Game);
        state A { sequence { wait until c.ask("x"); c.say("on"); } }
    }
    assert_eq!(Rig::<Until>::new().set("x").tick(1), "+A x? on");
    let mut rig = Rig::<Until>::running();
    assert_eq!([rig.tick(1), rig.set("x").tick(1)], ["x?", "x? on"]);
}

#[test]
fn if_takes_one_branch_and_stays_in_it() {
    brain! {
        Branch(c: &mut Game);
        state A {
            sequence {
                if c.ask("x") { wait 0s; c.say("first"); }
                else if c.ask("y") { c.say("second"); }
                else { c.say("third"); }
                c.say("end");
            }
        }
    }
    let mut rig = Rig::<Branch>::new();
    assert_eq!(
        [rig.set("x").tick(1), rig.clear("x").tick(1)],
        ["+A x?", "first end"]
    );
    assert_eq!(Rig::<Branch>::new().set("y").tick(1), "+A x? y? second end");
    assert_eq!(Rig::<Branch>::new().tick(1), "+A x? y? third end");
}

#[test]
fn blocks_match_for_and_if_let_are_plain_rust() {
    brain! {
        Rusty(c: &mut Game);
        blackboard bb { some: Option<u8> = Some(7) }
        state A {
            sequence {
                { let wait = 1; c.say(wait); }
                match bb.some { Some(0) => c.say("zero"), Some(_) => c.say("some"), None => {} }
                for n in 2.. { c.say(n); if n == 3 { break; } }
                if let Some(n) = bb.some { c.say(n); }
            }
        }
    }
    assert_eq!(Rig::<Rusty>::new().tick(1), "+A 1 some 2 3 7");
}

#[test]
fn goto_is_a_transition_that_ends_the_sequence_without_making_it_done() {
    brain! {
        Jump(c: &mut Game);
        initial A;
        state A { sequence { if c.is("x") { goto B; } c.say("past"); } done => { c.say("done"); } }
        state B;
    }
    assert_eq!(Rig::<Jump>::new().set("x").tick(1), "+A -A +B");
}
