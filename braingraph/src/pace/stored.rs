//! A [`Pace`] as saves hold it, alone or in a crowd's. `docs/crowd-saves.md` describes it.
//!
//! Fields are stored by name in every format, so one that has a default can be added freely.

use alloc::format;
use alloc::vec::Vec;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::call::Pace;
use super::marks::{FirstTurn, Key, Mark, Reason};
use super::timing::{NO_DEADLINE, Timing};
use crate::save::Value;
use crate::save::tree::{InForm, Tree};

const VERSION: u32 = 1;

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct StoredPace {
    #[serde(skip_serializing_if = "is_default")]
    owed: u64,
    #[serde(skip_serializing_if = "is_default")]
    deadline: Option<u64>,
    #[serde(skip_serializing_if = "is_default")]
    flags: Vec<Flag>,
    #[serde(skip_serializing_if = "is_default")]
    marks: Vec<(u32, StoredReason, u64)>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Flag {
    Unsure,
    NextFrame,
    NewSequence,
    Idle,
    New,
    Suspended,
}

/// It takes `Timing` apart, so that a new field cannot be forgotten.
fn flags(timing: &mut Timing) -> impl Iterator<Item = (Flag, &mut bool)> {
    let Timing {
        deadline: _,
        is_unsure,
        needs_next_frame,
        has_new_sequence,
        is_idle,
        is_new,
        was_suspended,
    } = timing;
    [
        (Flag::Unsure, is_unsure),
        (Flag::NextFrame, needs_next_frame),
        (Flag::NewSequence, has_new_sequence),
        (Flag::Idle, is_idle),
        (Flag::New, is_new),
        (Flag::Suspended, was_suspended),
    ]
    .into_iter()
}

/// Declares an enum that is stored in place of another, and the ways there and back.
macro_rules! stored_reasons {
    ($($name:ident = $variant:ident $(($turn:ident))?,)*) => {
        #[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        enum StoredReason { $($name,)* }

        impl StoredReason {
            fn of(reason: Reason) -> Self {
                match reason { $(Reason::$variant $((FirstTurn::$turn))? => Self::$name,)* }
            }

            fn reason(self) -> Reason {
                match self { $(Self::$name => Reason::$variant $((FirstTurn::$turn))?,)* }
            }
        }
    };
}

stored_reasons! {
    Entered = Entered(Ahead),
    EnteredActing = Entered(Now),
    EnteredActed = Entered(Past),
    EnteredPlain = Entered(Plain),
    Timed = EnteredByTimer(Ahead),
    TimedActing = EnteredByTimer(Now),
    TimedActed = EnteredByTimer(Past),
    TimedPlain = EnteredByTimer(Plain),
    Suspended = Suspended,
    Resumed = Resumed,
}

impl StoredPace {
    pub fn new(owed: u64, mut timing: Timing, marks: &[Mark]) -> Self {
        let mark = |&Mark { key, reason, from }| (key.0, StoredReason::of(reason), from);
        Self {
            owed,
            deadline: Some(timing.deadline).filter(|&deadline| deadline != NO_DEADLINE),
            flags: flags(&mut timing)
                .filter_map(|(flag, is_set)| is_set.then_some(flag))
                .collect(),
            marks: marks.iter().map(mark).collect(),
        }
    }

    pub fn to_pace(&self) -> Pace {
        let mut timing = Timing {
            deadline: self.deadline.unwrap_or(NO_DEADLINE),
            ..Timing::UNKNOWN
        };
        for (flag, is_set) in flags(&mut timing) {
            *is_set = self.flags.contains(&flag);
        }
        let marks = self.marks.iter().map(|&(key, reason, from)| Mark {
            key: Key(key),
            reason: reason.reason(),
            from,
        });
        Pace {
            owed: self.owed,
            timing,
            marks: marks.collect(),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Pace")]
struct Envelope<T> {
    version: u32,
    saved_pace: T,
}

impl Serialize for Pace {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = StoredPace::new(self.owed, self.timing, &self.marks);
        let tree = Value::of(&stored).map_err(ser::Error::custom)?;
        Envelope {
            version: VERSION,
            saved_pace: InForm(&tree),
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Pace {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Envelope::<Tree> {
            version,
            saved_pace,
        } = Envelope::deserialize(deserializer)?;
        let stored = match version {
            VERSION => saved_pace.read::<StoredPace>(),
            _ => Err(format!(
                "it is of format version {version}, and this build reads version {VERSION}"
            )),
        };
        let refuse =
            |reason| de::Error::custom(format_args!("this pace cannot be loaded: {reason}"));
        Ok(stored.map_err(refuse)?.to_pace())
    }
}
