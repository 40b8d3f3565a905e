//! An agent that goes back and forth between states.

use core::time::Duration;

use crate::devtools::history::Log;
use crate::std_prelude::*;

answers! {
    /// Two states or more that were each left three times or more in the last second.
    pub struct FlipFlop {
        /// Their ids.
        pub states: Vec<String>,
        /// How often they were left in all.
        pub transitions: usize,
        /// The time from the first of those transitions to the last.
        pub within: f64,
    }
}

impl FlipFlop {
    pub(super) fn of(log: &Log, now: Duration) -> Option<Self> {
        let exits = log.moments.flips(now)?;
        let times = exits.values().flatten();
        let within = times.clone().max()?.saturating_sub(*times.clone().min()?);
        Some(Self {
            states: exits.keys().map(|place| place.id()).collect(),
            transitions: times.count(),
            within: within.as_secs_f64(),
        })
    }
}
