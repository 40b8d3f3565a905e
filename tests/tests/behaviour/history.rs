//! Going back to what was active.

use braingraph::prelude::*;

use crate::rig::{Game, Name, Rig};

brain! {
    Memory(c: &mut Game);
    signals Name;
    initial Away;
    on "away" => Away;
    state Away {
        on "plain" => Work;
        on "shallow" => history Work { c.say("effect"); }
        on "deep" => deep history Work;
        on "both" => deep history Both;
    }
    state Work {
        initial A;
        state A;
        state B {
            initial B1;
            state B1;
            state B2 { after 20ms => { c.say("after"); } sequence { c.say("step"); } }
            final state BEnd;
        }
        final state End;
    }
    parallel state Both {
        state L { initial L1; state L1; state L2; }
        state R { initial R1; state R1; state R2; }
    }
}

fn having_left(state: MemoryState) -> Rig<Memory> {
    let mut rig = Rig::running();
    rig.force(state);
    rig.ticks::<2>(15);
    rig.signal("away");
    rig
}

#[test]
fn history_restores_the_child_and_deep_history_the_leaf() {
    let rig = || having_left(MemoryState::B2);
    assert_eq!(rig().signal("plain"), "-Away +Work +A");
    assert_eq!(rig().signal("shallow"), "-Away effect +Work +B +B1");
    assert_eq!(rig().signal("deep"), "-Away +Work +B +B2");
}

#[test]
fn initial_decides_where_there_is_no_record_or_a_final_one() {
    assert_eq!(Rig::<Memory>::running().signal("deep"), "-Away +Work +A");
    assert_eq!(
        having_left(MemoryState::End).signal("shallow"),
        "-Away effect +Work +A"
    );
    assert_eq!(
        having_left(MemoryState::BEnd).signal("deep"),
        "-Away +Work +B +B1"
    );
}

#[test]
fn restored_states_are_entered_afresh() {
    let mut rig = having_left(MemoryState::B2);
    rig.signal("deep");
    assert_eq!(rig.ticks(15), ["step", "", "after"]);
}

#[test]
fn deep_history_restores_every_region() {
    let mut rig = Rig::<Memory>::running();
    rig.force(MemoryState::L2);
    rig.force(MemoryState::R2);
    rig.signal("away");
    assert_eq!(rig.signal("both"), "-Away +Both +L +L2 +R +R2");
}

#[test]
fn the_record_is_of_the_last_exit_and_stop_forgets_it() {
    let mut rig = having_left(MemoryState::B2);
    rig.signal("plain");
    rig.signal("away");
    assert_eq!(rig.signal("deep"), "-Away +Work +A");

    let mut rig = having_left(MemoryState::B2);
    rig.stop();
    assert_eq!(rig.signal("deep"), "+Away -Away +Work +A");
}
