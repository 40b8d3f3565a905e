//! A grouped crowd against a plain one, under random use of every call.

use std::time::Duration;

use braingraph::crowd::{AgentId, Crowd};
use braingraph::observer::{Event, EventKind};
use fastrand::Rng;

use crate::meddling::meddle;
use crate::rig::{Body, Guard, Hen, Rig};

#[derive(Clone)]
struct Twin {
    rig: Rig,
    handles: Vec<AgentId>,
    random: Rng,
}

/// All that can be seen of a frame, but for the order of its ticks.
#[derive(Debug, PartialEq)]
struct Seen {
    results: Vec<String>,
    log: Vec<String>,
    events: Vec<(AgentId, &'static str)>,
    bodies: Vec<Body>,
    agents: Vec<String>,
}

impl Twin {
    fn new(seed: u64, tiers: &[u16], guards: usize) -> Self {
        let mut rig = Rig::around(Crowd::with_tiers(tiers).unwrap());
        rig.town.favours_fights = seed.is_multiple_of(3);
        Self {
            handles: rig.guards(guards, 0),
            rig,
            random: Rng::with_seed(seed),
        }
    }

    fn frame(&mut self) -> Seen {
        let (rig, random) = (&mut self.rig, &mut self.random);
        let calls = random.usize(..5 + self.handles.len() / 20);
        let mut results: Vec<_> = (0..calls)
            .map(|_| meddle(rig, &mut self.handles, random))
            .collect();
        // Left alone, these would soon be on for half of the frames.
        if random.u8(..3) == 0 {
            rig.crowd.set_cap(None);
            rig.crowd.set_paused(false);
        }
        // Order matters most where several things happen in one frame.
        for body in &mut rig.town.bodies {
            match random.u8(..100) {
                0..5 => {
                    (body.friend, body.gossip) = (Some(self.handles[0]), Some(random.u32(..99)));
                }
                5..8 => body.tier = Some(0),
                8 => body.tier = Some(random.u8(..3)),
                _ => {}
            }
        }

        let dt = Duration::from_millis(random.choice([0, 10, 10, 70]).unwrap());
        let mut events = Vec::new();
        let mut observer = |agent: AgentId, _: usize, event: Event<'_>| {
            if let EventKind::Entered(state) = event.kind {
                events.push((agent, state.name));
            }
        };
        let report = match random.u8(..5) {
            0 => rig.call().observe(&mut observer).frame(dt),
            _ => rig.call().frame(dt),
        };
        results.push(format!("{report:?} {:?}", self.handles.last()));
        events.sort_by_key(|&(agent, _)| agent);
        self.look(results, events)
    }

    fn look(&mut self, results: Vec<String>, events: Vec<(AgentId, &'static str)>) -> Seen {
        let mut log = self.rig.log();
        log.sort_by_cached_key(|line| line.split(' ').next().map(String::from));
        let bodies = self.rig.town.bodies.iter().map(|body| Body {
            last_lent: 0,
            ..body.clone()
        });
        let agents = self.rig.crowd.agents().map(|agent| {
            let trace: Vec<_> = agent.trace().map(ToString::to_string).collect();
            format!("{agent:?} {:?} {trace:?}", agent.owed())
        });
        Seen {
            results,
            log,
            events,
            bodies: bodies.collect(),
            agents: agents.collect(),
        }
    }
}

fn compare(seed: u64, tiers: &[u16], guards: usize, frames: usize) {
    let mut plain = Twin::new(seed, tiers, guards);
    let (mut grouped, mut random) = (plain.clone(), Rng::with_seed(!seed));
    grouped.rig.set_grouped(true);
    let mut reordered = 0;
    for frame in 0..frames {
        let (crowd, is_on) = (&mut grouped.rig.crowd, random.u8(..4) > 0);
        match random.u8(..40) {
            0 => crowd.set_grouped::<Guard>("Guard", is_on).unwrap(),
            1 => crowd.set_grouped::<Hen>("critter.hen", is_on).unwrap(),
            2 => *crowd = crowd.clone(),
            _ => {}
        }
        assert_eq!(plain.frame(), grouped.frame(), "seed {seed}, frame {frame}");
        reordered += usize::from(plain.rig.town != grouped.rig.town);
    }
    assert!(reordered > frames / 10, "seed {seed} hardly grouped");
}

#[test]
fn a_grouped_crowd_does_what_a_plain_one_does() {
    let tiers: [&[u16]; 4] = [&[1, 3, 10, 30, 60], &[1], &[2, 1, 3], &[1, 1, 2]];
    for (seed, tiers) in (0..24).zip(tiers.iter().cycle()) {
        compare(seed, tiers, 40, 200);
    }
}

#[test]
fn so_does_one_of_thousands() {
    compare(1, &[1, 3], 4500, 30);
}
