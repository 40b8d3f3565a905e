//! Makes a valid brain from a seed: first the tree of states, then what is written in each.

mod code;
mod rules;
mod steps;
mod tree;

use fastrand::Rng;

use crate::chart::{Chart, Tag};

/// What a brain may go without. The macro leaves out the code and the fields of a feature that is
/// not used, so a brain with only some of them tests other paths than one with all.
#[derive(Clone, Copy)]
enum Feature {
    Parallel,
    Embed,
    Sequence,
    Final,
    Committed,
    Gate,
    History,
    After,
    For,
    Run,
    Wait,
    Tick,
}

struct Generator {
    rng: Rng,
    chart: Chart,
    /// One bit for each `Feature`.
    features: u16,
    last_tag: Tag,
    /// Past this many states, only leaves are added.
    enough_states: usize,
}

pub fn chart(seed: u64) -> Chart {
    let mut rng = Rng::with_seed(seed);
    let features = rng.u16(..) | rng.u16(..);
    let mut generator = Generator {
        rng,
        chart: Chart::default(),
        features,
        last_tag: 0,
        enough_states: tree::ENOUGH_STATES,
    };
    generator.brain(None);
    // The macro writes other code for a brain of more than 48 states.
    if seed % 25 == 7 {
        generator.enlarge();
    }
    for state in 0..generator.chart.states.len() {
        generator.furnish(state);
    }
    generator.chart
}

impl Generator {
    fn chance(&mut self, percent: u8) -> bool {
        self.rng.u8(..100) < percent
    }

    fn has(&self, feature: Feature) -> bool {
        self.features >> feature as u8 & 1 == 1
    }

    fn uses(&mut self, feature: Feature, percent: u8) -> bool {
        self.has(feature) && self.chance(percent)
    }

    fn maybe<T>(&mut self, percent: u8, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.chance(percent).then(|| make(self))
    }

    fn tag(&mut self) -> Tag {
        self.last_tag += 1;
        self.last_tag
    }
}
