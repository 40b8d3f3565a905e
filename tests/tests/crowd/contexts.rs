//! The shapes that a game's world and context can have.

use braingraph::crowd::{Crowd, Game, Mailbox};
use braingraph::prelude::*;

use crate::rig::{DT, Town};

trait Counter {
    fn count(&mut self);
}

impl Counter for u32 {
    fn count(&mut self) {
        *self += 1;
    }
}

brain! {
    Plain(count: &mut u32);
    state Counting { tick { *count += 1; } }
}

brain! {
    Generic<C: Counter + ?Sized>(c: &mut C);
    state Counting { tick { c.count(); } }
}

#[test]
fn the_context_can_be_the_body_itself() {
    struct Slice;
    impl Game for Slice {
        type World<'a> = [u32];
        type Body = usize;
        type Context<'a> = u32;
        type Signal<'a> = ();

        fn lend(counts: &mut [u32], at: usize, _: &mut Mailbox<()>, think: impl FnOnce(&mut u32)) {
            think(&mut counts[at]);
        }
    }

    let (mut crowd, mut counts) = (Crowd::<Slice>::new(), [0, 10]);
    crowd.register::<Plain>(()).unwrap();
    crowd.register::<Generic>(()).unwrap();
    crowd.spawn("Plain", 0).unwrap();
    crowd.spawn("Generic", 1).unwrap();
    crowd.with(&mut counts).frame(DT);
    assert_eq!(counts, [1, 11]);
}

#[test]
fn the_world_can_borrow_and_the_context_can_be_dyn() {
    struct Borrows<'a> {
        counts: &'a mut [u32],
    }
    struct Engine;
    impl Game for Engine {
        type World<'a> = Borrows<'a>;
        type Body = usize;
        type Context<'a> = dyn Counter + 'a;
        type Signal<'a> = ();

        fn lend(
            world: &mut Borrows<'_>,
            at: usize,
            _: &mut Mailbox<()>,
            think: impl FnOnce(&mut Self::Context<'_>),
        ) {
            think(&mut world.counts[at]);
        }
    }

    let (mut crowd, mut counts) = (Crowd::<Engine>::new(), vec![0]);
    crowd.register::<Generic>(()).unwrap();
    crowd.spawn("Generic", 0).unwrap();
    for frame in 1..=2 {
        let mut world = Borrows {
            counts: &mut counts,
        };
        crowd.with(&mut world).frame(DT);
        assert_eq!(counts, [frame]);
    }
}

#[test]
fn a_crowd_can_be_shared_between_threads() {
    let crowd = std::sync::Arc::new(Crowd::<Town>::new());
    assert!(std::thread::spawn(move || crowd.is_empty()).join().unwrap());
}
