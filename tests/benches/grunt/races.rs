//! Which implementations are measured against which.

use std::rc::Rc;

#[cfg(feature = "peers")]
use crate::peers;
use crate::{archer, boss, by_hand, by_macro, workload};

pub const BY_HAND: &str = "hand";
pub const BY_MACRO: &str = "brain";

/// One enemy, written in several ways.
pub struct Race {
    pub name: &'static str,
    /// How many agents make a full run.
    pub agents: usize,
    pub frames: usize,
    /// Makes inputs for so many agents, and gives all who play them, the hand-written one first.
    pub contenders: fn(usize) -> Vec<Contender>,
}

/// One way to write an enemy, with its inputs.
pub struct Contender {
    pub name: &'static str,
    /// The size of an agent, without what it keeps on the heap.
    pub bytes: usize,
    /// Plays every frame from the start, and gives the checksum.
    pub play: Box<dyn Fn() -> u32>,
}

pub const GRUNT: Race = Race {
    name: "grunt",
    agents: workload::AGENTS,
    frames: workload::FRAMES,
    contenders: |agents| {
        let frames = workload::frames_of(agents).into();
        vec![
            grunt::<by_hand::Grunt>(BY_HAND, &frames),
            grunt::<by_macro::Grunt>(BY_MACRO, &frames),
            #[cfg(feature = "peers")]
            grunt::<peers::statig::Grunt>("statig", &frames),
            #[cfg(feature = "peers")]
            grunt::<peers::smlang::Grunt>("smlang", &frames),
            #[cfg(feature = "peers")]
            grunt::<peers::closures::Grunt>("closures", &frames),
            #[cfg(feature = "peers")]
            grunt::<peers::bonsai::Grunt>("bonsai", &frames),
        ]
    },
};

pub const BOSS: Race = Race {
    name: "boss",
    agents: boss::workload::AGENTS,
    frames: boss::workload::FRAMES,
    contenders: |agents| {
        let frames = boss::workload::frames_of(agents).into();
        vec![
            fighter::<boss::by_hand::Boss>(BY_HAND, &frames),
            fighter::<enemies::brains::Boss>(BY_MACRO, &frames),
        ]
    },
};

pub const ARCHER: Race = Race {
    name: "archer",
    contenders: |agents| {
        let frames = boss::workload::frames_of(agents).into();
        vec![
            fighter::<archer::by_hand::Archer>(BY_HAND, &frames),
            fighter::<archer::by_macro::Archer>(BY_MACRO, &frames),
        ]
    },
    ..BOSS
};

pub const RACES: [Race; 3] = [GRUNT, BOSS, ARCHER];

impl Race {
    /// The race that a label, such as `boss/hand`, belongs to.
    pub fn of(label: &str) -> Result<Self, String> {
        let race = RACES.into_iter().find(|race| label.starts_with(race.name));
        race.ok_or_else(|| format!("no contender is called `{label}`"))
    }

    pub fn contender(&self, label: &str, agents: usize) -> Result<Contender, String> {
        let mut contenders = (self.contenders)(agents).into_iter();
        let contender = contenders.find(|contender| self.label(contender) == label);
        contender.ok_or_else(|| format!("no contender is called `{label}`"))
    }

    pub fn ticks(&self, agents: usize) -> f64 {
        u32::try_from(agents * self.frames).map_or(f64::NAN, f64::from)
    }

    /// How many agents make a run that is short even in a debug build. Agents never meet, so a few
    /// of them over all the frames do the same mix of work as a full run.
    pub const fn sample(&self) -> usize {
        self.agents / 20
    }

    pub fn label(&self, contender: &Contender) -> String {
        format!("{}/{}", self.name, contender.name)
    }

    /// The checksum that all of `contenders` give.
    pub fn checksum(&self, contenders: &[Contender]) -> Result<u32, String> {
        let expected = (contenders[0].play)();
        for contender in &contenders[1..] {
            let (label, sum) = (self.label(contender), (contender.play)());
            if sum != expected {
                return Err(format!("{label} gives {sum:08x}, and not {expected:08x}"));
            }
        }
        Ok(expected)
    }
}

fn grunt<I: workload::Implementation>(
    name: &'static str,
    frames: &Rc<[workload::Frame]>,
) -> Contender {
    let frames = Rc::clone(frames);
    Contender {
        name,
        bytes: size_of::<I>(),
        play: Box::new(move || workload::play::<I>(&frames)),
    }
}

fn fighter<I: boss::workload::Implementation<Params: Default>>(
    name: &'static str,
    frames: &Rc<[boss::workload::Frame]>,
) -> Contender {
    let frames = Rc::clone(frames);
    Contender {
        name,
        bytes: size_of::<I>(),
        play: Box::new(move || boss::workload::play::<I>(&frames, I::Params::default())),
    }
}
