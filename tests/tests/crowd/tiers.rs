use std::time::Duration;

use braingraph::crowd::{Crowd, CrowdError, Tier};

use crate::rig::{DT, GuardState, HenState, PERIODS, Rig, Signal, Town};

#[track_caller]
fn assert_level(ticks: &[usize]) {
    let (most, sum) = (ticks.iter().max().unwrap(), ticks.iter().sum::<usize>());
    assert!(sum > 0 && most * ticks.len() * 10 <= sum * 11, "{ticks:?}");
}

#[test]
fn each_default_tier_ticks_exactly_once_a_period() {
    for (tier, period) in PERIODS {
        let mut rig = Rig::new();
        rig.guards(77, tier);
        for lap in 1..=3 {
            rig.frames(period);
            assert_eq!(rig.ticks(0..77), [lap; 77], "tier {tier}");
        }
    }
}

#[test]
fn a_game_can_have_its_own_tiers() {
    let mut rig = Rig::around(Crowd::with_tiers(&[2, 7]).unwrap());
    let [_, _, beyond] = [0, 1, 200].map(|tier| rig.spawn("Guard", tier));
    rig.frames(28);
    assert_eq!(rig.ticks(0..3), [14, 4, 4]);
    assert_eq!(rig.agent(beyond).tier(), Tier(1));
}

#[test]
fn impossible_tiers_are_refused() {
    for periods in [&[][..], &[1, 0], &[1; 257]] {
        let error = Crowd::<Town>::with_tiers(periods).unwrap_err();
        assert_eq!(error, CrowdError::InvalidTiers);
    }
    let mut rig = Rig::around(Crowd::with_tiers(&[1; 256]).unwrap());
    let last = rig.spawn("Guard", 255);
    assert_eq!((rig.frame().ticked, rig.agent(last).tier()), (1, Tier(255)));
}

#[test]
fn ten_thousand_spawned_together_cause_no_spike() {
    for (tier, _) in PERIODS {
        let mut rig = Rig::new();
        rig.guards(10_000, tier);
        assert_level(&rig.frames(60));
    }
}

#[test]
fn nor_do_many_kinds_in_many_tiers() {
    let mut rig = Rig::new();
    let kinds: Vec<_> = (0..50).map(|kind| format!("hen {kind}")).collect();
    for kind in &kinds {
        rig.crowd.register_as::<crate::rig::Hen>(kind, ()).unwrap();
    }
    for (kind, tier) in kinds.iter().cycle().zip([2, 3, 4].repeat(3334)) {
        rig.spawn(kind, tier);
    }
    assert_level(&rig.frames(120));
}

#[test]
fn nor_does_a_whole_crowd_that_changes_tier() {
    let mut rig = Rig::new();
    rig.guards(10_000, 0);
    rig.frame();
    for body in &mut rig.town.bodies {
        body.tier = Some(4);
    }
    rig.frame();
    assert_level(&rig.frames(120));
}

#[test]
fn survivors_that_shared_a_frame_spread_out_within_a_period() {
    let mut rig = Rig::new();
    let guards = rig.guards(30_000, 3);
    rig.frame();
    for guard in guards {
        if rig.body(guard).ticks == 0 {
            rig.call().despawn(guard).unwrap();
        }
    }
    assert!(rig.crowd.len() > 900);
    rig.frames(30);
    assert_level(&rig.frames(30));
}

#[test]
fn the_game_is_asked_for_a_tier_after_each_tick() {
    let mut rig = Rig::new();
    let guard = rig.sleeper();
    rig.body(guard).tier = Some(1);
    assert_eq!(
        rig.frames_until(|rig| rig.agent(guard).tier() == Tier(1)),
        60
    );
    assert_eq!(rig.frames(30).iter().sum::<usize>(), 10);
}

#[test]
fn a_tier_can_follow_the_active_state() {
    let mut rig = Rig::new();
    rig.town.favours_fights = true;
    let guard = rig.sleeper();
    rig.call().signal(guard, Signal::Alarm).unwrap();
    assert_eq!(rig.frames(50), [1; 50]);
    rig.frames_until(|rig| rig.agent(guard).is_in(GuardState::Doze));
    assert_eq!(rig.agent(guard).tier(), Tier(4));
}

