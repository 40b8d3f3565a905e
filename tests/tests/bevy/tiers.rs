//! Level of detail.

use std::time::Duration;

use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::system::EntityCommands;
use bevy::prelude::*;
use braingraph::bevy_0_20::{AdapterMut, BrainCommands, BrainPlugin, Mind, Own, Tier};
use braingraph::prelude::*;

use crate::rig::{Rig, STEP, both_ways, rig, sentries};
use crate::sentry::{Body, Sentry, SentryState, Signal};

/// How many agents tick in each of so many frames.
fn loads(rig: &mut Rig, frames: usize) -> Vec<usize> {
    let mut bodies = rig.world().query::<&mut Body>();
    let mut load = |_| {
        rig.frames(1);
        let bodies = bodies.iter_mut(rig.world());
        bodies.map(|mut body| body.ticks.drain(..).count()).sum()
    };
    (0..frames).map(&mut load).collect()
}

/// Plays on to the agent's next tick, and forgets its ticks so far.
fn just_after_a_tick(rig: &mut Rig, sentry: Entity) {
    rig.body(sentry).ticks.clear();
    while rig.body(sentry).ticks.pop().is_none() {
        rig.frames(1);
    }
}

#[test]
fn each_tier_ticks_at_its_period_with_all_the_time_that_it_is_owed() {
    both_ways(|mut rig| {
        for (tier, period) in [(0, 1), (1, 3), (2, 10), (3, 30), (4, 60), (255, 60)] {
            let sentry = rig.spawn((Mind::<Sentry>::new(), Tier(tier)));
            just_after_a_tick(&mut rig, sentry);
            rig.frames(2 * period as usize);
            assert_eq!(rig.body(sentry).ticks, [STEP * period; 2], "tier {tier}");
        }
    });
}

#[test]
fn the_periods_can_be_set() {
    let mut rig = rig(sentries().tiers(&[2, 7]));
    let sentry = rig.spawn((Mind::<Sentry>::new(), Tier(3)));
    just_after_a_tick(&mut rig, sentry);
    rig.frames(7);
    assert_eq!(rig.body(sentry).ticks, [STEP * 7]);
}

#[test]
#[should_panic = "a period of 1 frame or more"]
fn a_period_of_zero_is_refused() {
    _ = sentries().tiers(&[1, 0]);
}

#[test]
fn a_wave_is_spread_over_its_frames_and_levels_itself_after_deaths() {
    let mut rig = rig(sentries());
    // A pattern in the order of spawning must not show in the frames.
    let tiers = (0..3000).map(|index| Tier(if index % 10 == 0 { 2 } else { 3 }));
    let wave: Vec<_> = tiers
        .map(|tier| rig.spawn((Mind::<Sentry>::new(), tier)))
        .collect();
    let first = loads(&mut rig, 30);
    assert_eq!(first.iter().sum::<usize>(), 300 * 3 + 2700);
    assert!(first.iter().all(|&load| load <= 120 * 11 / 10), "{first:?}");

    rig.frames(15);
    let mut left = 0;
    for sentry in wave {
        if rig.body(sentry).ticks.is_empty() {
            left += 1;
        } else {
            rig.world().despawn(sentry);
        }
    }
    rig.frames(31);
    let levelled = &loads(&mut rig, 31)[1..];
    assert!(
        left > 1000 && levelled.iter().all(|&load| load <= left / 30 * 11 / 10),
        "{levelled:?}"
    );
}

#[test]
fn a_signal_or_a_force_wakes_an_agent_for_one_frame() {
    both_ways(|mut rig| {
        let sentry = rig.spawn((Mind::<Sentry>::new(), Tier(4)));
        just_after_a_tick(&mut rig, sentry);
        rig.frames(4);
        rig.signal(sentry, Signal::Note(1));
        rig.frames(3);
        rig.command(sentry, |it| _ = it.force::<Sentry>(SentryState::Rest));
        rig.frames(3);
        assert_eq!(rig.body(sentry).ticks, [STEP * 5, STEP * 3]);
    });
}

#[test]
fn no_time_is_lost_when_the_tier_changes_or_goes() {
    let mut rig = rig(sentries());
    let sentry = rig.spawn((Mind::<Sentry>::new(), Tier(4)));
    just_after_a_tick(&mut rig, sentry);
    rig.frames(5);
    *rig.world().get_mut(sentry).unwrap() = Tier(0);
    rig.frames(1);
    assert_eq!(rig.body(sentry).ticks, [STEP * 6]);

    rig.command(sentry, |it| _ = it.insert(Tier(4)));
    rig.frames(9);
    rig.command(sentry, |it| _ = it.remove::<Tier>());
    rig.frames(1);
    assert_eq!(rig.body(sentry).ticks.iter().sum::<Duration>(), STEP * 16);
}

#[test]
fn a_change_of_tier_is_seen_after_the_entity_has_moved_to_another_table() {
    let mut rig = rig(sentries());
    rig.spawn((Mind::<Sentry>::new(), Tier(4), Name::new("other")));
    let sentry = rig.spawn((Mind::<Sentry>::new(), Tier(4)));
    just_after_a_tick(&mut rig, sentry);
    *rig.world().get_mut(sentry).unwrap() = Tier(0);
    rig.command(sentry, |it| _ = it.insert(Name::new("moved")));
    rig.frames(2);
    assert_eq!(rig.body(sentry).ticks, [STEP; 2]);
}

