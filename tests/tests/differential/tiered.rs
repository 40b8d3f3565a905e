//! The generated crate's side too: a crowd in mixed tiers, against a plain loop with a `Pace` for each brain.

use std::mem::take;
use std::time::Duration;

use braingraph::crowd::{Agent, Crowd, Member, Tier};
use braingraph::pace::{NextTick, Pace};
use braingraph::prelude::*;
use fastrand::Rng;

use crate::crowded::{Home, empty_crowd, force, random_frame, spawn};
use crate::paced::take_effects;
use crate::shared::world::{SIGNALS, World};

const PERIODS: [u16; 4] = [1, 3, 10, Tier::NEVER];
const FRAMES: usize = 200;

/// Saves the first crowd, and loads that into the second, which is empty.
pub type Reload = fn(&Crowd<Home>, &mut Crowd<Home>);

/// One brain of the plain loop.
struct Plain<B: Brain> {
    brain: B,
    params: B::Params,
    world: World,
    pace: Pace,
    /// The time of which the pace has not been told.
    skipped: Duration,
    /// The frames for which it has been awake without a visit.
    waited: u16,
    is_woken: bool,
    /// What the crowd said of its agent before this frame.
    is_asleep: bool,
    period: u16,
}

impl<B: Member<Home>> Plain<B> {
    fn new(seed: u64) -> Self {
        let (brain, params, pace) = Default::default();
        Self {
            brain,
            params,
            world: World::new(seed),
            pace,
            skipped: Duration::ZERO,
            waited: 0,
            is_woken: false,
            is_asleep: false,
            period: 1,
        }
    }

    fn look(&mut self, agent: Agent<'_, Home>) {
        self.is_asleep = agent.is_asleep();
        self.period = PERIODS[usize::from(agent.tier().0)];
    }

    fn tick(&mut self, dt: Duration) {
        self.brain
            .with(&self.params)
            .paced(&mut self.pace)
            .tick(&mut self.world, dt);
    }

    /// An idle sleeper is owed nothing: it is as if it had ticked, which must have done nothing.
    fn catch_up(&mut self) {
        let before = self.world.trace().take();
        let skipped = take(&mut self.skipped);
        if self.is_asleep
            && matches!(self.pace.next_tick(), NextTick::Idle(_))
            && !skipped.is_zero()
        {
            self.tick(skipped);
            assert_eq!(take_effects(&self.world), [""; 0], "it slept through that");
        } else {
            self.pace.skip(skipped);
        }
        self.world.trace().replace(before);
    }

    /// Checks that the crowd was right to visit its agent or not, and does the same.
    fn frame(&mut self, dt: Duration, is_visited: bool) {
        let (is_urgent, is_idle, timer) = match self.pace.next_tick() {
            NextTick::NextFrame => (true, false, None),
            NextTick::Polling(timer) => (false, false, timer),
            NextTick::Idle(timer) => (false, true, timer),
        };
        let is_up = timer.is_some_and(|timer| timer <= self.skipped + dt);
        let (is_woken, polls) = (take(&mut self.is_woken), self.period != Tier::NEVER);
        if !is_visited {
            assert!(!is_woken && !is_urgent, "it was due in this frame");
            assert!(polls || !is_up, "its timer has run out");
            self.waited += u16::from(!is_idle || is_up);
            assert!(self.waited < self.period, "it has missed its turn");
            self.skipped += dt;
            return;
        }
        assert!(!self.is_asleep || is_up || is_urgent, "it was asleep");
        if self.period == 1 {
            self.catch_up();
        }
        self.pace.skip(take(&mut self.skipped));
        self.tick(dt);
        self.waited = 0;
    }
}

pub fn compare<B: Member<Home>>(seed: u64, reload: Option<Reload>) {
    for is_grouped in [false, true] {
        compare_one::<B>(seed, is_grouped, reload);
    }
}

fn compare_one<B: Member<Home>>(seed: u64, is_grouped: bool, reload: Option<Reload>) {
    let mut rng = Rng::with_seed(!seed ^ u64::from(is_grouped));
    let mut crowd = empty_crowd::<B>(&PERIODS, is_grouped);
    let (agents, mut homes) = spawn(&mut crowd);
    let mut plains: Vec<_> = (0..).take(agents.len()).map(Plain::<B>::new).collect();
    for it in &mut plains {
        it.brain
            .with(&it.params)
            .paced(&mut it.pace)
            .start(&mut it.world);
    }

    for frame in 0..FRAMES {
        if let Some(reload) = reload.filter(|_| rng.u8(..10) == 0) {
            let saved = std::mem::replace(&mut crowd, empty_crowd::<B>(&PERIODS, is_grouped));
            reload(&saved, &mut crowd);
            println!("saved 1");
        }
        let dt = random_frame(&mut rng);
        let mut ticked = crowd.with(&mut homes).frame(dt).ticked;

        for (at, (it, &agent)) in plains.iter_mut().zip(&agents).enumerate() {
            // The crowd also borrows a body to start a brain, and to ask for a sleeper's tier.
            let asks = frame == 0 || it.is_asleep && (2..Tier::NEVER).contains(&it.period);
            let is_visited = homes[at].lent > usize::from(asks);
            ticked -= usize::from(is_visited);
            let was_near = it.period == 1;
            it.frame(dt, is_visited);
            it.look(crowd.agent(agent).unwrap());
            if was_near && it.period > 1 {
                // The loop of every frame learns no timers, so both are made to learn them anew.
                it.catch_up();
                it.pace.wake();
                crowd.brain_mut::<B>(agent).unwrap();
                crowd.wake(agent).unwrap();
                it.is_woken = true;
            }
            it.look(crowd.agent(agent).unwrap());

            match rng.u8(..60) {
                0..8 => {
                    it.world.flags = rng.u8(..) & rng.u8(..);
                    homes[at].world.flags = it.world.flags;
                }
                8..11 => homes[at].tier = Tier(rng.choice([0, 1, 1, 2, 2, 3]).unwrap()),
                11 | 12 => {
                    let signal = rng.u8(..SIGNALS);
                    it.catch_up();
                    it.brain
                        .with(&it.params)
                        .paced(&mut it.pace)
                        .signal(&mut it.world, signal);
                    crowd.with(&mut homes).signal(agent, signal).unwrap();
                }
                13 => {
                    let state = *rng.choice(B::State::ALL).unwrap();
                    it.catch_up();
                    let report = it
                        .brain
                        .with(&it.params)
                        .paced(&mut it.pace)
                        .force(&mut it.world, state);
                    assert_eq!(
                        force::<B>(&mut crowd, &mut homes, agent, state),
                        report.refused
                    );
                }
                14 => {
                    it.catch_up();
                    it.is_woken = true;
                    crowd.wake(agent).unwrap();
                }
                _ => {}
            }
            it.look(crowd.agent(agent).unwrap());
            homes[at].lent = 0;
            assert_eq!(
                homes[at].world.trace().take(),
                it.world.trace().take(),
                "agent {at} in frame {frame}: on the left in a crowd, on the right in a plain loop",
            );
        }
        assert_eq!(ticked, 0, "the report counts the visits");
    }
}
