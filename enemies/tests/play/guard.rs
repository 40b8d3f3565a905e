//! The guard and its elite, each alone.

use braingraph::Listen;
use enemies::brains::{Elite, EliteState, Guard, GuardState};
use enemies::game::Ability::{Charge, Hurl, Slash};
use enemies::game::{ActorId, Order, Outcome, Pose, Signal};

use crate::mock::{FOE, ME, Mock, Mocked, ROUTE, at};

const OTHER: ActorId = ActorId::from_index(2);
/// Out of the range of both attacks.
const FAR: f32 = 20.0;

/// One that was called to fight a foe at `x`, and has ticked once.
fn fighting<B: Listen<Mock, Signal>>(x: f32) -> Mocked<B> {
    let mut guard = Mocked::<B>::default();
    guard.body.sees = Some((FOE, at(x)));
    let (foe, at) = (FOE, at(x));
    guard.signal(Signal::HelpWanted { foe, at });
    guard.tick();
    guard
}

fn holds_token(body: &Mock) -> bool {
    body.tokens.holders().any(|holder| holder == ME)
}

#[test]
fn it_walks_its_route_and_skips_a_stop_that_it_cannot_reach() {
    let mut guard = Mocked::<Guard>::default();
    guard.tick();
    guard.finish(Order::WalkTo(ROUTE[0]));
    guard.run(1980);
    assert_eq!(guard.body.orders.running(), []);
    guard.tick();
    guard.body.orders.fail(&Order::WalkTo(ROUTE[1]));
    guard.run(2020);
    assert_eq!(guard.body.orders.running(), [Order::WalkTo(ROUTE[0])]);
}

#[test]
fn it_investigates_the_latest_noise_and_then_patrols() {
    let mut guard = Mocked::<Guard>::default();
    for x in [9.0, -5.0] {
        guard.signal(Signal::Noise { at: at(x) });
        guard.tick();
    }
    assert_eq!(guard.body.orders.cancelled(), [Order::WalkTo(at(9.0))]);
    guard.finish(Order::WalkTo(at(-5.0)));
    guard.assert_in(GuardState::Search);
    guard.run(2000);
    guard.assert_in(GuardState::Patrol);
}

#[test]
fn a_steady_sight_makes_it_call_for_help_and_a_glimpse_does_not() {
    let mut guard = Mocked::<Guard>::default();
    for sees in [Some((FOE, at(FAR))), None, Some((FOE, at(FAR)))] {
        guard.body.sees = sees;
        guard.run(200);
        guard.assert_in(GuardState::Patrol);
    }
    guard.run(200);
    guard.assert_in(GuardState::Alarm);
    guard.run(1000);
    assert_eq!(guard.body.calls, [(FOE, at(FAR))]);
    assert_eq!(guard.body.approaches, Some(at(FAR)));
}

#[test]
fn one_that_is_called_comes_without_calling_others() {
    let guard = fighting::<Guard>(FAR);
    assert_eq!(guard.body.approaches, Some(at(FAR)));
    assert_eq!(guard.body.calls, []);
}

#[test]
fn it_keeps_to_its_foe_and_searches_where_that_vanished() {
    let mut guard = fighting::<Guard>(FAR);
    guard.body.sees = Some((FOE, at(17.0)));
    guard.tick();
    guard.body.sees = Some((OTHER, at(1.0)));
    guard.run(3000);
    guard.assert_in(GuardState::Chase);
    assert_eq!(guard.body.approaches, Some(at(17.0)));
    guard.tick();
    guard.assert_in(GuardState::Search);
    assert_eq!(guard.body.orders.started(), [Order::WalkTo(at(17.0))]);
    assert_eq!(guard.body.approaches, None);
}

