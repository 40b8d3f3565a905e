//! The generated crate's side too: agents that tick in every frame, in a crowd and each by itself.

use std::time::Duration;

use braingraph::crowd::{Agent, AgentId, Crowd, CrowdError, Game, Mailbox, Member, Tier};
use braingraph::prelude::*;
use fastrand::Rng;

use crate::paced::take_effects;
use crate::shared::world::{SIGNALS, World};

const AGENTS: usize = 12;
const FRAMES: usize = 200;

/// Each agent has a world to itself.
pub struct Home {
    pub world: World,
    pub tier: Tier,
    /// How many contexts have been asked for.
    pub lent: usize,
}

impl Game for Home {
    type World<'a> = [Self];
    type Body = usize;
    type Context<'a> = World;
    type Signal<'a> = u8;

    fn lend(homes: &mut [Self], at: usize, _: &mut Mailbox<u8>, think: impl FnOnce(&mut World)) {
        homes[at].lent += 1;
        think(&mut homes[at].world);
    }

    fn tier(homes: &[Self], agent: Agent<'_, Self>) -> Tier {
        homes[agent.body()].tier
    }
}

pub fn empty_crowd<B: Member<Home>>(periods: &[u16], is_grouped: bool) -> Crowd<Home> {
    let mut crowd = Crowd::with_tiers(periods).unwrap();
    crowd.register_as::<B>("it", Default::default()).unwrap();
    crowd.set_grouped::<B>("it", is_grouped).unwrap();
    crowd
}

pub fn spawn(crowd: &mut Crowd<Home>) -> (Vec<AgentId>, Vec<Home>) {
    let home = |at| Home {
        world: World::new(at as u64),
        tier: Tier(0),
        lent: 0,
    };
    (0..AGENTS)
        .map(|at| (crowd.spawn("it", at).unwrap(), home(at)))
        .unzip()
}

pub fn through_json(saved: &Crowd<Home>, empty: &mut Crowd<Home>) {
    let text = serde_json::to_string(&saved.save()).unwrap();
    empty
        .load(&mut serde_json::Deserializer::from_str(&text))
        .unwrap();
}

pub fn through_postcard(saved: &Crowd<Home>, empty: &mut Crowd<Home>) {
    let bytes = postcard::to_allocvec(&saved.save()).unwrap();
    empty
        .load(&mut postcard::Deserializer::from_bytes(&bytes))
        .unwrap();
}

pub fn random_frame(rng: &mut Rng) -> Duration {
    Duration::from_millis(rng.choice([0, 3, 3, 7, 7, 10, 10, 10, 20, 90]).unwrap())
}

/// Forces a state, and says whether that was refused.
pub fn force<B: Brain>(
    crowd: &mut Crowd<Home>,
    homes: &mut [Home],
    agent: AgentId,
    state: B::State,
) -> bool {
    match crowd
        .with(homes)
        .force(agent, B::GRAPH.states[state.index()].name)
    {
        Err(CrowdError::MissingArgument { .. }) => true,
        other => other.unwrap().refused,
    }
}

/// Panics unless each agent does in a crowd, asleep or not, just what it does when it is ticked by itself.
pub fn compare<B: Member<Home>>(seed: u64) {
    for is_grouped in [false, true] {
        println!("slept {}", compare_one::<B>(seed, is_grouped));
    }
}

/// Gives the number of ticks that sleep saved, not counting those of finished brains.
fn compare_one<B: Member<Home>>(seed: u64, is_grouped: bool) -> usize {
    let mut crowd = empty_crowd::<B>(&[1], is_grouped);
    let (agents, mut homes) = spawn(&mut crowd);
    let params = B::Params::default();
    let mut lones: Vec<_> = (0..)
        .zip(&agents)
        .map(|(at, _)| (B::default(), World::new(at)))
        .collect();
    for (lone, world) in &mut lones {
        lone.with(&params).start(world);
    }

    let (mut rng, mut slept) = (Rng::with_seed(seed ^ u64::from(is_grouped)), 0);
    for frame in 0..FRAMES {
        let dt = random_frame(&mut rng);
        let ticked = crowd.with(&mut homes).frame(dt).ticked;
        let finished = lones.iter().filter(|it| it.0.is_finished()).count();
        slept += AGENTS.saturating_sub(ticked + finished);

        for (at, (lone, world)) in lones.iter_mut().enumerate() {
            lone.with(&params).tick(world, dt);
            if homes[at].lent == 0 {
                assert_eq!(
                    take_effects(world),
                    [""; 0],
                    "agent {at} slept through frame {frame}"
                );
            }
            match rng.u8(..30) {
                0..5 => {
                    world.flags = rng.u8(..) & rng.u8(..);
                    homes[at].world.flags = world.flags;
                }
                5 | 6 => {
                    let signal = rng.u8(..SIGNALS);
                    lone.with(&params).signal(world, signal);
                    crowd.with(&mut homes).signal(agents[at], signal).unwrap();
                }
                7 | 8 if lone.is_finished() || rng.u8(..3) == 0 => {
                    let state = *rng.choice(B::State::ALL).unwrap();
                    let refused = lone.with(&params).force(world, state).refused;
                    assert_eq!(
                        force::<B>(&mut crowd, &mut homes, agents[at], state),
                        refused
                    );
                }
                _ => {}
            }
            homes[at].lent = 0;
            let member = crowd.agent(agents[at]).unwrap().brain::<B>().unwrap();
            assert_eq!(
                (homes[at].world.trace().take(), format!("{member:?}")),
                (world.trace().take(), format!("{lone:?}")),
                "agent {at} in frame {frame}: on the left in a crowd, on the right by itself",
            );
        }
    }
    slept
}
