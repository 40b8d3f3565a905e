//! The last pick of each `choose no_repeat`, at each place that it is called from.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::configuration::lookup;
use super::format::Pick;
use super::sequence::{fingerprint, is_unedited, name, site};
use super::store::Store;
use super::{Layout, Role};
use crate::graph::{Callee, StepKind};

/// A pick, with the site in the outermost instance that leads to it.
struct Found {
    site: usize,
    calls: Vec<u32>,
    step: u32,
    arm: u8,
}

pub fn capture(brain: &dyn Store) -> Vec<Pick> {
    let layout = brain.__layout();
    let picks = find(brain).into_iter().filter_map(
        |Found {
             site,
             calls,
             step,
             arm,
         }| {
            let state = &layout.graph.states[layout.state_of(site)];
            Some(Pick {
                state: state.name.into(),
                fingerprint: fingerprint(layout.graph, state)?,
                calls,
                step,
                arm,
            })
        },
    );
    picks.collect()
}

fn find(store: &dyn Store) -> Vec<Found> {
    let (layout, mut found) = (store.__layout(), Vec::new());
    for site in 0..layout.sites.len() {
        let last = layout
            .slot(Role::Pick(site))
            .map(|slot| store.picks()[slot]);
        if let Some(arm) = last.and_then(|last| last.checked_sub(1)) {
            let (calls, step) = name(layout, site);
            found.push(Found {
                site,
                calls,
                step,
                arm,
            });
        }
        for inner in store
            .guest(layout.guest_at(site))
            .map(find)
            .unwrap_or_default()
        {
            let (mut calls, call) = name(layout, site);
            calls.push(call);
            calls.extend(inner.calls);
            found.push(Found {
                site,
                calls,
                ..inner
            });
        }
    }
    found
}

/// The pick of a sequence that is gone, or was edited, is forgotten.
pub fn restore(brain: &mut dyn Store, pick: &Pick) -> Result<(), String> {
    let graph = brain.__layout().graph;
    let state = lookup(graph, &pick.state);
    let Some(state) = state.filter(|state| is_unedited(graph, state, &pick.fingerprint)) else {
        return Ok(());
    };
    set(brain, state.index, pick).ok_or_else(|| {
        format!(
            "`{}` has no such `choose` arm as it last picked",
            state.name
        )
    })
}

/// The instance that takes a step of a state's sequence, and the step's site in it.
pub fn follow<'a>(
    mut store: &'a mut dyn Store,
    mut state: usize,
    calls: &[u32],
    step: u32,
) -> Option<(&'a mut dyn Store, usize)> {
    let mut caller = None;
    for &call in calls {
        let layout = store.__layout();
        let call = site(layout, state, caller, call)?;
        caller = Some(call);
        if let StepKind::Call {
            callee: Callee::External(_),
            ..
        } = layout.step(call).kind
        {
            store = store.guest_mut(layout.guest_at(call))?;
            (state, caller) = (Layout::ROUTINE, None);
        }
    }
    let site = site(store.__layout(), state, caller, step)?;
    Some((store, site))
}

fn set(brain: &mut dyn Store, state: usize, pick: &Pick) -> Option<()> {
    let (store, site) = follow(brain, state, &pick.calls, pick.step)?;
    let layout = store.__layout();
    layout.step(site).kind.arms().get(usize::from(pick.arm))?;
    store.picks_mut()[layout.slot(Role::Pick(site))?] = pick.arm.checked_add(1)?;
    Some(())
}
