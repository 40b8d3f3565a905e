//! An `after` that is due first polls the commands of the other states that it would leave.

use braingraph::prelude::*;

use crate::rig::{Game, Name, Rig};

brain! {
    Legs(c: &mut Game);
    commands Name;
    initial Walk;
    state Walk { sequence { run "walk"; c.say("walked"); } done => Over; }
    final state Over;
}

brain! {
    Body(c: &mut Game);
    commands Name;
    initial Busy;
    parallel state Busy {
        after 10ms => Late;
        state Arms {
            gate !c.is("stunned");
            state Wave {
                sequence { run "wave"; c.say("waved"); run "bow"; }
            }
        }
        state Feet { embed Legs; }
        state Head {
            initial Look;
            state Look { sequence { run "look"; goto Nod; } }
            state Nod { sequence { run "nod"; } }
        }
    }
    state Late;
}

#[test]
fn they_are_polled_in_written_order_through_regions_and_embedded_brains() {
    assert_eq!(
        Rig::<Body>::running().tick(10),
        "poll:wave poll:walk poll:look cancel:look -Look -Head \
         cancel:walk -Walk -Legs -Feet cancel:wave -Wave -Arms -Busy +Late"
    );
}

#[test]
fn those_that_have_ended_go_on_and_are_not_cancelled_but_no_done_rule_is_tried() {
    let mut rig = Rig::<Body>::running();
    rig.answer("wave", Status::Done)
        .answer("walk", Status::Done);
    assert_eq!(
        rig.tick(10),
        "poll:wave waved poll:walk walked poll:look cancel:look -Look -Head \
         -Walk -Legs -Feet -Wave -Arms -Busy +Late"
    );
}

#[test]
fn a_suspended_state_is_not_polled() {
    let mut rig = Rig::<Body>::running();
    assert_eq!(
        rig.set("stunned").answer("wave", Status::Done).tick(10),
        "poll:walk poll:look cancel:look -Look -Head \
         cancel:walk -Walk -Legs -Feet cancel:wave -Wave -Arms -Busy +Late"
    );
}

#[test]
fn a_goto_wins_and_the_other_sequences_take_their_turn_in_step_4() {
    let mut rig = Rig::<Body>::running();
    rig.answer("wave", Status::Done)
        .answer("look", Status::Done);
    assert_eq!(
        rig.tick(10),
        "poll:wave waved poll:walk poll:look -Look +Nod start:bow poll:walk start:nod"
    );
    // The `after` has not fired, so it is due again.
    assert_eq!(
        rig.tick(0),
        "poll:bow poll:walk poll:nod cancel:nod -Nod -Head \
         cancel:walk -Walk -Legs -Feet cancel:bow -Wave -Arms -Busy +Late"
    );
}

brain! {
    Trio(c: &mut Game);
    commands Name;
    initial All;
    parallel state All {
        state First { sequence { run "first"; } done => { c.say("done"); } }
        state Second {
            sequence { run "second"; }
            after 10ms if c.is("out") => Late;
            after 10ms if c.is("restart") => Second;
        }
        state Third { sequence { run "third"; goto Third; } }
    }
    state Late;
}

#[test]
fn the_rules_own_state_is_polled_first() {
    assert_eq!(
        Rig::<Trio>::running().set("out").tick(10),
        "poll:second poll:first poll:third \
         cancel:third -Third cancel:second -Second cancel:first -First -All +Late"
    );
}

#[test]
fn a_region_that_stays_is_not_polled_before_step_4() {
    assert_eq!(
        Rig::<Trio>::running().set("restart").tick(10),
        "poll:second cancel:second -Second +Second poll:first start:second poll:third"
    );
}

#[test]
fn a_state_that_ended_and_was_not_left_has_its_done_rule_polled() {
    let mut rig = Rig::<Trio>::running();
    rig.answer("first", Status::Done)
        .answer("third", Status::Done);
    assert_eq!(
        rig.set("out").tick(10),
        "poll:second poll:first poll:third -Third +Third poll:second start:third -Third +Third"
    );
    rig.clear("out").answer("third", Status::Running);
    assert_eq!(rig.tick(1), "done poll:second start:third");
}

#[test]
fn an_after_that_leads_inwards_polls_the_child_that_it_leaves() {
    brain! {
        Phases(c: &mut Game);
        commands Name;
        initial Early;
        after 10ms => Late;
        state Early { sequence { run "walk"; c.say("walked"); } done => Early; }
        state Late;
    }
    let mut rig = Rig::<Phases>::running();
    assert_eq!(
        rig.answer("walk", Status::Done).tick(10),
        "poll:walk walked -Early +Late"
    );
}

#[test]
fn a_goto_in_another_region_ends_the_search_of_the_parallel_state_that_holds_both() {
    brain! {
        Nested(c: &mut Game);
        commands Name;
        parallel state Outer {
            parallel state Inner {
                state Timer { after 10ms => Inner; }
                state Walker { sequence { run "walk"; goto Walker; } }
                state Near { when c.ask("near") => {} }
            }
            state Far { when c.ask("far") => {} }
        }
    }
    let mut rig = Rig::<Nested>::running();
    assert_eq!(rig.tick(1), "near? far? poll:walk");
    assert_eq!(
        rig.answer("walk", Status::Done).tick(9),
        "poll:walk -Walker +Walker far? start:walk -Walker +Walker"
    );
}
