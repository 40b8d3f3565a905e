use allocation_counter::measure;
use braingraph::crowd::AgentId;
use fastrand::Rng;

use crate::rig::{Rig, Signal};

/// Frames in which agents die, are replaced, are signalled, and change tier and kind.
fn churn(rig: &mut Rig, agents: &mut [AgentId], random: &mut Rng, frames: u32) {
    for _ in 0..frames {
        for _ in 0..10 {
            let body = random.usize(..agents.len());
            let kind = ["Guard", "critter.hen"][body % 2];
            rig.call().despawn(agents[body]).unwrap();
            agents[body] = rig.crowd.spawn(kind, body).unwrap();
            rig.call().change_kind(agents[body], kind).unwrap();

            let [one, other] = [(); 2].map(|()| random.usize(..agents.len()));
            rig.crowd.post(agents[one], Signal::Alarm).unwrap();
            let gossip = &mut rig.town.bodies[other];
            (gossip.friend, gossip.gossip) = (Some(agents[one]), Some(1));
            let tiers = [one, other].map(|body| rig.town.bodies[body].tier);
            [rig.town.bodies[other].tier, rig.town.bodies[one].tier] = tiers;
        }
        let report = rig.frame();
        assert!(report.delivered + report.undelivered >= 10);
    }
}

#[test]
fn a_steady_state_allocates_nothing() {
    let settings = [(None, 0), (Some(100), 0), (None, 8)];
    let cases = settings.map(|setting| [(setting, false), (setting, true)]);
    for ((cap, trace_len), is_grouped) in cases.concat() {
        let (mut rig, mut random) = (Rig::new(), Rng::with_seed(3));
        rig.town.log = None;
        rig.set_grouped(is_grouped);
        rig.crowd.set_cap(cap);
        rig.crowd.set_trace_len(trace_len);
        let kinds = ["Guard", "critter.hen"].into_iter().cycle();
        let spawns = kinds.zip([0, 1, 2, 3, 4].repeat(160));
        let mut agents: Vec<_> = spawns.map(|(kind, tier)| rig.spawn(kind, tier)).collect();

        let warming = measure(|| churn(&mut rig, &mut agents, &mut random, 120));
        let steady = measure(|| churn(&mut rig, &mut agents, &mut random, 1000));
        assert!(warming.count_total > 0, "the counter counts");
        assert_eq!(steady.count_total, 0, "{cap:?}, {trace_len}, {is_grouped}");
    }
}
