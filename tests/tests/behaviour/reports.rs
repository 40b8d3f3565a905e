//! What each call reports.

use braingraph::prelude::*;

use crate::rig::{Game, Name, Rig};

brain! {
    Teller(c: &mut Game);
    signals out: Name;
    gate !c.is("paused");
    initial A;
    on "react" => {}
    on "guarded" if c.is("x") => {}
    on "stray" => { out.raise("unknown"); }
    on "echo" => { out.raise("echo"); }
    on "die" => Dead;
    state A { gate !c.is("stunned"); when c.is("again") => A; }
    final state Dead;
}

/// The fields that are true after `call` on a running brain.
fn facts(call: impl FnOnce(&mut Rig<Teller>) -> String) -> Vec<Name> {
    let mut rig = Rig::running();
    call(&mut rig);
    let fields = [
        ("changed", rig.report.changed),
        ("suspended", rig.report.suspended),
        ("finished", rig.report.finished),
        ("unhandled", rig.report.unhandled),
        ("overrun", rig.report.overrun),
    ];
    fields
        .into_iter()
        .filter_map(|(name, value)| value.then_some(name))
        .collect()
}

#[test]
fn a_quiet_call_reports_nothing() {
    assert!(facts(|rig| rig.tick(1)).is_empty());
    assert!(facts(|rig| rig.signal("react")).is_empty());
    assert!(facts(Rig::start).is_empty());
}

#[test]
fn changed_means_that_a_state_was_entered_or_left() {
    assert!(Rig::<Teller>::running().report.changed);
    assert_eq!(facts(|rig| rig.set("again").tick(1)), ["changed"]);
    assert_eq!(facts(|rig| rig.force(TellerState::A)), ["changed"]);
    assert_eq!(facts(Rig::stop), ["changed"]);
    assert!(facts(|rig| rig.stop() + &rig.stop()).is_empty());
}

#[test]
fn suspended_speaks_of_the_roots_gate_alone() {
    assert_eq!(facts(|rig| rig.set("paused").tick(1)), ["suspended"]);
    assert!(facts(|rig| rig.set("stunned").tick(1)).is_empty());
    assert!(facts(|rig| rig.set("paused").signal("react")).is_empty());
}

#[test]
fn finished_stays_true_until_the_brain_is_revived() {
    assert_eq!(facts(|rig| rig.signal("die")), ["changed", "finished"]);
    assert_eq!(
        facts(|rig| rig.signal("die") + &rig.set("paused").tick(1)),
        ["finished"]
    );
    assert_eq!(
        facts(|rig| rig.signal("die") + &rig.signal("react")),
        ["finished", "unhandled"]
    );
    assert_eq!(facts(|rig| rig.signal("die") + &rig.stop()), ["changed"]);
}

#[test]
fn unhandled_covers_false_guards_and_raised_signals() {
    for signal in ["unknown", "guarded", "stray"] {
        assert_eq!(facts(|rig| rig.signal(signal)), ["unhandled"], "{signal}");
    }
}

#[test]
fn overrun_means_that_raised_signals_were_dropped() {
    assert_eq!(facts(|rig| rig.signal("echo")), ["overrun"]);
}
