//! Random use of every call.

use braingraph::crowd::{AgentId, Tier};
use fastrand::Rng;

use crate::rig::{Body, Guard, Rig, Signal};

/// One random call, on a handle that may well be stale. Gives its result.
///
/// `handles` has the agent of each body.
pub fn meddle(rig: &mut Rig, handles: &mut Vec<AgentId>, random: &mut Rng) -> String {
    let kind = ["Guard", "critter.hen"][random.usize(..2)];
    if handles.is_empty() || random.u8(..8) == 0 {
        handles.push(rig.spawn(kind, random.u8(..6)));
    }
    let (body, tier) = (random.usize(..handles.len()), random.u8(..6));
    let agent = handles[body];
    let state = ["Watch", "Strike", "Roost"][random.usize(..3)];
    let result = match random.u8(..24) {
        0 => rig.call().despawn(agent),
        1 => rig.call().stop(agent),
        2 => rig.call().restart(agent),
        3 => rig.call().change_kind(agent, kind),
        4 | 5 => return format!("{:?}", rig.call().signal(agent, Signal::Alarm)),
        6 => return format!("{:?}", rig.call().force(agent, state)),
        7 => return format!("{:?}", rig.call().deliver()),
        8 => rig.crowd.set_tier(agent, Tier(tier)),
        9 => rig.crowd.set_agent_paused(agent, random.bool()),
        10 | 11 => rig.crowd.step_agent(agent),
        12 => rig.crowd.wake(agent),
        13 => rig.crowd.brain_mut(agent).map(|it| *it = Guard::new()),
        14 => rig.crowd.brain_mut(agent).cloned().and_then(|twin: Guard| {
            rig.town.bodies.push(Body::default());
            handles.push(rig.crowd.spawn_from("Guard", handles.len(), twin)?);
            Ok(())
        }),
        other => {
            match other {
                15 => rig.crowd.mailbox().post(agent, Signal::Number(1)),
                16 => rig.crowd.set_cap(random.bool().then(|| random.usize(..9))),
                17 => rig.crowd.set_paused(random.u8(..4) == 0),
                18 if random.u8(..4) == 0 => rig.crowd.step(),
                19 => rig.town.bodies[body].is_gone |= random.bool(),
                20 => rig.town.bodies[body].is_stunned = random.u8(..3) == 0,
                21 => rig.crowd.set_trace_len(random.usize(..8).saturating_sub(5)),
                _ => rig.town.bodies[body].tier = Some(tier),
            }
            Ok(())
        }
    };
    format!("{result:?}")
}
