//! Regions.

use braingraph::prelude::*;

use crate::rig::{Game, Name, Rig};

brain! {
    Body(c: &mut Game);
    signals Name;
    initial Both;
    on "away" => Away;
    on "swing" => Swing;
    on "legs" => Legs;
    parallel state Both {
        done => Away;
        state Legs {
            initial Stand;
            tick { c.say("legs"); }
            on "rest" => Sat;
            on "sit" => Sat;
            state Stand { when c.is("go") => Walk; when c.is("trip") => Away; }
            state Walk;
            final state Sat;
        }
        state Arms {
            gate !c.is("bound");
            initial Hang;
            tick { c.say("arms"); }
            on "rest" => Folded;
            state Hang { when c.is("drop") => Away; when c.is("go") => Swing; }
            state Swing;
            final state Folded;
        }
    }
    state Away;
}

#[test]
fn regions_enter_and_act_in_written_order_and_leave_in_reverse() {
    let mut rig = Rig::<Body>::new();
    assert_eq!(rig.tick(1), "+Both +Legs +Stand +Arms +Hang legs arms");
    assert_eq!(rig.signal("away"), "-Hang -Arms -Stand -Legs -Both +Away");
}

#[test]
fn a_target_inside_one_region_enters_the_others_through_initial() {
    let mut rig = Rig::<Body>::running();
    rig.signal("away");
    assert_eq!(rig.signal("swing"), "-Away +Both +Legs +Stand +Arms +Swing");
}

#[test]
fn a_transition_leaves_only_its_targets_region() {
    let mut rig = Rig::<Body>::running();
    assert_eq!(rig.signal("swing"), "-Hang +Swing");
    assert_eq!(rig.signal("legs"), "-Stand -Legs +Legs +Stand");
}

#[test]
fn each_regions_transition_runs_in_full_before_the_next_is_searched() {
    let line = "-Stand +Walk -Hang +Swing legs arms";
    assert_eq!(Rig::<Body>::running().set("go").tick(1), line);
}

#[test]
fn leaving_the_parallel_state_ends_the_search_and_earlier_transitions_stand() {
    let line = "-Hang -Arms -Stand -Legs -Both +Away";
    assert_eq!(Rig::<Body>::running().set("trip").set("drop").tick(1), line);
    let line = "-Stand +Walk -Hang -Arms -Walk -Legs -Both +Away";
    assert_eq!(Rig::<Body>::running().set("go").set("drop").tick(1), line);
}

#[test]
fn it_is_done_when_all_its_regions_are() {
    let mut rig = Rig::<Body>::running();
    assert_eq!(rig.signal("sit"), "-Stand +Sat");
    let line = "-Sat +Sat -Hang +Folded -Folded -Arms -Sat -Legs -Both +Away";
    assert_eq!(rig.signal("rest"), line);
}

#[test]
fn a_gate_suspends_its_own_region_alone() {
    assert_eq!(
        Rig::<Body>::running().set("bound").set("go").tick(1),
        "-Stand +Walk legs"
    );
}

#[test]
fn state_is_the_parallel_state_and_active_lists_every_region() {
    use BodyState::{Arms, Both, Hang, Legs, Stand};
    let brain = Rig::<Body>::running().brain;
    assert_eq!(brain.state(), Some(Both));
    assert_eq!(
        brain.active().collect::<Vec<_>>(),
        [Both, Legs, Stand, Arms, Hang]
    );
}

#[test]
fn regions_that_one_region_restarts_are_not_searched_or_run_in_the_same_pass() {
    brain! {
        Restart(c: &mut Game);
        parallel state P {
            state L { when c.is("rule") => P; sequence { if c.is("goto") { goto P; } } }
            state R { when c.ask("r") => {} tick { c.say("tick"); } }
        }
    }
    assert_eq!(
        Rig::<Restart>::running().set("rule").tick(1),
        "-R -L -P +P +L +R tick"
    );
    assert_eq!(
        Rig::<Restart>::new().set("goto").tick(1),
        "+P +L +R r? -R -L -P +P +L +R"
    );
}
