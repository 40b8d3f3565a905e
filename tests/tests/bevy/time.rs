//! The crowd's rules of time, sleep and the cap.

use std::time::Duration;

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use braingraph::bevy_0_20::{
    BrainCommands, BrainPlugin, MaySleep, Mind, Own, Params, ParamsOverride, Roster, Tier,
};
use braingraph::prelude::*;

use crate::rig::{Rig, STEP, rig, sentries};
use crate::sentry::{Body, Sentry};

#[derive(Component, Debug, Clone, Default, PartialEq)]
struct Swaps(u32);

#[derive(Debug, Clone)]
struct Poke;

brain! {
    Lamp(swaps: &mut Swaps);
    signals Poke;
    params p { span: Duration = 1s }
    blackboard bb { extra: Duration }
    initial Dark;
    state Dark { on Poke { .. } => Lit; after p.span + bb.extra => Lit; }
    state Lit { enter { swaps.0 += 1; } exit { swaps.0 += 1; } after p.span => Dark; }
}

fn lamps() -> BrainPlugin<Lamp, Own<Swaps, Poke>> {
    BrainPlugin::new().require::<Swaps>()
}

impl Rig {
    fn lamp(&mut self, rest: impl Bundle) -> Entity {
        self.spawn((Mind::<Lamp>::new(), rest))
    }

    fn swaps(&mut self, lamp: Entity) -> u32 {
        self.world().get::<Swaps>(lamp).unwrap().0
    }

    fn is_asleep(&mut self, lamp: Entity) -> bool {
        self.world().resource::<Roster<Lamp>>().is_asleep(lamp)
    }
}

#[test]
fn timers_keep_their_time_in_every_tier_asleep_or_not() {
    let mut rig = rig(lamps().tiers(&[1, 3, 10, 30, 60, Tier::NEVER]));
    let lone = rig.lamp(());
    let far = (0..6).flat_map(|it| [rig.lamp(Tier(it)), rig.lamp((Tier(it), MaySleep))]);
    let far: Vec<_> = far.collect();
    rig.frames(3020);
    for &lamp in &far {
        rig.world().resource_mut::<Roster<Lamp>>().wake(lamp);
    }
    rig.frames(1);
    assert_eq!(rig.swaps(lone), 60);
    assert_eq!(
        far.iter().map(|&it| rig.swaps(it)).collect::<Vec<_>>(),
        [60; 12]
    );
}

#[test]
fn a_near_agent_is_exactly_a_lone_brain_asleep_or_not() {
    // Among many far ones, the near are found by a list and not by a query.
    for far in [0, 40] {
        let mut rig = rig(lamps());
        let [lone, near, sleeper] = [rig.lamp(()), rig.lamp(Tier(0)), rig.lamp(MaySleep)];
        (0..far).for_each(|_| _ = rig.lamp(Tier(4)));
        let mut slept = 0;
        for frame in 0..400 {
            if frame % 130 == 20 {
                for lamp in [lone, near, sleeper] {
                    rig.command(lamp, |it| _ = it.signal(Poke));
                }
            }
            rig.frame_of(Duration::from_millis(10 + frame % 13));
            let world = &*rig.world();
            let roster = world.resource::<Roster<Lamp>>();
            let view = |it| {
                let brain = roster.brain(it, world.get(it).unwrap());
                format!("{brain:?} {:?}", world.get::<Swaps>(it))
            };
            assert_eq!(
                [view(near), view(sleeper)],
                [view(lone), view(lone)],
                "{frame}"
            );
            assert!(!roster.is_asleep(near));
            slept += usize::from(roster.is_asleep(sleeper));
        }
        assert!(slept > 350, "{slept}");
    }
}

#[test]
fn a_sleeper_is_not_visited_and_its_mind_is_not_marked() {
    let mut rig = rig(lamps());
    let lamp = rig.lamp(MaySleep);
    let marks = |rig: &mut Rig| {
        let lamp = rig.world().entity(lamp);
        let mind = lamp.get_ref::<Mind<Lamp>>().unwrap();
        [
            mind.last_changed(),
            lamp.get_ref::<Swaps>().unwrap().last_changed(),
        ]
    };
    rig.frames(3);
    let before = marks(&mut rig);
    rig.frames(40);
    assert_eq!(marks(&mut rig), before);
    rig.world().resource_mut::<Roster<Lamp>>().wake(lamp);
    rig.frames(1);
    let after = marks(&mut rig);
    assert!(after[0] == before[0] && after[1] != before[1]);
}

