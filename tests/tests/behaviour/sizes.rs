//! An instance holds only what its brain uses.

use braingraph::prelude::*;

#[derive(Debug, Clone)]
enum Move {
    Jab,
    Kick,
}

brain! {
    Bare(c: &mut bool);
    initial A;
    state A { when *c => B; }
    state B { when !*c => A; }
}

#[test]
fn states_and_plain_rules_take_one_byte() {
    assert_eq!(size_of::<Bare>(), 1);
    assert_eq!(size_of::<Option<BareState>>(), 1);
}

#[test]
fn params_signals_gates_and_unused_declarations_take_nothing() {
    brain! {
        Declared(c: &mut bool);
        signals out: [u64; 9];
        params p { table: [u64; 9] }
        random 4;
        gate *c;
        initial A;
        on _ => B;
        state A { gate *c; tick { out.raise(p.table); } }
        committed state B { initial B1; state B1 { when *c => End; } final state End; done => A; }
    }
    assert_eq!(size_of::<Declared>(), size_of::<Bare>());
}

#[test]
fn one_clock_and_a_sequence_of_fieldless_commands_fit_in_16_bytes() {
    brain! {
        Fighter<C>(c: &mut C);
        commands Move;
        initial Idle;
        state Idle { after 1s => Attack; }
        state Attack { sequence { run Move::Jab; wait 300ms; run Move::Kick; } done => Idle; }
    }
    assert!(size_of::<Fighter>() <= 16, "{}", size_of::<Fighter>());
}

#[test]
fn states_that_are_never_active_together_share_their_clock() {
    brain! {
        One(c: &mut ());
        state A { after 1s => A; }
    }
    brain! {
        Four(c: &mut ());
        initial A;
        state A { after 1s => B; }
        state B { after 1s => C; }
        state C { after 1s => D; }
        state D { after 1s => A; }
    }
    assert_eq!(size_of::<Four>(), size_of::<One>());
}

#[test]
fn a_blackboard_and_an_embedded_brain_add_their_own_size() {
    brain! {
        Holder(c: &mut bool);
        blackboard bb { bytes: [u8; 5] }
        state A { embed Bare; }
    }
    assert_eq!(size_of::<Holder>(), 1 + 5 + size_of::<Bare>());
}
