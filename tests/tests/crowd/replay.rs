//! What holds after any use of the calls.

use braingraph::crowd::AgentId;
use braingraph::observer::Event;
use fastrand::Rng;

use crate::meddling::meddle;
use crate::rig::{DT, Rig};

fn play(rig: &mut Rig, handles: &mut Vec<AgentId>, seed: u64, is_observed: bool) -> Vec<String> {
    let (mut random, mut results) = (Rng::with_seed(seed), Vec::new());
    for _ in 0..300 {
        results.extend((0..4).map(|_| meddle(rig, handles, &mut random)));
        // A signal may play owed time first, which is a visit of its own.
        rig.call().deliver();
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
    results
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
fn whatever_was_done_each_running_agent_ends_up_with_one_turn_a_period() {
    for seed in 0..20 {
        let (mut rig, mut handles) = (Rig::new(), Vec::new());
        play(&mut rig, &mut handles, seed, false);
        rig.crowd.set_paused(false);
        rig.crowd.set_cap(None);
        for body in &mut rig.town.bodies {
            body.is_stunned = false;
        }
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
