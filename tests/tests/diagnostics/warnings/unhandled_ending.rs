#![deny(deprecated)]

use braingraph::prelude::*;

#[derive(Debug, Clone)]
pub enum Signal { Died }

brain! {
    pub Walk(c: &mut u8);
    signals Signal;
    initial Go;
    on Signal::Died => Dead;
    state Go { when *c == 0 => Arrived; when *c > 9 => GaveUp; }
    final state Arrived;
    final state GaveUp;
    final state Dead;
}

brain! {
    Courier(c: &mut u8);
    signals Signal;
    initial Out;
    on Signal::Died => Dead;
    state Out { embed Walk; done Arrived => Back; }
    // The host takes the signal that leads to the guest's `Dead`, so no ending is left.
    state Back { embed Walk; done Arrived => Quiet; done GaveUp => Out; }
    #[allow(unhandled_ending)]
    state Quiet { embed Walk; done Arrived => Search; }
    state Search {
        initial Look;
        done Found => Out;
        state Look { when *c == 1 => Found; after 5s => Missed; }
        final state Found;
        final state Missed;
    }
    final state Dead;
}

routine! { pub Pause(c: &mut u8); sequence { wait 1s; } }
routine! { pub Check(c: &mut u8); sequence { if *c == 0 { fail; } } }
routine! { pub Both(c: &mut u8); sequence { call Pause(); call Check(); } }

// Only the last call has a routine that can fail.
brain! {
    Caller(c: &mut u8);
    state Call { sequence { call Pause(); call Check() else {} call Both(); } }
}

fn main() {}
