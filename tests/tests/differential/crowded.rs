//! The generated crate's side too: agents of one brain in a grouped crowd, and each by itself.

use std::time::Duration;

use braingraph::crowd::{Crowd, CrowdError, Game, Mailbox, Member};
use braingraph::prelude::*;
use fastrand::Rng;

use crate::shared::world::{SIGNALS, World};

const AGENTS: u64 = 12;
const FRAMES: usize = 100;

/// Each agent has a world to itself.
pub struct Worlds;

impl Game for Worlds {
    type World<'a> = [World];
    type Body = usize;
    type Context<'a> = World;
    type Signal<'a> = u8;

    fn lend(worlds: &mut [World], at: usize, _: &mut Mailbox<u8>, think: impl FnOnce(&mut World)) {
        think(&mut worlds[at]);
    }
}

/// Panics unless each agent does in the crowd just what it does when it is ticked by itself.
pub fn compare<B: Member<Worlds>>(seed: u64) {
    let new_worlds = || (0..AGENTS).map(World::new).collect::<Vec<_>>();
    let (mut worlds, mut lone_worlds) = (new_worlds(), new_worlds());
    let mut crowd = Crowd::<Worlds>::new();
    crowd.register_as::<B>("it", Default::default()).unwrap();
    crowd.set_grouped::<B>("it", true).unwrap();

    let params = B::Params::default();
    let mut agents = Vec::new();
    for (at, world) in lone_worlds.iter_mut().enumerate() {
        let mut lone = B::default();
        lone.with(&params).start(world);
        agents.push((crowd.spawn("it", at).unwrap(), lone));
    }

    let mut rng = Rng::with_seed(seed);
    for frame in 0..FRAMES {
        let dt = Duration::from_millis(rng.choice([0, 7, 10, 10, 20, 200]).unwrap());
        assert_eq!(crowd.with(&mut worlds).frame(dt).ticked, agents.len());

        for (at, (agent, lone)) in agents.iter_mut().enumerate() {
            let world = &mut lone_worlds[at];
            lone.with(&params).tick(world, dt);
            match rng.u8(..10) {
                0 | 1 => {
                    world.flags = rng.u8(..) & rng.u8(..);
                    worlds[at].flags = world.flags;
                }
                2 => {
                    let signal = rng.u8(..SIGNALS);
                    lone.with(&params).signal(world, signal);
                    crowd.with(&mut worlds).signal(*agent, signal).unwrap();
                }
                3 if lone.is_finished() || rng.u8(..4) == 0 => {
                    let state = *rng.choice(B::State::ALL).unwrap();
                    let refused = lone.with(&params).force(world, state).refused;
                    let name = B::GRAPH.states[state.index()].name;
                    match crowd.with(&mut worlds).force(*agent, name) {
                        Err(CrowdError::MissingArgument { .. }) if refused => {}
                        Ok(_) if !refused => {}
                        other => panic!("{other:?} in the crowd, but refused is {refused}"),
                    }
                }
                _ => {}
            }
            let grouped = crowd.agent(*agent).unwrap().brain::<B>().unwrap();
            assert_eq!(
                (worlds[at].trace().take(), format!("{grouped:?}")),
                (world.trace().take(), format!("{lone:?}")),
                "agent {at} in frame {frame}: on the left in a grouped crowd, on the right by itself",
            );
        }
    }
}
