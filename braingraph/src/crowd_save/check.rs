//! Refusing a save that no crowd could have written. What passes is safe to index by.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::format::{Agent, Flag, Save, Turn};
use crate::crowd::{AgentId, Tier};
use crate::pace::tiers;

pub fn check(save: &Save, brains: usize) -> Result<(), String> {
    let periods: Vec<u16> = save.tiers.iter().map(|tier| tier.period).collect();
    let is_filling_known = save
        .tiers
        .iter()
        .all(|tier| tier.filling < phases(tier.period));
    if !tiers::are_valid(&periods) || !is_filling_known {
        return Err("its tiers are impossible".into());
    }
    if save.generations.len() >= u32::MAX as usize {
        return Err("it has too many slots".into());
    }
    if let Some(id) = repeated(save.kinds.iter().map(|kind| &kind.id)) {
        return Err(format!("it lists the kind {id:?} twice"));
    }
    if !save
        .agents
        .is_sorted_by(|one, next| one.id.slot < next.id.slot)
    {
        return Err("its agents are out of order, or one is there twice".into());
    }
    for agent in &save.agents {
        if let Some(fault) = fault(save, agent) {
            return Err(format!("agent {} {fault}", agent.id));
        }
    }
    if let Some((_, row)) = repeated(save.agents.iter().map(|agent| (agent.kind, agent.row))) {
        return Err(format!("two agents of one kind have the row {row}"));
    }
    for line in [&save.woken, &save.put_off, &save.served] {
        let is_to_come = |agent: &&AgentId| !was_given(save, **agent);
        if let Some(agent) = line
            .iter()
            .find(is_to_come)
            .or_else(|| repeated(line.iter()))
        {
            return Err(format!("agent {agent} is in line twice, or has never been"));
        }
    }
    let has_brain = |agent: &&Agent| save.kinds[agent.kind as usize].fingerprint.is_some();
    match save.agents.iter().filter(has_brain).count() {
        agents if agents == brains => Ok(()),
        agents => Err(format!("it has {brains} brains for {agents} agents")),
    }
}

fn fault(save: &Save, agent: &Agent) -> Option<&'static str> {
    let Some(tier) = save.tiers.get(usize::from(agent.tier)) else {
        return Some("is in a tier that is not listed");
    };
    let runs = !agent.has(Flag::Stopped) && !agent.has(Flag::Paused);
    let has_turns = runs && !agent.has(Flag::Arriving);
    let faults = [
        (
            save.generations.get(agent.id.slot as usize) != Some(&agent.id.generation.get()),
            "does not match its slot",
        ),
        (
            agent.kind as usize >= save.kinds.len(),
            "is of a kind that is not listed",
        ),
        (
            agent.row as usize >= save.generations.len(),
            "has a row beyond the number of slots",
        ),
        (
            agent.phase >= phases(tier.period),
            "has a phase that its tier lacks",
        ),
        (
            has_turns == (agent.turn == Turn::Waiting),
            "has a turn that its flags rule out",
        ),
        (
            agent.turn == Turn::EveryFrame && tier.period != 1,
            "ticks more often than its tier",
        ),
        (
            agent.steps > 0 && agent.has(Flag::Stopped),
            "is stopped, and has steps to take",
        ),
    ];
    faults
        .into_iter()
        .find_map(|(is_so, fault)| is_so.then_some(fault))
}

/// Whether the handle is that of an agent, living or despawned.
fn was_given(save: &Save, agent: AgentId) -> bool {
    let is_living = || save.agents.binary_search_by_key(&agent, |it| it.id).is_ok();
    let next = save.generations.get(agent.slot as usize);
    next.is_some_and(|&next| next == 0 || agent.generation.get() < next || is_living())
}

fn phases(period: u16) -> u16 {
    if period == Tier::NEVER { 1 } else { period }
}

fn repeated<T: Ord + Copy>(mut items: impl Iterator<Item = T>) -> Option<T> {
    let mut seen = BTreeSet::new();
    items.find(|&item| !seen.insert(item))
}
