//! What a save holds, in format 2. `docs/saves.md` describes it.
//!
//! Saves in players' hands hold these names. A new field needs a default, and is left out when it
//! has that value.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use super::value::Value;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a saved brain")]
pub struct Save {
    /// The brain's id. Only a save of format 1 has none.
    #[serde(deserialize_with = "required")]
    pub brain: Option<String>,
    /// The root's rules, if the brain has started.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub root: Option<Timers>,
    /// The active states, in written order. Always written, and the last key: a binary save whose
    /// count of fields was damaged must not pass for a new brain.
    pub states: Vec<State>,
    /// For a state that `history` returns to: what was innermost in it when it was last left.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub history: BTreeMap<String, Vec<String>>,
    /// For a state that `history` may enter: its arguments when it was last left.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub remembered: BTreeMap<String, Vec<Variable>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub picks: Vec<Pick>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cooldowns: Vec<Cooldown>,
    /// Commands of edited sequences that are still to be cancelled. It is only read: see `owed`.
    #[serde(default, skip_serializing)]
    pub cancel: Vec<Orphan>,
    /// What is still to be done to cut off sequences that were edited.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub owed: Vec<CleanUp>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub blackboard: BTreeMap<String, Value>,
}

fn required<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    String::deserialize(deserializer).map(Some)
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    pub name: String,
    /// Whether nothing was active inside it. That tells new children from lost ones.
    #[serde(default, skip_serializing_if = "is_default")]
    pub leaf: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub timers: Timers,
    /// Its arguments, and then its `let`s.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub variables: Vec<Variable>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sequence: Option<Sequence>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub embedded: Option<Box<Save>>,
}

/// What a state's rules remember. Times are in nanoseconds.
///
/// A list has all the rules of its kind, or is empty if none remembers anything. Those that remember
/// nothing are there so that, after a patch, they are not taken for one that does.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Timers {
    /// None if it has no `after`, or has yet to skip its first advance.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub age: Option<u64>,
    /// The rules with a `for`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub spans: Vec<Rule>,
    /// The `after`, `done` and `failed` rules that fire once, and leave the state active.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub once: Vec<Rule>,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    /// What stands before `=>`, without spaces.
    pub trigger: String,
    /// The fingerprint of what follows `=>`. Format 1 has none, and ends the second of two equal
    /// triggers in `#2`.
    #[serde(deserialize_with = "required")]
    pub result: Option<String>,
    /// In `once`: whether it has fired.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fired: bool,
    /// In `spans`: how long its condition has been true, if it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub held: Option<u64>,
}

/// Its `at`, `calls` and `repeats` are those of its own [`Thread`].
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sequence {
    pub fingerprint: String,
    pub at: At,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub calls: Vec<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub repeats: Vec<u32>,
    /// Each branch and `routine!`, straight after the thread that waits for it. They are not nested,
    /// so that a deep sequence makes no deep save.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub threads: Vec<Thread>,
    /// The live variables of each thread in turn, oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub variables: Vec<Variable>,
    /// What cuts it off, should it be edited. Empty if that is only to cancel the command of `at`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub clean_up: Vec<Task>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Thread {
    pub at: At,
    /// The `call` steps that lead to that step, outermost first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub calls: Vec<u32>,
    /// The passes left of each `repeat` around it, or made of each `for`, outermost first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub repeats: Vec<u32>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Variable {
    pub name: String,
    pub value: Value,
}

/// A part of cutting off a sequence. `routine` is the id of the `routine!` that it belongs to.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub enum Task {
    Cancel {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        routine: Option<String>,
        command: Value,
    },
    Defer {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        routine: Option<String>,
        fingerprint: String,
        /// Those that it names, by their places in the list beside the tasks.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        variables: Vec<usize>,
    },
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CleanUp {
    pub state: String,
    pub tasks: Vec<Task>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub variables: Vec<Variable>,
}

/// Steps are counted from zero in written order, nested ones included, in their sequence or routine.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub enum At {
    #[default]
    Start,
    /// Also a branch of a `join` that has ended.
    Done,
    Failed,
    Running {
        step: u32,
        command: Value,
    },
    Waiting {
        step: u32,
        left: u64,
    },
    /// At a `wait until`, or at the head of a loop.
    Testing {
        step: u32,
    },
    /// Before a step that an `after` did not let begin.
    Before {
        step: u32,
    },
    /// At a `wait on`.
    Hearing {
        step: u32,
    },
    /// At a `wait on` that has its signal.
    Heard {
        step: u32,
    },
    /// At a `race`, a `join`, or a `timeout` with this time `left`.
    Forked {
        step: u32,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        left: Option<u64>,
    },
    /// In a `routine!`.
    Calling {
        step: u32,
    },
}

/// The last pick of a `choose no_repeat`.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pick {
    pub state: String,
    pub fingerprint: String,
    /// The `call` steps that lead to it, outermost first, also through `routine!`s.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub calls: Vec<u32>,
    pub step: u32,
    pub arm: u8,
}

/// A cooldown that is not over: that of a state, or of an arm in its sequence.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cooldown {
    pub state: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub arm: Option<Arm>,
    pub left: u64,
    /// Whether it skips its next tick, having begun between two.
    #[serde(default, skip_serializing_if = "is_default")]
    pub skips: bool,
}

/// An arm, named as in a [`Pick`].
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arm {
    pub fingerprint: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub calls: Vec<u32>,
    pub step: u32,
    pub index: usize,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Orphan {
    pub state: String,
    pub command: Value,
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
