//! Composed sequences are plain data: they allocate nothing, and share their bytes.

use std::hint::black_box;

use allocation_counter::measure;
use braingraph::Answer;
use braingraph::observer::Event;
use braingraph::prelude::*;

use crate::rig::ms;

#[derive(Default)]
struct Counts {
    answers: u32,
    defers: u32,
    signals: u32,
}

impl Execute<u8> for Counts {
    fn start(&mut self, _: &u8) -> Status {
        Status::Running
    }

    fn poll(&mut self, _: &u8) -> Status {
        Status::Done
    }

    fn cancel(&mut self, _: &u8) {}
}

impl Answer<u8, u8> for Counts {
    fn answer(&mut self, command: &u8) -> Option<u8> {
        self.answers += 1;
        Some(*command)
    }
}

#[test]
fn no_step_allocates() {
    routine! {
        Ask(c: &mut Counts, command: u8) -> u8;
        commands u8;
        sequence { defer { c.defers += 1; } let answer: u8 = run command; return answer; }
    }
    brain! {
        Busy(c: &mut Counts);
        signals u8;
        routine Each() { for n: u8 in [1_u8, 2] { let m: u8 = n.checked_add(1)?; call Ask(m); } }
        state A {
            sequence {
                join { call Each(); race { wait on _ => { c.signals += 1; } wait 1s; } }
                timeout 5ms { loop { call Each(); } }
            }
            done => A;
        }
    }
    let (mut counts, mut events) = (Counts::default(), 0);
    let allocations = measure(|| {
        let mut brain = black_box(Busy::new());
        for _ in 0..100 {
            brain.tick(&mut counts, ms(2));
            brain.signal(&mut counts, 1);
            brain
                .observe(&mut |_: Event<'_>| events += 1)
                .tick(&mut counts, ms(2));
            black_box(brain.clone());
        }
        brain.stop(&mut counts);
    });
    assert_eq!(allocations.count_total, 0);
    assert!(counts.answers > 50 && counts.defers > counts.answers);
    assert!(counts.signals > 10 && events > 100);
}

/// Large enough to stand out from a brain's other fields.
type Large = [u64; 32];

/// How many `Large` values a brain has room for.
const fn room<B>() -> usize {
    size_of::<B>() / size_of::<Large>()
}

#[test]
fn variables_that_are_never_alive_together_share_their_bytes() {
    brain! {
        Apart(c: &mut u64);
        initial A;
        routine Keep(x: Large) { wait 1s; *c += x[0]; }
        state A {
            sequence {
                if *c == 0 { let x: Large = [1; 32]; wait 1s; *c += x[0]; }
                if *c == 1 { let y: [u32; 64] = [2; 64]; wait 1s; *c += u64::from(y[0]); }
                call Keep([3; 32]);
                call Keep([4; 32]);
            }
            done => B;
        }
        state B { sequence { let z: Large = [5; 32]; wait 1s; *c += z[0]; } }
    }
    assert_eq!(room::<Apart>(), 1);
}

#[test]
fn variables_of_two_branches_each_have_their_own() {
    brain! {
        Together(c: &mut u64);
        routine Keep(x: Large) { wait 1s; *c += x[0]; }
        state A { sequence { join { call Keep([1; 32]); call Keep([2; 32]); } } }
    }
    assert_eq!(room::<Together>(), 2);
}
