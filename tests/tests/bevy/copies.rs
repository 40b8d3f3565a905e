//! Minds that are cloned, moved or taken. Each command has one ending, on the entity that started it.

use std::sync::{Arc, Mutex};

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use braingraph::bevy_0_20::{BrainPlugin, Mind, Own};
use braingraph::prelude::*;

use crate::rig::{Rig, rig};

/// What a brain has done on this entity. A clone's is empty.
#[derive(Component, Default)]
struct Hands(Vec<&'static str>);

#[derive(Debug, Clone, PartialEq)]
struct Dig;

impl Execute<Dig> for Hands {
    fn start(&mut self, _: &Dig) -> Status {
        self.0.push("start");
        Status::Running
    }

    fn poll(&mut self, _: &Dig) -> Status {
        assert_eq!(self.0.last(), Some(&"start"), "polled, but not running");
        Status::Running
    }

    fn cancel(&mut self, _: &Dig) {
        self.0.push("cancel");
    }
}

brain! {
    #[derive(PartialEq)]
    Miner(hands: &mut Hands);
    commands Dig;
    blackboard bb { ore: u32 }
    initial Work;
    state Work {
        enter { hands.0.push("enter"); }
        exit { hands.0.push("exit"); }
        sequence { defer { hands.0.push("defer"); } run Dig else {} }
        when bb.ore > 9 => Retired;
    }
    final state Retired;
}

const WHOLE_LIFE: [&str; 5] = ["enter", "start", "cancel", "defer", "exit"];

/// A miner in the middle of its command, with 3 ore.
fn digging() -> (Rig, Entity) {
    let mut rig = rig(BrainPlugin::<Miner, Own<Hands>>::new().require::<Hands>());
    let miner = rig.spawn(Mind::<Miner>::new());
    rig.frames(2);
    mind(&mut rig, miner).blackboard_mut().ore = 3;
    (rig, miner)
}

fn mind(rig: &mut Rig, entity: Entity) -> Mut<'_, Mind<Miner>> {
    rig.world().get_mut(entity).unwrap()
}

/// Removes the brain, and gives all that brains have done on the entity.
fn end(rig: &mut Rig, entity: Entity) -> Vec<&'static str> {
    rig.world().entity_mut(entity).remove::<Mind<Miner>>();
    rig.world().get::<Hands>(entity).unwrap().0.clone()
}

#[test]
fn a_cloned_or_moved_mind_starts_anew_with_the_blackboard() {
    let ways: [fn(&mut EntityWorldMut, Entity) -> Entity; 4] = [
        |it, _| it.clone_and_spawn(),
        |it, to| (it.clone_components::<Mind<Miner>>(to), to).1,
        |it, to| (it.move_components::<Mind<Miner>>(to), to).1,
        |it, to| (it.clone_with_opt_out(to, |_| {}), to).1,
    ];
    for (index, way) in ways.into_iter().enumerate() {
        let (mut rig, source) = digging();
        let other = rig.spawn(Hands::default());
        let target = way(&mut rig.world().entity_mut(source), other);
        rig.frames(3);
        assert_eq!(mind(&mut rig, target).blackboard().ore, 3, "way {index}");
        assert_eq!(end(&mut rig, source), WHOLE_LIFE, "way {index}");
        assert_eq!(end(&mut rig, target), WHOLE_LIFE, "way {index}");
        assert_eq!(rig.said(), "");
    }
}

#[test]
fn a_mind_that_moves_over_another_with_its_context_ends_both_commands() {
    let (mut rig, source) = digging();
    let busy = rig.spawn(Mind::<Miner>::new());
    rig.frames(2);
    (rig.world().entity_mut(source)).move_components::<Mind<Miner>>(busy);
    rig.frames(2);
    assert_eq!(end(&mut rig, busy), WHOLE_LIFE.repeat(2));

    // `Hands` is required, so it goes along to an entity that has none.
    let (mut rig, source) = digging();
    let empty = rig.spawn(());
    (rig.world().entity_mut(source)).move_components::<Mind<Miner>>(empty);
    rig.frames(2);
    assert_eq!(end(&mut rig, empty), WHOLE_LIFE.repeat(2));
}

#[test]
fn a_copy_that_goes_before_its_first_frame_cancels_nothing() {
    let (mut rig, source) = digging();
    let copy = rig.world().entity_mut(source).clone_and_spawn();
    assert_eq!(end(&mut rig, copy), [""; 0]);
}

#[test]
fn a_copy_of_a_finished_or_unstarted_mind_equals_it() {
    let (mut rig, retired) = digging();
    mind(&mut rig, retired).blackboard_mut().ore = 10;
    let prefab = rig.spawn((Mind::<Miner>::new(), Disabled));
    mind(&mut rig, prefab).blackboard_mut().ore = 5;
    rig.frames(1);
    assert!(mind(&mut rig, retired).is_finished());
    for source in [retired, prefab] {
        let copy = rig.world().entity_mut(source).clone_and_spawn();
        let world = rig.world();
        assert_eq!(world.get::<Mind<Miner>>(copy), world.get(source));
    }
}

#[test]
fn a_taken_mind_starts_anew_wherever_it_is_put() {
    let (mut rig, miner) = digging();
    let taken: Mind<Miner> = rig.world().entity_mut(miner).take().unwrap();
    rig.world().entity_mut(miner).insert(taken);
    rig.frames(2);
    assert_eq!(end(&mut rig, miner), WHOLE_LIFE.repeat(2));

    for has_context in [true, false] {
        let (mut rig, source) = digging();
        if !has_context {
            rig.world().entity_mut(source).remove::<Hands>();
        }
        let taken: Mind<Miner> = rig.world().entity_mut(source).take().unwrap();
        let target = rig.spawn(taken);
        rig.frames(2);
        assert_eq!(end(&mut rig, target), WHOLE_LIFE);
    }
}

#[test]
fn a_clone_of_the_value_is_equal_and_goes_on_when_it_is_assigned() {
    let (mut rig, miner) = digging();
    let earlier = mind(&mut rig, miner).clone();
    assert_eq!(*mind(&mut rig, miner), earlier);
    mind(&mut rig, miner).blackboard_mut().ore = 4;
    assert_ne!(*mind(&mut rig, miner), earlier);

    assert!(mind(&mut rig, miner).set_if_neq(earlier));
    rig.frames(2);
    assert_eq!(end(&mut rig, miner), WHOLE_LIFE);
}

/// A context that can be cloned. All its copies write to one list.
#[derive(Component, Clone, Default)]
struct Gloves(Arc<Mutex<Vec<&'static str>>>);

brain! {
    Picker(gloves: &mut Gloves);
    state Pick {
        enter { gloves.0.lock().unwrap().push("enter"); }
        exit { gloves.0.lock().unwrap().push("exit"); }
    }
}

#[test]
fn a_mind_that_moves_with_its_context_stops_once() {
    let mut rig = rig(BrainPlugin::<Picker, Own<Gloves>>::new().require::<Gloves>());
    let (from, to) = (rig.spawn(Mind::<Picker>::new()), rig.spawn(()));
    rig.frames(1);
    (rig.world().entity_mut(from)).move_components::<Mind<Picker>>(to);
    rig.frames(1);
    let Gloves(done) = rig.world().get(to).unwrap();
    assert_eq!(*done.lock().unwrap(), ["enter", "exit", "enter"]);
}
