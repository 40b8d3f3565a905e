//! Version 1 of a crowd's save, which `docs/crowd-saves.md` describes. Every later release must load it.
//!
//! All but the envelope is stored by name in every format, so a field that has a default can be added.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::crowd::AgentId;
use crate::pace::stored::{StoredPace, is_default};
use crate::save::Value;
use crate::schedule::rows::LastTick;

pub const VERSION: u32 = 1;

/// Later versions keep this shape, so that a format without names can refuse them by number.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename = "Crowd")]
pub struct Envelope<Tree, Trees> {
    pub version: u32,
    pub saved_crowd: Tree,
    /// One for each agent whose kind has a fingerprint, in the order of the agents.
    pub saved_brains: Trees,
}

/// Times are nanoseconds.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    /// The format version of the brains.
    pub brain_version: u32,
    pub time: u64,
    pub frames: u64,
    pub dt: u64,
    pub paused: bool,
    pub steps: u32,
    pub sleep: bool,
    pub cap: Option<u64>,
    pub tiers: Vec<Tier>,
    /// In the order that they tick.
    pub kinds: Vec<Kind>,
    /// For each slot, that of its agent or of its next. Zero if it has run out of them.
    pub generations: Vec<u32>,
    /// In the order of their slots.
    pub agents: Vec<Agent>,
    pub mail: Vec<Letter>,
    pub woken: Vec<AgentId>,
    pub put_off: Vec<AgentId>,
    pub served: Vec<AgentId>,
    pub woken_are_next: bool,
    pub to_search: u32,
    pub searched: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tier {
    pub period: u16,
    pub filling: u16,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kind {
    pub id: String,
    /// Of its brain and its params. There is none if its brains were left out.
    pub fingerprint: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Agent {
    pub id: AgentId,
    /// Its place in `kinds`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: u32,
    pub row: u32,
    pub body: Value,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tier: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub phase: u16,
    pub turn: Turn,
    #[serde(default, skip_serializing_if = "is_default")]
    pub pace: StoredPace,
    #[serde(default, skip_serializing_if = "is_default")]
    pub flags: Vec<Flag>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub steps: u32,
}

impl Agent {
    pub fn has(&self, flag: Flag) -> bool {
        self.flags.contains(&flag)
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Turn {
    Waiting,
    EveryFrame,
    InPhase,
    Asleep,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Flag {
    Stopped,
    Paused,
    /// The next frame starts it, and asks for its tier.
    Arriving,
    /// These three tell of the last tick of one that ticks in every frame.
    NotTicked,
    Changed,
    Suspended,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Letter {
    pub to: AgentId,
    pub signal: Value,
}

/// The flags that stand for the bits of a [`LastTick`].
pub const LAST_TICK: [(Flag, u8); 3] = [
    (Flag::NotTicked, LastTick::NOT_YET),
    (Flag::Changed, LastTick::CHANGED),
    (Flag::Suspended, LastTick::SUSPENDED),
];
