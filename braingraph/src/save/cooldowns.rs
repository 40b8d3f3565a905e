//! The cooldowns of states, and of arms at each place that they are called from.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::configuration::lookup;
use super::format::{Arm, Cooldown};
use super::picks::follow;
use super::sequence::{fingerprint, is_unedited, name};
use super::store::Store;
use super::{Layout, Role};
use crate::runtime::Instance;

pub fn capture(brain: &dyn Instance) -> Vec<Cooldown> {
    let (graph, mut cooldowns) = (brain.__layout().graph, Vec::new());
    for state in graph.states {
        let mut found = Vec::from_iter(
            brain
                .cooling(Role::Cooldown(state.index))
                .map(|it| (None, it)),
        );
        find_arms(brain, state.index, &[], &mut found);
        for (mut arm, (left, skips)) in found {
            if let Some(arm) = &mut arm {
                arm.fingerprint = fingerprint(graph, state).unwrap_or_default();
            }
            cooldowns.push(Cooldown {
                state: state.name.into(),
                arm,
                left,
                skips,
            });
        }
    }
    cooldowns
}

/// `outer` are the calls that lead to this instance.
fn find_arms(
    instance: &dyn Instance,
    state: usize,
    outer: &[u32],
    found: &mut Vec<(Option<Arm>, (u64, bool))>,
) {
    let layout = instance.__layout();
    for (site, index) in layout.arms_with_cooldowns() {
        if layout.state_of(site) == state
            && let Some(time) = instance.cooling(Role::ArmCooldown(site))
        {
            let (calls, step) = name(layout, site);
            let arm = Arm {
                fingerprint: String::new(),
                calls: [outer, &calls].concat(),
                step,
                index,
            };
            found.push((Some(arm), time));
        }
    }
    for site in layout.sites_of(state) {
        if let Some(routine) = instance.__guest(layout.guest_at(site)) {
            let (calls, call) = name(layout, site);
            find_arms(
                routine,
                Layout::ROUTINE,
                &[outer, &calls, &[call]].concat(),
                found,
            );
        }
    }
}

/// A cooldown is dropped if its state is gone or has none now, or if its arm's sequence was edited.
pub fn restore(brain: &mut dyn Store, saved: &Cooldown) -> Result<(), String> {
    let graph = brain.__layout().graph;
    let Some(state) = lookup(graph, &saved.state) else {
        return Ok(());
    };
    let set = match &saved.arm {
        None if state.cooldown.is_some() => {
            brain.set_cooldown(Role::Cooldown(state.index), saved.left, saved.skips)
        }
        Some(arm) if is_unedited(graph, state, &arm.fingerprint) => {
            find_arm(brain, state.index, arm).and_then(|(store, site)| {
                store.set_cooldown(Role::ArmCooldown(site), saved.left, saved.skips)
            })
        }
        _ => return Ok(()),
    };
    set.ok_or_else(|| format!("`{}` cannot have the cooldown that it says", state.name))
}

fn find_arm<'a>(
    brain: &'a mut dyn Store,
    state: usize,
    arm: &Arm,
) -> Option<(&'a mut dyn Store, usize)> {
    let (store, choice) = follow(brain, state, &arm.calls, arm.step)?;
    let layout = store.__layout();
    let key = |site: usize| (layout.sites[site].caller, layout.sites[site].step);
    let mut arms = layout.arms_with_cooldowns().into_iter();
    let (site, _) = arms.find(|&(site, index)| key(site) == key(choice) && index == arm.index)?;
    Some((store, site))
}
