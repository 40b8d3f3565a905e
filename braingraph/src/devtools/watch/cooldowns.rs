//! What is left of an agent's cooldowns. No observer is told, so it is read from the brain.

use alloc::collections::BTreeMap;
use core::time::Duration;

use crate::devtools::host::Subject;
use crate::devtools::place::{Path, Place};
use crate::graph::Step;

#[derive(Debug, Clone, Default)]
pub struct Cooldowns {
    pub states: BTreeMap<Place, Duration>,
    arms: BTreeMap<(Path, usize), Duration>,
}

impl Cooldowns {
    pub fn of(subject: &Subject<'_>) -> Self {
        let mut all = Self::default();
        Place::root(subject.graph).walk(&mut |place| {
            let Some(view) = place.view(subject.brain.view()) else {
                return;
            };
            all.states
                .extend(view.cooldown(place.state).map(|left| (place.clone(), left)));
            for it in view.arm_cooldowns(place.state) {
                let key = (place.reading(it.graph).path(it.step.index), it.arm);
                // An arm of a routine has a cooldown for each call. That of an active state wins.
                if view.is_in(place.state) || !all.arms.contains_key(&key) {
                    all.arms.insert(key, it.left);
                }
            }
        });
        all
    }

    pub fn arm(&self, place: &Place, step: &Step, arm: usize) -> Option<Duration> {
        self.arms.get(&(place.path(step.index), arm)).copied()
    }
}
