//! Random use of every call.

use braingraph::crowd::{AgentId, Tier};
use braingraph::observer::Event;
use fastrand::Rng;

use crate::rig::{DT, Rig, Signal};

/// One random call, on a handle that may well be stale. Gives whether it was accepted.
fn meddle(rig: &mut Rig, handles: &mut Vec<AgentId>, random: &mut Rng) -> bool {
    let kind = ["Guard", "critter.hen"][random.usize(..2)];
    if handles.is_empty() || random.u8(..8) == 0 {
        handles.push(rig.spawn(kind, random.u8(..6)));
    }
    let (body, tier) = (random.usize(..handles.len()), random.u8(..6));
    let agent = handles[body];
    match random.u8(..14) {
        0 => return rig.call().despawn(agent).is_ok(),
        1 => return rig.call().stop(agent).is_ok(),
        2 => return rig.call().restart(agent).is_ok(),
        3 => return rig.call().change_kind(agent, kind).is_ok(),
        4 => return rig.call().signal(agent, Signal::Alarm).is_ok(),
        5 => return rig.crowd.set_tier(agent, Tier(tier)).is_ok(),
        6 => return rig.crowd.set_agent_paused(agent, random.bool()).is_ok(),
        7 => return rig.crowd.step_agent(agent).is_ok(),
        8 => rig.crowd.mailbox().post(agent, Signal::Number(1)),
        9 => rig.crowd.set_cap(random.bool().then(|| random.usize(..9))),
        10 => rig.crowd.set_paused(random.u8(..4) == 0),
        11 => rig.town.bodies[body].is_gone |= random.u8(..4) == 0,
        _ => rig.town.bodies[body].tier = Some(tier),
    }
    true
}

fn play(rig: &mut Rig, handles: &mut Vec<AgentId>, seed: u64, is_observed: bool) -> Vec<bool> {
    let (mut random, mut accepted) = (Rng::with_seed(seed), Vec::new());
    for _ in 0..300 {
        accepted.extend((0..4).map(|_| meddle(rig, handles, &mut random)));
        let before = rig.ticks(0..handles.len());
        if is_observed {
            let mut observer = |_: AgentId, _: usize, _: Event<'_>| {};
            rig.call().observe(&mut observer).frame(DT);
        } else {
            rig.frame();
        }
        let mut ticks = before.iter().zip(&rig.town.bodies);
        assert!(ticks.all(|(before, body)| body.ticks <= before + 1));
    }
    accepted
}

#[test]
fn the_same_inputs_give_the_same_run_in_a_clone_and_under_observation() {
    for seed in 0..20 {
        let [(mut rig, mut handles), (twin, mut twin_handles)] = [(); 2].map(|()| {
            let (mut rig, mut handles) = (Rig::new(), Vec::new());
            play(&mut rig, &mut handles, seed, false);
            (rig, handles)
        });
        let mut clone = twin.clone();
        clone.crowd.set_trace_len(2);
        assert_eq!(
            play(&mut rig, &mut handles, !seed, false),
            play(&mut clone, &mut twin_handles, !seed, true)
        );
        assert_eq!((rig.town, handles), (clone.town, twin_handles));
    }
}

#[test]
fn whatever_was_done_each_running_agent_ends_up_with_one_seat() {
    for seed in 0..20 {
        let (mut rig, mut handles) = (Rig::new(), Vec::new());
        play(&mut rig, &mut handles, seed, false);
        rig.crowd.set_paused(false);
        rig.crowd.set_cap(None);
        rig.frames(300);

        let before = rig.ticks(0..handles.len());
        rig.frames(60);
        for ((handle, before), body) in handles.iter().zip(before).zip(&rig.town.bodies) {
            let expected = match rig.crowd.agent(*handle) {
                Ok(agent) if !agent.is_paused() && !agent.is_stopped() => {
                    [60, 20, 6, 2, 1][usize::from(agent.tier().0)]
                }
                _ => 0,
            };
            assert_eq!(body.ticks - before, expected, "seed {seed}, agent {handle}");
        }
    }
}