#[test]
fn each_attack_waits_for_its_own_cooldown() {
    let mut guard = fighting::<Guard>(1.0);
    guard.finish(Order::Attack(Hurl, at(1.0)));
    // Each later attack ends at once, so only the cooldowns space them.
    let mut attacks = Vec::new();
    for frame in 1..=400 {
        guard.tick();
        if let [order @ Order::Attack(ability, _)] = *guard.body.orders.running() {
            attacks.push((frame, ability));
            guard.body.orders.finish(&order);
        }
    }
    let slashes = (0..8).map(|n| (1 + 51 * n, Slash));
    assert_eq!(attacks, slashes.chain([(400, Hurl)]).collect::<Vec<_>>());
}

#[test]
fn it_attacks_only_with_a_token() {
    let mut guard = fighting::<Guard>(FAR);
    let taken = [(); 2].map(|()| guard.body.tokens.take(OTHER).unwrap());
    guard.body.sees = Some((FOE, at(1.0)));
    guard.run(1000);
    assert_eq!(guard.body.orders.started(), []);

    guard.body.tokens.give_back(taken[1], OTHER);
    guard.tick();
    assert!(holds_token(&guard.body));
    guard.finish(Order::Attack(Hurl, at(1.0)));
    assert!(guard.body.tokens.holders().eq([OTHER]));
}

#[test]
fn it_does_not_keep_a_token_while_it_reels() {
    let mut guard = fighting::<Guard>(1.0);
    assert!(holds_token(&guard.body));
    guard.body.is_reeling = true;
    let (ability, outcome) = (Hurl, Outcome::Interrupted);
    guard.signal(Signal::AbilityEnded { ability, outcome });
    assert!(!holds_token(&guard.body));
}

#[test]
fn when_hurt_it_runs_to_the_spot_that_the_query_answers_and_not_again_soon() {
    let mut guard = fighting::<Guard>(FAR);
    let query = Order::FindCover { from: at(FAR) };
    guard.body.wounds = 0.6;
    guard.tick();
    guard.body.orders.finish_with(&query, at(-4.0));
    guard.tick();
    // It is committed, so it goes on although it has lost sight of its foe.
    guard.body.sees = None;
    guard.run(5000);
    guard.body.sees = Some((FOE, at(FAR)));
    guard.finish(Order::RunTo(at(-4.0)));
    guard.run(16_000);
    guard.assert_in(GuardState::Chase);
    guard.run(1100);
    assert_eq!(guard.body.orders.running(), [query]);
}

#[test]
fn with_no_cover_it_fights_on() {
    let mut guard = fighting::<Guard>(FAR);
    guard.body.wounds = 0.6;
    guard.tick();
    guard.body.orders.fail(&Order::FindCover { from: at(FAR) });
    guard.run(100);
    guard.assert_in(GuardState::Chase);
}

#[test]
fn a_save_in_mid_attack_keeps_the_foe_the_token_and_the_cooldown() {
    let mut guard = fighting::<Guard>(1.0);
    guard.finish(Order::Attack(Hurl, at(1.0)));
    guard.tick();
    let save = serde_json::to_string(&guard.brain).unwrap();
    guard.brain = serde_json::from_str(&save).unwrap();

    guard.finish(Order::Attack(Slash, at(1.0)));
    assert!(!holds_token(&guard.body));
    guard.run(1000);
    assert_eq!(guard.body.orders.running(), [Order::Attack(Slash, at(1.0))]);
}

#[test]
fn an_elite_fights_as_a_guard_does_but_charges_when_hurt() {
    let mut elite = fighting::<Elite>(1.0);
    elite.body.wounds = 0.6;
    elite.tick();
    assert_eq!(
        elite.body.orders.cancelled(),
        [Order::Attack(Hurl, at(1.0))]
    );
    assert_eq!(elite.body.pose, Pose::Roaring);
    assert!(!holds_token(&elite.body));

    elite.run(600);
    assert!(holds_token(&elite.body));
    elite.finish(Order::Attack(Charge, at(1.0)));
    elite.tick();
    elite.assert_in(EliteState::Chase);
    assert_eq!(elite.body.pose, Pose::Plain);
}
