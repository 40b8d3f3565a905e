//! The save format, version 1. Saves in players' hands hold it, so nothing here may change: not a
//! name, and not the order of fields or variants. `docs/saves.md` describes it.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use super::Saved;
use super::guests::Guests;
use crate::graph::{Graph, Rule};
use crate::serial::{self, Keyed};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields, expecting = "a saved brain")]
pub struct Save<B: Saved> {
    pub version: Version,
    /// The root's rules, if the brain has started.
    pub root: Option<Timers>,
    /// The active states, in written order.
    pub states: Vec<State<B::Command>>,
    /// For a state that `history` returns to: what was innermost in it when it was last left.
    pub history: BTreeMap<String, Vec<String>>,
    pub picks: Vec<Pick>,
    /// Commands that were running when their sequence was edited, and are still to be cancelled.
    pub cancel: Vec<Orphan<B::Command>>,
    pub embedded: Guests<B>,
    #[serde(serialize_with = "serial::save", deserialize_with = "blackboard")]
    pub blackboard: B::Blackboard,
}

fn blackboard<'de, R: Keyed, D: Deserializer<'de>>(deserializer: D) -> Result<R, D::Error> {
    serial::load(R::default(), deserializer)
}

/// Refuses another version as soon as it is read, before the rest can be misunderstood.
#[derive(Serialize, Deserialize)]
#[serde(try_from = "u32")]
pub struct Version(u32);

impl Version {
    pub const CURRENT: Self = Self(VERSION);
}

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        if version == VERSION {
            return Ok(Self(version));
        }
        Err(alloc::format!(
            "this save is of format version {version}, and this build reads only version {VERSION}"
        ))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State<Command> {
    pub name: String,
    /// Whether nothing was active inside it. That tells new children from lost ones.
    pub leaf: bool,
    pub timers: Timers,
    pub sequence: Option<Sequence<Command>>,
}

/// What a state's rules remember. Times are in nanoseconds, and rules go by [`rule_key`].
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Timers {
    /// None if it has no `after`, or has yet to skip its first advance.
    pub age: Option<u64>,
    /// How long each `for` whose condition is true has been so.
    pub spans: BTreeMap<String, u64>,
    /// The `after`, `done` and `failed` rules that have fired, and may not again.
    pub fired: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sequence<Command> {
    pub fingerprint: String,
    pub at: At<Command>,
    /// The passes left of each `repeat` around that step, outermost first.
    pub repeats: Vec<u32>,
}

/// Steps are counted from zero in written order, nested ones included.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub enum At<Command> {
    Start,
    Done,
    Failed,
    Running {
        step: u32,
        command: Command,
    },
    Waiting {
        step: u32,
        left: u64,
    },
    /// At a `wait until`, or at the head of a loop.
    Testing {
        step: u32,
    },
}

/// The last pick of a `choose no_repeat`.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pick {
    pub state: String,
    pub fingerprint: String,
    pub step: u32,
    pub arm: u8,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Orphan<Command> {
    pub state: String,
    pub command: Command,
}

/// The command type of a brain that declares none.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub enum NoCommand {}

impl<'de> Deserialize<'de> for NoCommand {
    fn deserialize<D: Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
        Err(Error::custom(
            "this save holds a running command, and the brain declares no `commands` to cancel it with",
        ))
    }
}

/// A rule's label with no spaces, so that it outlasts a change in how labels are printed. The
/// second of the same label in one state ends in `#2`.
pub fn rule_key(graph: &Graph, rule: &Rule) -> String {
    let earlier = &graph.rules[graph.states[rule.state].rules.start..rule.index];
    let key: String = rule.label.split_whitespace().collect();
    match earlier
        .iter()
        .filter(|other| other.label == rule.label)
        .count()
    {
        0 => key,
        twins => alloc::format!("{key}#{}", twins + 1),
    }
}
