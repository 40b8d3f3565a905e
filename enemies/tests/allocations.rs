//! Creating, ticking, signalling and resetting a brain allocates nothing.

use std::hint::black_box;

use allocation_counter::measure;
use braingraph::Listen;
use enemies::arena::{ActorId, FRAME, Pawn, Spectator, Stage, World};
use enemies::brains::{
    Ambusher, Boss, Director, DirectorParams, DirectorState, Elite, Grunt, Guard, Hero, Hound,
};
use enemies::game::{Actor, Blow, Impact, Kind, News, Signal, Terrain, Vec2};
use enemies::scenario::Scenario;

#[track_caller]
fn assert_no_allocation(work: impl FnOnce()) {
    assert_eq!(measure(work).count_total, 0);
}

/// Takes an unobserved brain through a fight to its death, and then resets it.
fn live_and_die<B: for<'a> Listen<Pawn<'a>, Signal>>(kind: Kind) {
    let mut world = World::new(0, Terrain::open(20.0), 10.0);
    let id = if kind == Kind::Hero {
        world.spawn(Actor::new(Kind::Boss, 8.0));
        ActorId::HERO
    } else {
        world.spawn(Actor::new(kind, 8.0))
    };
    assert_no_allocation(|| {
        let (mut brain, params) = black_box((B::default(), B::Params::default()));
        let mut abilities = 0;
        for frame in 1..=3000 {
            brain
                .with(&params)
                .tick(&mut Pawn::new(&mut world, id), FRAME);
            world.advance(FRAME);
            match frame % 200 {
                0 => world[id].take(&Blow::new(30.0, 1000.0, Impact::Heavy), Vec2::default()),
                100 => world[id].suffer_parry(),
                _ => {}
            }
            if frame == 3000 {
                world[id].kill();
            }
            while let Some(news) = world[id].news.pop_front() {
                abilities += usize::from(matches!(news, News::Began(_)));
                if let News::Signal(signal) = news {
                    brain
                        .with(&params)
                        .signal(&mut Pawn::new(&mut world, id), signal);
                }
            }
            world.ids().for_each(|id| world[id].news.clear());
        }
        assert!(abilities > 1 && brain.is_finished());
        brain.reset();
        assert_eq!(brain.state(), None);
    });
}

#[test]
fn the_counter_counts() {
    assert_eq!(measure(|| drop(black_box(Box::new(1)))).count_total, 1);
}

#[test]
fn no_fighting_brain_allocates() {
    live_and_die::<Grunt>(Kind::Grunt);
    live_and_die::<Ambusher>(Kind::Ambusher);
    live_and_die::<Hound>(Kind::Hound);
    live_and_die::<Boss>(Kind::Boss);
    live_and_die::<Guard>(Kind::Guard);
    live_and_die::<Elite>(Kind::Elite);
    live_and_die::<Hero>(Kind::Hero);
}

/// New bodies do allocate, so here the hero blocks both doors, and then dies.
#[test]
fn the_director_does_not_allocate() {
    let mut world = World::new(0, Terrain::open(10.0), 5.0);
    assert_no_allocation(|| {
        let (mut director, params) = (Director::new(), DirectorParams::default());
        for _ in 0..100 {
            assert!(
                director
                    .with(&params)
                    .tick(&mut Stage::new(&mut world), FRAME)
                    .changed
            );
        }
        world[ActorId::HERO].kill();
        director
            .with(&params)
            .tick(&mut Stage::new(&mut world), FRAME);
        assert!(director.is_in(DirectorState::Defeat));
        director.reset();
    });
}

#[test]
fn a_whole_fight_with_observers_does_not_allocate() {
    struct Listener;
    impl Spectator for Listener {}

    for scenario in [
        Scenario::Grunt,
        Scenario::Ambusher,
        Scenario::Boss,
        Scenario::Squad,
    ] {
        let mut arena = scenario.set_up(1);
        // The first frame gives each agent its seat in a tier.
        arena.step(&mut Listener);
        assert_no_allocation(|| (0..5000).for_each(|_| arena.step(&mut Listener)));
        assert!(scenario.is_over(&arena));
    }
}
