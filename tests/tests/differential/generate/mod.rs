//! Makes a valid brain from a seed: first the tree of states, then what is written in each.

mod best;
mod branches;
mod code;
mod data;
mod routines;
mod rules;
mod steps;
mod tree;
mod variables;
mod variant;

use fastrand::Rng;

use crate::chart::{Chart, Header, Signature, StateId, Tag, Variable};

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
    Variables,
    Branches,
    Defer,
    Routines,
    Data,
    Cooldown,
    Queries,
    Bindings,
    Best,
}

/// What a brain is rich in. An even mix of everything would seldom reach the rarer cases.
#[derive(Clone, Copy, PartialEq)]
enum Theme {
    /// States and rules, with short sequences.
    States,
    /// Regions that end and time out.
    Regions,
    /// Few states and rules, so that deep sequences get far.
    Steps,
}

/// A seed with this bit makes a brain that only timers and signals drive, and so often sleeps.
pub const CALM: u64 = 1 << 40;

struct Generator {
    is_calm: bool,
    theme: Theme,
    rng: Rng,
    chart: Chart,
    /// One bit for each `Feature`.
    features: u32,
    last_tag: Tag,
    /// Past this many states, only leaves are added.
    enough_states: usize,
    /// The routine whose steps are being made.
    routine: Option<Signature>,
    /// The variables that are in scope and not hidden.
    visible: Vec<Variable>,
    /// Whether the text that is being made stands only in the variant.
    is_in_variant: bool,
}

pub fn chart(seed: u64) -> Chart {
    use Feature as F;
    let mut rng = Rng::with_seed(seed);
    let mut features = rng.u32(..) | rng.u32(..);
    features &= !bits(&[F::Data, F::Cooldown, F::Queries, F::Bindings, F::Best])
        | rng.u32(..)
        | rng.u32(..);
    let composing = bits(&[F::Variables, F::Branches, F::Defer, F::Routines]);
    let theme = match seed % 5 {
        1 | 3 => Theme::Steps,
        4 => Theme::Regions,
        _ => Theme::States,
    };
    if theme == Theme::Steps {
        features |= composing | bits(&[F::Sequence, F::Run, F::Wait]);
    } else {
        features &= !composing | rng.u32(..) & rng.u32(..);
    }
    if theme == Theme::Regions {
        features |= bits(&[F::Parallel, F::Sequence, F::Final, F::Run, F::After]);
    }
    let is_calm = seed & CALM != 0;
    if is_calm {
        features |= bits(&[F::After, F::Wait, F::Sequence]);
        features &= !bits(&[F::Tick, F::Best, F::Gate]) | bits(&[F::Gate]) & rng.u32(..);
    }
    let is_large = seed % 25 == 7 && !is_calm;
    let mut generator = Generator {
        is_calm,
        theme,
        rng,
        chart: Chart {
            is_variant: seed % 11 == 2 && !is_large,
            ..Chart::default()
        },
        features,
        last_tag: 0,
        enough_states: match theme {
            Theme::States => tree::ENOUGH_STATES,
            Theme::Regions => 5,
            Theme::Steps => 3,
        },
        routine: None,
        visible: Vec::new(),
        is_in_variant: false,
    };
    generator.brain(None);
    // The macro writes other code for a brain of more than 48 states.
    if is_large {
        generator.enlarge();
    }
    for pass in [Generator::add_data, Generator::furnish] {
        for state in 0..generator.chart.states.len() {
            generator.is_in_variant = generator.chart.is_added(state);
            pass(&mut generator, state);
        }
    }
    if generator.chart.is_variant {
        generator.vary();
    }
    generator.chart
}

fn bits(features: &[Feature]) -> u32 {
    features.iter().map(|&feature| 1 << feature as u8).sum()
}

impl Generator {
    /// What the Rust that is being made can name.
    fn header(&self, state: StateId) -> Header {
        self.routine
            .map_or_else(|| self.chart.header_of(state), |routine| routine.header)
    }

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
