//! Cooldowns of states and arms, and the transitions that they block.

use std::time::Duration;

use super::{Place, Run};
use crate::chart::{ROOT, StateId, Target, Time};
use crate::coverage::Situation;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    State(StateId),
    Arm(Place),
}

#[derive(Clone)]
pub struct Cooldown {
    left: Duration,
    skips_tick: bool,
}

impl Run<'_, '_> {
    pub fn start_cooldown(&mut self, state: StateId, owner: Owner, time: Time) {
        let cooldown = Cooldown {
            left: self.duration(state, time),
            skips_tick: !self.has_advanced,
        };
        self.memory(state).cooldowns.insert(owner, cooldown);
    }

    /// Takes `dt` from each cooldown of the brain with this root.
    pub fn cool(&mut self, root: StateId, dt: Duration) {
        let (mut has_skipped, mut has_counted) = (false, false);
        for cooldown in self.memory(root).cooldowns.values_mut() {
            if cooldown.left.is_zero() {
                continue;
            }
            if std::mem::take(&mut cooldown.skips_tick) {
                has_skipped = true;
            } else {
                has_counted = true;
                cooldown.left = cooldown.left.saturating_sub(dt);
            }
        }
        self.cover_if(has_skipped, Situation::CooldownSkippedTick);
        self.cover_if(
            has_counted && root != ROOT,
            Situation::CooldownInEmbeddedBrain,
        );
    }

    pub fn is_cooling(&self, state: StateId, owner: &Owner) -> bool {
        let memory = self.brain.memories.get(&self.chart.root_of(state));
        let cooldown = memory.and_then(|memory| memory.cooldowns.get(owner));
        cooldown.is_some_and(|cooldown| !cooldown.left.is_zero())
    }

    pub fn is_ready(&self, state: StateId) -> bool {
        !self.brain.is_active(state) && !self.is_cooling(state, &Owner::State(state))
    }

    /// Whether a state that is not ready keeps `source` from going to `target`. If so, the run has
    /// reached `situation`.
    pub fn is_blocked(&self, source: StateId, target: &Target, situation: Situation) -> bool {
        let chart = self.chart;
        let blocks = |&state: &StateId| {
            let is_entered =
                chart.contains(target.outermost_afresh(), state) || !self.brain.is_active(state);
            chart.states[state].cooldown.is_some()
                && !chart.contains(state, source)
                && is_entered
                && !self.is_ready(state)
        };
        let Some(blocker) = chart.path(target.state).into_iter().find(blocks) else {
            return false;
        };
        self.cover(situation);
        self.cover_if(blocker != target.state, Situation::BlockedOnTheWay);
        self.cover_if(
            self.brain.is_active(blocker),
            Situation::BlockedByActiveState,
        );
        true
    }
}