#[test]
fn a_change_of_the_mind_or_of_any_params_wakes_a_sleeper() {
    const SHORT: LampParams = LampParams { span: STEP };
    const LONG: LampParams = LampParams {
        span: Duration::from_secs(9),
    };
    type Change = fn(&mut World, Entity);
    let cases: [(Change, Change); 5] = [
        (
            |_, _| {},
            |world, _| world.resource_mut::<Params<Lamp>>().0 = SHORT,
        ),
        (
            |_, _| {},
            |world, it| _ = world.entity_mut(it).insert(ParamsOverride::<Lamp>(SHORT)),
        ),
        (
            |world, it| {
                world.resource_mut::<Params<Lamp>>().0 = SHORT;
                world.entity_mut(it).insert(ParamsOverride::<Lamp>(LONG));
            },
            |world, it| _ = world.entity_mut(it).remove::<ParamsOverride<Lamp>>(),
        ),
        (
            |world, it| _ = world.commands().entity(it).insert_brain("slow"),
            |world, _| {
                let mut kinds = world.resource_mut::<braingraph::bevy_0_20::KindParams<Lamp>>();
                *kinds.get_mut("slow").unwrap() = SHORT;
            },
        ),
        (
            |world, it| {
                world.resource_mut::<Params<Lamp>>().0 = SHORT;
                world
                    .get_mut::<Mind<Lamp>>(it)
                    .unwrap()
                    .blackboard_mut()
                    .extra = LONG.span;
            },
            |world, it| {
                world
                    .get_mut::<Mind<Lamp>>(it)
                    .unwrap()
                    .blackboard_mut()
                    .extra = STEP;
            },
        ),
    ];
    for (case, (prepare, change)) in cases.into_iter().enumerate() {
        let mut rig = rig(lamps().kind("slow", LONG));
        let lamp = rig.lamp(MaySleep);
        prepare(rig.world(), lamp);
        rig.world().flush();
        rig.frames(10);
        assert!(rig.is_asleep(lamp), "{case}");
        change(rig.world(), lamp);
        // A frame of no length ticks nobody, and forgets no change.
        rig.frame_of(Duration::ZERO);
        assert_eq!(rig.swaps(lamp), 0, "{case}");
        rig.frames(1);
        assert_eq!(rig.swaps(lamp), 1, "{case}");
    }
}

#[test]
fn a_sleeper_keeps_its_time_through_an_absence_and_the_loss_of_its_tier() {
    let mut rig = rig(lamps());
    let lamps = [rig.lamp(()), rig.lamp(MaySleep)];
    rig.frames(10);
    for lamp in lamps {
        rig.command(lamp, |it| _ = it.insert(Disabled));
    }
    rig.frames(100);
    for lamp in lamps {
        rig.command(lamp, |it| _ = it.remove::<Disabled>());
    }
    rig.frames(10);
    rig.command(lamps[1], |it| _ = it.remove::<(MaySleep, Tier)>());
    let swaps = [(); 40].map(|()| {
        rig.frames(1);
        lamps.map(|it| rig.swaps(it))
    });
    assert!(swaps.iter().all(|it| it[0] == it[1]), "{swaps:?}");
    assert_eq!([swaps[0], swaps[39]], [[0, 0], [1, 1]]);
}

#[test]
fn a_tier_that_never_polls_ticks_only_when_it_is_woken() {
    let mut rig = rig(sentries().tiers(&[1, Tier::NEVER]));
    let sentry = rig.spawn((Mind::<Sentry>::new(), Tier(1)));
    rig.frames(200);
    assert_eq!(rig.body(sentry).ticks, [STEP]);
    rig.world().resource_mut::<Roster<Sentry>>().wake(sentry);
    rig.frames(5);
    assert_eq!(rig.body(sentry).ticks, [STEP, STEP * 200]);
}

#[test]
fn a_cap_limits_those_with_a_tier_and_loses_no_time() {
    let mut rig = rig(sentries().cap(3));
    let free = rig.spawn(Mind::<Sentry>::new());
    let capped = [(); 12].map(|()| rig.spawn((Mind::<Sentry>::new(), Tier(0))));
    for frame in 1..=40 {
        rig.frames(1);
        let ticks = capped.iter().map(|&it| rig.body(it).ticks.len());
        assert_eq!(ticks.sum::<usize>(), 3 * frame);
    }
    assert_eq!(rig.world().resource::<Roster<Sentry>>().waiting(), 9);
    assert_eq!(rig.body(free).ticks.len(), 40);
    for sentry in capped {
        let Body { ticks, .. } = &*rig.body(sentry);
        assert_eq!(ticks[1..], [STEP * 4; 9]);
    }
}
