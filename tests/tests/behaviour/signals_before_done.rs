//! Raised signals are handled before a state's `done` and `failed` rules are tried.

use braingraph::prelude::*;

use crate::rig::{Game, Name, Rig};

brain! {
    Sentry(c: &mut Game);
    signals out: Name;
    commands Name;
    initial Look;
    on "note" => { c.say("note"); }
    on "first" => { c.say("first"); out.raise("note"); }
    state Look {
        sequence {
            run "look" else { out.raise("note"); run "retry"; }
            if c.is("alarm") { out.raise("alarm"); }
            if c.is("again") { out.raise("again"); }
            if c.is("chain") { out.raise("first"); }
        }
        on "alarm" => Ring;
        on "again" => Look;
        failed => { c.say("failed"); }
        done => Rest;
    }
    state Ring;
    state Rest { tick { c.say("rest"); } }
}

/// The tick in which the command is done, with `flag` set.
fn sentry_ends(flag: Name) -> (Rig<Sentry>, String) {
    let mut rig = Rig::<Sentry>::running();
    let line = rig.set(flag).answer("look", Status::Done).tick(1);
    (rig, line)
}

#[test]
fn a_signal_that_leaves_the_state_beats_its_done_rule() {
    assert_eq!(sentry_ends("alarm").1, "poll:look -Look +Ring");
}

#[test]
fn a_state_that_the_signal_restarts_is_no_longer_done() {
    assert_eq!(sentry_ends("again").1, "poll:look -Look +Look");
}

#[test]
fn done_follows_in_the_same_call_once_no_signal_waits() {
    let (mut rig, line) = sentry_ends("chain");
    assert_eq!(line, "poll:look first note -Look +Rest");
    assert_eq!(rig.tick(1), "rest");
}

#[test]
fn failed_waits_for_signals_too() {
    let mut rig = Rig::<Sentry>::running();
    rig.answer("look", Status::Failed)
        .answer("retry", Status::Failed);
    assert_eq!(rig.tick(1), "poll:look start:retry note failed -Look +Rest");
}

#[test]
fn what_is_raised_on_the_way_to_a_final_state_comes_first_in_every_call() {
    brain! {
        Errand(c: &mut Game);
        signals out: Name;
        initial Task;
        on "note" => { c.say("note"); }
        state Task {
            initial Work;
            done => Rest;
            state Work { on "end" => End; when c.is("end") => End; }
            final state End { enter { out.raise("note"); } }
        }
        state Rest { tick { c.say("rest"); } }
    }
    let line = "-Work +End note -End -Task +Rest";
    assert_eq!(Rig::<Errand>::running().signal("end"), line);
    assert_eq!(Rig::<Errand>::running().force(ErrandState::End), line);
    // `Rest` is entered before step 4, so it acts in this tick.
    assert_eq!(
        Rig::<Errand>::running().set("end").tick(1),
        format!("{line} rest")
    );
}

#[test]
fn a_committed_state_still_leaves_its_done_rule_to_the_next_search() {
    brain! {
        Firm(c: &mut Game);
        signals out: Name;
        initial Swing;
        on "note" => { c.say("note"); }
        committed state Swing { sequence { out.raise("note"); } done => Rest; }
        state Rest;
    }
    assert_eq!(Rig::<Firm>::new().ticks(1), ["+Swing note", "-Swing +Rest"]);
}

#[test]
fn waiting_states_go_on_in_written_order_with_signals_between_them() {
    brain! {
        Pair(c: &mut Game);
        signals out: Name;
        on word => { c.say(word); }
        parallel state Both {
            done => { c.say("both"); }
            state Left {
                sequence { out.raise("one"); }
                done => { c.say("left"); out.raise("two"); }
            }
            state Right {
                sequence { c.say("step"); }
                done => { c.say("right"); out.raise("three"); }
            }
        }
    }
    assert_eq!(
        Rig::<Pair>::new().ticks(1),
        ["+Both +Left +Right step one left two right three both", ""]
    );
}

#[test]
fn a_parallel_state_is_not_done_while_a_region_waits_at_any_depth() {
    brain! {
        Nested(c: &mut Game);
        signals out: Name;
        parallel state Outer {
            done => { c.say("outer"); }
            parallel state Inner {
                done => { c.say("inner"); }
                state Caller { sequence { out.raise("end"); } done => { c.say("caller"); } }
            }
            state Hearer {
                initial Wait;
                done => { c.say("hearer"); }
                state Wait { on "end" => End; }
                final state End;
            }
        }
    }
    let mut rig = Rig::<Nested>::new();
    rig.start();
    assert_eq!(rig.ticks(1), ["-Wait +End hearer caller inner outer", ""]);
}

#[test]
fn a_host_hears_what_its_embedded_brain_raises_before_it_is_done() {
    #[derive(Debug, Clone)]
    struct Found(u32);
    brain! {
        Find(c: &mut Game);
        signals out: Found;
        initial Look;
        state Look { sequence { out.raise(Found(42)); } done => Over; }
        final state Over { enter { if c.is("twice") { out.raise(Found(43)); } } }
    }
    brain! {
        Host(c: &mut Game);
        signals Found;
        initial Search;
        state Search { embed Find; on Found(spot) => { c.say(spot); } done => Go; }
        final state Go;
    }
    assert_eq!(
        Rig::<Host>::new().tick(1),
        "+Search +Find +Look 42 -Look +Over -Over -Find -Search +Go"
    );
    assert_eq!(
        Rig::<Host>::new().set("twice").tick(1),
        "+Search +Find +Look 42 -Look +Over 43 -Over -Find -Search +Go"
    );
}

#[test]
fn a_finished_brain_hears_nothing() {
    brain! {
        Last(c: &mut Game);
        signals out: Name;
        initial Work;
        on "note" => { c.say("note"); }
        state Work { on "end" => End { out.raise("note"); } }
        final state End;
    }
    let mut rig = Rig::<Last>::running();
    assert_eq!(rig.signal("end"), "-Work +End");
    assert!(rig.report.finished);
}

#[test]
fn done_is_still_tried_after_an_overrun() {
    brain! {
        Noisy(c: &mut Game);
        signals out: Name;
        initial Shout;
        state Shout {
            sequence { out.raise("echo"); }
            on "echo" => { c.say("x"); out.raise("echo"); }
            done => Rest;
        }
        state Rest;
    }
    let mut rig = Rig::<Noisy>::new();
    assert_eq!(
        rig.tick(1),
        format!("+Shout {}-Shout +Rest", "x ".repeat(64))
    );
    assert!(rig.report.overrun);
}
