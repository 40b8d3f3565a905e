//! The villager, alone.

use enemies::brains::{Villager, VillagerState};
use enemies::game::{Order, Signal};

use crate::mock::{FOE, Mocked, ROUTE, at};

fn with_needs(hunger: f32, fatigue: f32) -> Mocked<Villager> {
    let mut villager = Mocked::<Villager>::default();
    let needs = villager.brain.blackboard_mut();
    (needs.hunger, needs.fatigue) = (hunger, fatigue);
    villager.tick();
    villager
}

#[test]
fn it_begins_with_its_greatest_need() {
    with_needs(0.1, 0.1).assert_in(VillagerState::Work);
    with_needs(0.6, 0.5).assert_in(VillagerState::Eat);
    with_needs(0.5, 0.6).assert_in(VillagerState::Sleep);
}

#[test]
fn it_works_until_hunger_beats_work_by_the_margin_and_then_eats_its_fill() {
    let mut villager = with_needs(0.0, 0.0);
    villager.finish(Order::WalkTo(ROUTE[0]));
    // Hunger passes 0.3 after 5 s, and 0.5 after 8.3 s.
    villager.run(8200);
    villager.assert_in(VillagerState::Work);
    villager.run(200);
    villager.assert_in(VillagerState::Eat);
    assert_eq!(villager.body.orders.cancelled(), [Order::WalkTo(ROUTE[1])]);

    villager.run(1000);
    villager.assert_in(VillagerState::Eat);
    assert!(villager.brain.blackboard().hunger < 0.3);
    villager.run(500);
    villager.assert_in(VillagerState::Sleep);
}

#[test]
fn it_flees_from_a_foe_cowers_and_goes_back_to_its_needs() {
    let mut villager = with_needs(0.9, 0.0);
    villager.body.sees = Some((FOE, at(4.0)));
    villager.tick();
    villager.body.sees = None;
    villager.finish(Order::RunFrom(at(4.0)));
    villager.run(2980);
    villager.assert_in(VillagerState::Flee);
    villager.tick();
    villager.assert_in(VillagerState::Eat);
}

#[test]
fn asleep_it_sees_nothing_but_a_noise_wakes_it() {
    let mut villager = with_needs(0.0, 1.0);
    villager.body.sees = Some((FOE, at(4.0)));
    villager.run(1000);
    villager.assert_in(VillagerState::Sleep);
    villager.signal(Signal::Noise { at: at(-2.0) });
    villager.tick();
    assert_eq!(villager.body.orders.running(), [Order::RunFrom(at(-2.0))]);
}
