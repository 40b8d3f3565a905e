//! No call allocates.

use std::hint::black_box;

use allocation_counter::measure;
use braingraph::observer::Event;
use braingraph::prelude::*;

use crate::rig::ms;

#[derive(Debug, Clone)]
enum Signal {
    Burst(u8),
    Echo(u8),
    Count,
    Pause,
}

#[derive(Default)]
struct Counts {
    signals: u32,
    commands: u32,
}

impl Execute<u8> for Counts {
    fn start(&mut self, _: &u8) -> Status {
        self.commands += 1;
        Status::Running
    }

    fn poll(&mut self, _: &u8) -> Status {
        Status::Done
    }

    fn cancel(&mut self, _: &u8) {}
}

brain! {
    Part(c: &mut Counts);
    commands u8;
    random c.commands.wrapping_mul(0x9E37_79B9);
    committed state Busy {
        sequence { choose no_repeat { 1 => run 1; 2 => { wait 1ms..9ms; } } best { 1 => run 2; } }
        done => Busy;
    }
}

brain! {
    Whole(c: &mut Counts);
    signals out: Signal;
    blackboard bb { burst: u8 = 8 }
    initial Both;
    on Signal::Burst(size) => { for _ in 0..size { out.raise(Signal::Count); } }
    on Signal::Echo(left) if left > 0 => { out.raise(Signal::Echo(left - 1)); }
    on Signal::Count => { c.signals += 1; }
    on Signal::Pause => Paused;
    parallel state Both {
        state Left { embed Part; }
        state Right { tick { out.raise(Signal::Burst(bb.burst)); } }
    }
    state Paused { when true for 5ms => deep history Both; }
}

#[test]
fn a_whole_life_allocates_nothing_with_eight_raised_signals_waiting() {
    let (mut counts, mut events) = (Counts::default(), 0);
    let allocations = measure(|| {
        let mut brain = black_box(Whole::new());
        for _ in 0..10 {
            for _ in 0..20 {
                brain.tick(&mut counts, ms(4));
            }
            brain
                .observe(&mut |_: Event<'_>| events += 1)
                .tick(&mut counts, ms(4));
            brain.signal(&mut counts, Signal::Burst(8));
            brain.signal(&mut counts, Signal::Echo(200));
            brain.signal(&mut counts, Signal::Pause);
            black_box((brain.clone(), brain.active().count()));
        }
        brain.force(&mut counts, WholeState::Left);
        brain.stop(&mut counts);
        brain.start(&mut counts);
        brain.reset();
    });
    assert_eq!(allocations.count_total, 0);
    assert!(counts.signals > 1_000 && counts.commands > 50 && events > 100);
}

#[test]
fn a_ninth_waiting_signal_allocates_and_is_not_lost() {
    let (mut brain, mut counts) = (Whole::new(), Counts::default());
    let allocations = measure(|| {
        brain.signal(&mut counts, Signal::Burst(9));
    });
    assert_eq!((allocations.count_total, allocations.count_current), (1, 0));
    assert_eq!(counts.signals, 9);
}
