//! States with data are plain data: they allocate nothing, and take room only where they are used.

use std::hint::black_box;

use allocation_counter::measure;
use braingraph::observer::Event;
use braingraph::prelude::*;

use crate::rig::ms;

#[test]
fn arguments_cooldowns_bindings_and_best_allocate_nothing() {
    brain! {
        Busy(c: &mut u32);
        signals u32;
        initial Idle;
        state Idle { on n if let Some(m) = n.checked_add(1) && ready Work => deep history Work(m); }
        state Work(step: u32) {
            let twice: u32 = step * 2;
            cooldown 3ms;
            best margin 0.5 { 2.0 => High(twice); 1.0 if !in High => Low; }
            after 9ms => Idle;
            state High(n: u32) {
                cooldown 2ms;
                sequence { best { 1.0 cooldown 1ms => { *c += n; } } }
                done => Low;
            }
            state Low;
        }
    }
    let (mut total, mut events) = (0, 0);
    let allocations = measure(|| {
        let mut brain = black_box(Busy::new());
        for _ in 0..100 {
            brain.signal(&mut total, 1);
            brain.tick(&mut total, ms(2));
            brain
                .observe(&mut |_: Event<'_>| events += 1)
                .tick(&mut total, ms(2));
            black_box(brain.clone());
        }
        brain.force(&mut total, BusyState::High);
        brain.stop(&mut total);
    });
    assert_eq!(allocations.count_total, 0);
    assert!(total > 50 && events > 100);
}

#[test]
fn in_bindings_and_best_take_no_room() {
    brain! {
        Test(c: &mut Option<u64>);
        best margin 1.0 { 1.0 => A; 2.0 if !in A => B; }
        state A { when let Some(n) = *c && n > 1 => B { *c = Some(n - 1); } }
        state B;
    }
    assert_eq!(size_of::<Test>(), 1);
}

#[test]
fn only_a_state_with_a_cooldown_pays_for_one() {
    brain! {
        Two(c: &mut bool);
        initial A;
        state A { cooldown 1s; when *c => B; }
        state B { when *c => A; }
    }
    brain! {
        Four(c: &mut bool);
        initial A;
        state A { cooldown 1s; when *c => B; }
        state B { when *c => C; }
        state C { when *c => D; }
        state D { when *c => A; }
    }
    assert!(size_of::<Two>() <= 16, "{}", size_of::<Two>());
    assert_eq!(size_of::<Four>(), size_of::<Two>());
}

/// Large enough to stand out from a brain's other fields.
type Large = [u64; 32];

#[test]
fn states_that_are_never_active_together_share_their_variables_bytes() {
    brain! {
        Apart(c: &mut u64);
        initial A([1; 32]);
        state A(x: Large) { when *c == x[0] => B(x); }
        state B(y: Large) { when *c == y[1] => C; }
        state C { let z: Large = [*c; 32]; when *c == z[2] => A(z); }
    }
    brain! {
        Together(c: &mut u64);
        initial A([1; 32]).B([2; 32]);
        state A(x: Large) { initial B(x); state B(y: Large) { tick { *c += x[0] + y[0]; } } }
    }
    assert_eq!(size_of::<Apart>() / size_of::<Large>(), 1);
    assert_eq!(size_of::<Together>() / size_of::<Large>(), 2);
}