#[test]
fn an_agent_that_changes_tier_in_every_frame_still_ticks() {
    let mut rig = rig(sentries());
    let sentry = rig.spawn(Mind::<Sentry>::new());
    for frame in 0..240 {
        rig.command(sentry, |it| _ = it.insert(Tier(3 + frame % 2)));
        rig.frames(1);
    }
    let ticks = &rig.body(sentry).ticks;
    assert!(
        ticks.len() >= 4 && ticks.iter().all(|&dt| dt <= STEP * 60),
        "{ticks:?}"
    );
}

#[test]
fn a_brain_is_not_owed_the_time_of_the_one_that_it_replaced() {
    let mut rig = rig(sentries());
    let sentry = rig.spawn((Mind::<Sentry>::new(), Tier(4)));
    just_after_a_tick(&mut rig, sentry);
    rig.frames(5);
    rig.command(sentry, |it| _ = it.insert((Mind::<Sentry>::new(), Tier(0))));
    rig.frames(1);
    assert_eq!(rig.body(sentry).ticks, [STEP]);
}

#[test]
fn a_signal_in_the_frame_of_the_spawn_wakes_an_agent_too() {
    let mut rig = rig(sentries());
    let wave = [(); 5].map(|()| rig.spawn((Mind::<Sentry>::new(), Tier(4))));
    for sentry in wave {
        rig.signal(sentry, Signal::Note(1));
    }
    assert_eq!(loads(&mut rig, 1), [5]);
}

/// Two ways to keep an agent from ticking, each with the way back.
const ABSENCES: [[fn(&mut EntityCommands); 2]; 2] = [
    [
        |it| _ = it.insert(Disabled),
        |it| _ = it.remove::<Disabled>(),
    ],
    [
        |it| _ = it.remove::<Body>(),
        |it| _ = it.insert(Body::default()),
    ],
];

#[test]
fn an_agent_that_was_absent_is_owed_the_time_before_and_after_and_no_other() {
    for ([leave, come_back], absence) in ABSENCES.into_iter().flat_map(|it| [(it, 3), (it, 12)]) {
        let mut rig = rig(sentries());
        let sentry = rig.spawn((Mind::<Sentry>::new(), Tier(2)));
        just_after_a_tick(&mut rig, sentry);
        rig.frames(4);
        rig.command(sentry, leave);
        rig.frames(absence);
        rig.command(sentry, come_back);
        rig.signal(sentry, Signal::Note(1));
        rig.frames(1);
        assert_eq!(rig.body(sentry).ticks, [STEP * 5], "after {absence}");
    }
}

#[test]
fn an_agent_that_loses_its_tier_while_it_is_absent_is_paid_when_it_is_back() {
    for [leave, come_back] in ABSENCES {
        let mut rig = rig(sentries());
        let sentry = rig.spawn((Mind::<Sentry>::new(), Tier(2)));
        just_after_a_tick(&mut rig, sentry);
        rig.frames(4);
        rig.command(sentry, leave);
        rig.command(sentry, |it| _ = it.remove::<Tier>());
        rig.frames(3);
        rig.command(sentry, come_back);
        rig.frames(2);
        assert_eq!(rig.body(sentry).ticks, [STEP * 4, STEP, STEP]);
    }
}

#[test]
fn a_brain_that_could_not_start_does_so_once_it_can_whatever_its_tier() {
    for [leave, come_back] in ABSENCES {
        let mut rig = rig(sentries());
        let wave = [(); 3].map(|()| rig.spawn((Mind::<Sentry>::new(), Tier(4))));
        for sentry in wave {
            rig.command(sentry, leave);
        }
        rig.frames(5);
        rig.said();
        for sentry in wave {
            rig.command(sentry, come_back);
        }
        rig.frames(1);
        assert_eq!(rig.said(), "+Watch, +Watch, +Watch");
    }
}

#[test]
fn a_brain_can_choose_its_own_tier() {
    brain! {
        Sleeper(tier: &mut Tier);
        state Doze { tick { tier.0 += 1; } }
    }

    let mut rig = rig(BrainPlugin::<Sleeper, Own<Tier>>::new().tiers(&[1, 1, 50]));
    let sleeper = rig.spawn((Mind::<Sleeper>::new(), Tier(0)));
    rig.frames(20);
    assert_eq!(rig.world().get(sleeper), Some(&Tier(2)));
}

#[test]
fn an_adapter_can_change_the_tiers_of_other_entities() {
    #[derive(Component)]
    struct Leader(bool);
    struct Leaders;
    impl AdapterMut for Leaders {
        type Data = &'static Leader;
        type Param = Query<'static, 'static, &'static mut Tier, Without<Leader>>;
        type Context<'w, 's> = bool;
        type Signal = ();

        fn lend(
            leader: &Leader,
            tiers: &mut Query<&mut Tier, Without<Leader>>,
            think: impl FnOnce(&mut bool),
        ) {
            let mut calls = leader.0;
            think(&mut calls);
            tiers.iter_mut().for_each(|mut it| *it = Tier(calls.into()));
        }
    }
    brain! {
        Caller(calls: &mut bool);
        state Call { tick { *calls = true; } }
    }

    let mut rig = rig(BrainPlugin::<Caller, Leaders>::new());
    rig.spawn((Mind::<Caller>::new(), Leader(false)));
    let other = rig.spawn(Tier(4));
    rig.frames(1);
    assert_eq!(rig.world().get(other), Some(&Tier(1)));
}
