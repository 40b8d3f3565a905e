//! The time left of cooldowns.

use alloc::vec::Vec;
use core::fmt;
use core::time::Duration;

use super::View;
use crate::graph::{Graph, State, Step};
use crate::runtime::Instance;
use crate::runtime::layout::{Layout, Role};

/// An arm of a `choose` or a `best` that is cooling.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct ArmCooldown {
    /// The tables that hold `step`: the brain's, or those of a `routine!`.
    pub graph: &'static Graph,
    /// The `choose` or the `best`.
    pub step: &'static Step,
    /// Its place among the step's arms.
    pub arm: usize,
    /// The time until it is ready.
    pub left: Duration,
}

impl View<'_> {
    /// The time left of the cooldown of `state`, unless that is over.
    pub fn cooldown(self, state: &State) -> Option<Duration> {
        left(self.0, Role::Cooldown(state.index)).filter(|_| self.has(state))
    }

    /// The arms that are cooling in the sequence of `state`, active or not, and in its routines. An
    /// arm of a routine has a cooldown for each place that calls it.
    pub fn arm_cooldowns(self, state: &State) -> Vec<ArmCooldown> {
        let mut arms = Vec::new();
        if self.has(state) {
            list_arms(self.0, state.index, &mut arms);
        }
        arms
    }
}

fn left(instance: &dyn Instance, role: Role) -> Option<Duration> {
    let (nanos, _) = instance.cooling(role)?;
    Some(Duration::from_nanos(nanos))
}

fn list_arms(instance: &dyn Instance, state: usize, arms: &mut Vec<ArmCooldown>) {
    let layout = instance.__layout();
    for (site, arm) in layout.arms_with_cooldowns() {
        if layout.state_of(site) == state
            && let Some(left) = left(instance, Role::ArmCooldown(site))
        {
            let (graph, step) = (layout.graph, layout.step(site));
            arms.push(ArmCooldown {
                graph,
                step,
                arm,
                left,
            });
        }
    }
    for site in layout.sites_of(state) {
        if let Some(routine) = instance.__guest(layout.guest_at(site)) {
            list_arms(routine, Layout::ROUTINE, arms);
        }
    }
}

impl fmt::Debug for ArmCooldown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let arm = self.step.kind.arms().get(self.arm);
        f.debug_struct("ArmCooldown")
            .field("arm", &arm.map_or("", |arm| arm.label))
            .field("left", &self.left)
            .finish_non_exhaustive()
    }
}
