//! An `after` that is due first polls the command of its own state.

use braingraph::prelude::*;

use crate::rig::{Game, Name, Rig};

brain! {
    Runner(c: &mut Game);
    signals out: Name;
    commands Name;
    random c.draw();
    initial Go;
    on "note" => { c.say("note"); }
    state Go {
        sequence {
            run "walk" else { if c.is("recover") { c.say("else"); } else { goto Lost; } }
            if c.is("run") { c.say("on"); run c.read("next", "jump"); }
            if c.is("wait") { wait c.read("length", 1.0); }
            if c.is("range") { wait c.read("low", 1.0)..c.read("high", 2.0); }
            if c.is("until") { wait until c.ask("ready"); }
            if c.is("loop") { loop { c.say("pass"); } }
            if c.is("raise") { out.raise("note"); }
        }
        after 10ms if !c.is("patient") => Late;
        done => There;
    }
    state There;
    state Late;
    state Lost;
}

/// The tick in which the `after` is due and the command answers `status`.
fn due(status: Status, flags: &[Name]) -> String {
    let mut rig = Rig::<Runner>::running();
    for flag in flags {
        rig.set(flag);
    }
    rig.answer("walk", status).tick(10)
}

#[test]
fn a_command_that_has_ended_beats_the_timeout() {
    assert_eq!(due(Status::Done, &[]), "poll:walk -Go +There");
}

#[test]
fn a_command_that_still_runs_is_polled_and_cancelled() {
    assert_eq!(due(Status::Running, &[]), "poll:walk cancel:walk -Go +Late");
}

#[test]
fn a_failure_takes_its_else_and_a_goto_wins() {
    assert_eq!(
        due(Status::Failed, &["recover"]),
        "poll:walk else -Go +There"
    );
    assert_eq!(due(Status::Failed, &[]), "poll:walk -Go +Lost");
}

#[test]
fn the_sequence_stops_before_a_run_or_a_timed_wait_without_evaluating_it() {
    assert_eq!(due(Status::Done, &["run"]), "poll:walk on -Go +Late");
    assert_eq!(due(Status::Done, &["wait"]), "poll:walk -Go +Late");
    assert_eq!(due(Status::Done, &["range"]), "poll:walk -Go +Late");
}

#[test]
fn wait_until_and_loops_behave_as_ever() {
    assert_eq!(due(Status::Done, &["until"]), "poll:walk ready? -Go +Late");
    assert_eq!(
        due(Status::Done, &["until", "ready"]),
        "poll:walk ready? -Go +There"
    );
    assert_eq!(due(Status::Done, &["loop"]), "poll:walk pass -Go +Late");
}

#[test]
fn what_the_sequence_raises_still_comes_before_done() {
    assert_eq!(due(Status::Done, &["raise"]), "poll:walk note -Go +There");
}

#[test]
fn only_an_after_that_would_make_a_transition_polls() {
    brain! {
        Others(c: &mut Game);
        commands Name;
        initial Go;
        state Go {
            sequence { run "walk"; }
            after 10ms => { c.say("reaction"); }
            when c.is("leave") => Away;
        }
        state Away;
    }
    assert_eq!(due(Status::Running, &["patient"]), "poll:walk");
    assert_eq!(Rig::<Others>::running().tick(10), "reaction poll:walk");
    let mut rig = Rig::<Others>::running();
    rig.set("leave").answer("walk", Status::Done);
    assert_eq!(rig.tick(1), "cancel:walk -Go +Away");
}

#[test]
fn after_an_ending_the_search_goes_on_without_endings_and_timeouts() {
    brain! {
        Stay(c: &mut Game);
        commands Name;
        initial Go;
        state Go {
            sequence { run "walk"; }
            after c.read("first", 0.01) => Late;
            failed if c.ask("failed") => Late;
            done if c.ask("done") => Late;
            after c.read("second", 0.01) if c.ask("guard") => Late;
            after c.read("third", 0.01) => { c.say("reaction"); }
            when c.ask("when") => Late;
        }
        state Late;
    }
    let mut rig = Rig::<Stay>::running();
    assert_eq!(
        rig.answer("walk", Status::Failed).ticks(10),
        [
            "first? poll:walk failed? done? third? reaction when?",
            // It was passed over in that search only.
            "first? -Go +Late"
        ]
    );
}

#[test]
fn a_committed_states_done_rule_waits_for_the_next_search() {
    brain! {
        Firm(c: &mut Game);
        commands Name;
        initial Go;
        committed state Go { sequence { run "walk"; } done => There; after 10ms => Late; }
        state There;
        state Late;
    }
    let mut rig = Rig::<Firm>::running();
    assert_eq!(
        rig.answer("walk", Status::Done).ticks(10),
        ["poll:walk", "-Go +There"]
    );
}

#[test]
fn the_ending_can_complete_a_parallel_parent_whose_transition_ends_the_search() {
    brain! {
        Pair(c: &mut Game);
        commands Name;
        initial Both;
        parallel state Both {
            done => There;
            state Idle { sequence {} }
            state Go { sequence { run "walk"; } after 10ms => Late; when c.ask("later") => {} }
        }
        state There;
        state Late;
    }
    let mut rig = Rig::<Pair>::running();
    assert_eq!(
        rig.answer("walk", Status::Done).tick(10),
        "poll:walk -Go -Idle -Both +There"
    );
}