#[test]
fn a_tier_can_be_set_from_outside() {
    let mut rig = Rig::new();
    let guard = rig.spawn("Guard", 0);
    rig.body(guard).tier = None;
    rig.crowd.set_tier(guard, Tier(2)).unwrap();
    assert_eq!(rig.frames(30).iter().sum::<usize>(), 3);
    rig.crowd.set_tier(guard, Tier(0)).unwrap();
    assert_eq!(rig.frames(3), [1; 3]);
}

#[test]
fn no_time_is_lost_or_made_whatever_the_tiers_and_frames() {
    let (mut rig, mut random) = (Rig::new(), fastrand::Rng::with_seed(1));
    let guards = rig.guards(200, 0);
    let mut played = Duration::ZERO;
    for _ in 0..500 {
        let guard = guards[random.usize(..200)];
        rig.body(guard).tier = Some(random.u8(..5));
        rig.crowd.wake(guards[random.usize(..200)]).unwrap();
        let dt = Duration::from_nanos(random.u64(..40_000_000));
        rig.call().frame(dt);
        played += dt;
    }
    assert_eq!(rig.crowd.time(), played);
    for guard in guards {
        assert_eq!(rig.body(guard).lived + rig.agent(guard).owed(), played);
    }
}

#[test]
fn a_second_takes_a_second_in_every_tier_give_or_take_a_tick() {
    for (tier, period) in PERIODS {
        let assert_a_second = |frames: u32| assert!((100..=100 + period).contains(&frames));
        let mut rig = Rig::new();

        let guard = rig.spawn("Guard", tier);
        rig.frames_until(|rig| rig.agent(guard).is_in(GuardState::Watch));
        assert_a_second(rig.frames_until(|rig| rig.agent(guard).is_in(GuardState::Doze)));

        let hen = rig.spawn("critter.hen", tier);
        rig.frames_until(|rig| rig.agent(hen).is_in(HenState::Peck));
        assert_a_second(rig.frames_until(|rig| rig.agent(hen).is_in(HenState::Roost)));

        // A state that a signal enters must not be paid the time that was owed before it.
        for delay in 0..period {
            rig.frames(delay);
            rig.call().signal(guard, Signal::Alarm).unwrap();
            assert_a_second(rig.frames_until(|rig| rig.agent(guard).is_in(GuardState::Doze)));
        }
    }
}

#[test]
fn a_late_spawn_is_owed_nothing_from_before_it() {
    let mut rig = Rig::new();
    rig.frames(100);
    let guard = rig.spawn("Guard", 0);
    rig.frame();
    assert_eq!(rig.body(guard).lived, DT);
}

#[test]
fn frames_go_on_after_absurdly_long_ones() {
    let mut rig = Rig::new();
    let guard = rig.spawn("Guard", 0);
    for _ in 0..10 {
        rig.call().frame(Duration::MAX);
    }
    rig.body(guard).lived = Duration::ZERO;
    rig.frame();
    assert_eq!(rig.body(guard).lived, DT);
}

#[test]
fn a_frame_makes_contexts_only_for_the_agents_that_are_due() {
    let mut rig = Rig::new();
    rig.guards(6000, 4);
    // The first frame also starts them all.
    rig.frame();
    rig.town.lent = 0;
    let ticks: usize = rig.frames(3).iter().sum();
    assert_eq!(rig.town.lent, ticks);
    assert!(ticks <= 330);
}

#[test]
fn a_wave_whose_tier_follows_its_state_causes_no_spike() {
    let mut rig = Rig::new();
    rig.town.favours_the_unwatchful = true;
    rig.guards(10_000, 4);
    assert_level(&rig.frames(60));
}

#[test]
fn the_game_is_never_asked_the_tier_of_a_body_that_is_gone() {
    let mut rig = Rig::new();
    let guard = rig.spawn("Guard", 4);
    rig.body(guard).is_gone = true;
    assert_eq!((rig.frame().lost, rig.crowd.len()), (1, 0));
}

#[test]
fn an_agent_that_is_moved_between_tiers_on_every_frame_does_not_starve() {
    for (count, low, longer) in [(3, 1, 10), (100, 3, 60)] {
        let mut rig = Rig::new();
        let guards = rig.guards(count, low);
        for body in &mut rig.town.bodies {
            body.tier = None;
        }
        for frame in 0..600_u32 {
            for &guard in &guards {
                rig.crowd
                    .set_tier(guard, Tier(low + u8::from(frame % 2 == 1)))
                    .unwrap();
            }
            rig.frame();
            assert!(
                rig.crowd.agents().all(|agent| agent.owed() <= DT * longer),
                "frame {frame}"
            );
        }
    }
}
