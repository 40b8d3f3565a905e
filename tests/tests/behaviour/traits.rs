//! Generic code that reaches any brain.

use braingraph::prelude::*;

use crate::rig::{Name, ms};

brain! {
    Tuned(c: &mut u32);
    signals Name;
    params p { step: u32 = 10 }
    blackboard bb { hits: u8 }
    initial Counting;
    state Counting { tick { *c += p.step; } on "hit" => Broken { bb.hits += 1; } }
    final state Broken;
}

brain! {
    Deaf<C: std::ops::AddAssign<u32>>(c: &mut C);
    state Counting { tick { *c += 1; } }
}

/// Lives a short life, and describes its end.
fn live<B: Listen<u32, Name>>() -> String {
    let (mut brain, params, mut count) = (B::default(), B::Params::default(), 0);
    brain.with(&params).start(&mut count);
    brain.with(&params).tick(&mut count, ms(1));
    let unhandled = brain.with(&params).signal(&mut count, "hit").unhandled;
    let (state, memory) = (brain.state().unwrap(), brain.blackboard());
    format!("{} {count} {state} {memory:?} {unhandled}", B::GRAPH.name)
}

#[test]
fn one_function_drives_brains_with_and_without_params_and_signals() {
    assert_eq!(
        live::<Tuned>(),
        "Tuned 10 Broken TunedBlackboard { hits: 1 } false"
    );
    assert_eq!(live::<Deaf>(), "Deaf 1 Counting () true");
}

fn visit_every_state<B: Think<u32>>() -> Vec<(Name, bool)> {
    let (mut brain, params) = (B::default(), B::Params::default());
    let visit = |&state: &B::State| {
        brain.with(&params).force(&mut 0, state);
        assert!(brain.is_in(state));
        assert_eq!(B::State::from_index(state.index()), Some(state));
        (B::GRAPH.states[state.index()].name, brain.is_finished())
    };
    B::State::ALL.iter().map(visit).collect()
}

#[test]
fn states_are_listed_and_lead_to_their_rows_in_the_tables() {
    assert_eq!(
        visit_every_state::<Tuned>(),
        [("Counting", false), ("Broken", true)]
    );
    assert_eq!([0, 3].map(TunedState::from_index), [None, None]);
}
