//! Reading format 1, which 0.1 wrote. Nothing here may change: not a name, and not the order of
//! fields or variants. It holds commands and the blackboard as their own types write them.

mod blackboard;

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use serde::de::{DeserializeOwned, DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use self::blackboard::Blackboard;
use super::envelope::Opened;
use super::format::{self as current, Rule, Save};
use super::tree::Form;
use super::value::binary::cut_short;
use super::value::{self, Value};
use crate::serial::Keyed;

/// The types that are needed to read a brain's save.
pub trait Types {
    type Command: Serialize + DeserializeOwned;
    type Blackboard: Keyed;

    /// Reads the save of the brain that the state of this name embeds.
    fn read_guest<'de, D: Deserializer<'de>>(state: &str, save: D) -> Result<Save, D::Error>;
}

macro_rules! fields {
    ($($name:ident: $ty:ty,)*) => {
        /// Those that have been read, in the order in which they follow `version`.
        pub struct Fields<T: Types> {
            $($name: Option<$ty>,)*
        }

        impl<T: Types> Default for Fields<T> {
            fn default() -> Self {
                Self { $($name: None,)* }
            }
        }

        impl<T: Types> Fields<T> {
            pub fn is_empty(&self) -> bool {
                $(self.$name.is_none())&&*
            }

            pub fn from_seq<'de, A: SeqAccess<'de>>(mut fields: A) -> Result<Self, A::Error> {
                Ok(Self { $($name: Some(fields.next_element()?.ok_or_else(cut_short)?),)* })
            }

            /// Reads the value of `key`, and says so, if that is a field which is still missing.
            pub fn read<'de, A: MapAccess<'de>>(&mut self, key: &str, map: &mut A) -> Result<bool, A::Error> {
                match key {
                    $(stringify!($name) if self.$name.is_none() => self.$name = Some(map.next_value()?),)*
                    _ => return Ok(false),
                }
                Ok(true)
            }
        }
    };
}

fields! {
    root: Option<Timers>,
    states: Vec<State<T::Command>>,
    history: BTreeMap<String, Vec<String>>,
    picks: Vec<Pick>,
    cancel: Vec<Orphan<T::Command>>,
    embedded: Guests<T>,
    blackboard: Blackboard<T::Blackboard>,
}

impl<T: Types> Fields<T> {
    pub fn convert(self) -> Opened {
        // The blackboard has only today's fields by now, so the form makes no difference.
        self.into_save()
            .map(|save| (save, Form::Text))
            .map_err(|error| error.to_string())
    }

    fn into_save(self) -> Result<Save, value::Error> {
        let missing = value::Error::missing_field;
        let mut guests = self.embedded.ok_or_else(|| missing("embedded"))?.0;
        let states = self.states.ok_or_else(|| missing("states"))?.into_iter();
        let states = states.map(|state| {
            Ok(current::State {
                embedded: guests.remove(&state.name).map(Box::new),
                name: state.name,
                leaf: state.leaf,
                variables: Vec::new(),
                timers: state.timers.convert(),
                sequence: state.sequence.map(Sequence::convert).transpose()?,
            })
        });
        let states = states.collect::<Result<_, value::Error>>()?;
        if let Some(idle) = guests.keys().next() {
            return Err(value::Error::new(format!(
                "`{idle}` has an embedded brain, and is not active"
            )));
        }
        let cancel = self.cancel.ok_or_else(|| missing("cancel"))?.into_iter();
        let cancel = cancel.map(|Orphan { state, command }| {
            Value::of(&command).map(|command| current::Orphan { state, command })
        });
        let picks = self.picks.ok_or_else(|| missing("picks"))?.into_iter();
        Ok(Save {
            brain: None,
            root: self.root.flatten().map(Timers::convert),
            states,
            history: self.history.ok_or_else(|| missing("history"))?,
            picks: picks.map(Pick::convert).collect(),
            remembered: BTreeMap::new(),
            cooldowns: Vec::new(),
            owed: Vec::new(),
            cancel: cancel.collect::<Result<_, _>>()?,
            blackboard: super::blackboard::capture(
                &self.blackboard.ok_or_else(|| missing("blackboard"))?.0,
            )?,
        })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct State<Command> {
    name: String,
    leaf: bool,
    timers: Timers,
    sequence: Option<Sequence<Command>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Timers {
    age: Option<u64>,
    spans: BTreeMap<String, u64>,
    fired: Vec<String>,
}

impl Timers {
    fn convert(self) -> current::Timers {
        let span = |(trigger, held)| Rule {
            trigger,
            held: Some(held),
            ..Rule::default()
        };
        let fired = |trigger| Rule {
            trigger,
            fired: true,
            ..Rule::default()
        };
        current::Timers {
            age: self.age,
            spans: self.spans.into_iter().map(span).collect(),
            once: self.fired.into_iter().map(fired).collect(),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sequence<Command> {
    fingerprint: String,
    at: At<Command>,
    repeats: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
enum At<Command> {
    Start,
    Done,
    Failed,
    Running { step: u32, command: Command },
    Waiting { step: u32, left: u64 },
    Testing { step: u32 },
}

impl<Command: Serialize> Sequence<Command> {
    fn convert(self) -> Result<current::Sequence, value::Error> {
        let at = match self.at {
            At::Start => current::At::Start,
            At::Done => current::At::Done,
            At::Failed => current::At::Failed,
            At::Running { step, command } => current::At::Running {
                step,
                command: Value::of(&command)?,
            },
            At::Waiting { step, left } => current::At::Waiting { step, left },
            At::Testing { step } => current::At::Testing { step },
        };
        Ok(current::Sequence {
            fingerprint: self.fingerprint,
            at,
            repeats: self.repeats,
            ..current::Sequence::default()
        })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Orphan<Command> {
    state: String,
    command: Command,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Pick {
    state: String,
    fingerprint: String,
    step: u32,
    arm: u8,
}

impl Pick {
    fn convert(self) -> current::Pick {
        current::Pick {
            state: self.state,
            fingerprint: self.fingerprint,
            calls: Vec::new(),
            step: self.step,
            arm: self.arm,
        }
    }
}

/// The saves of embedded brains, by the names of the states that embed them.
struct Guests<T>(BTreeMap<String, Save>, PhantomData<T>);

impl<'de, T: Types> Deserialize<'de> for Guests<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(BTreeMap::new(), PhantomData))
    }
}

impl<'de, T: Types> Visitor<'de> for Guests<T> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the saves of embedded brains, by state")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(state) = map.next_key::<String>()? {
            let save = map.next_value_seed(Guest::<T>(&state, PhantomData))?;
            self.0.insert(state, save);
        }
        Ok(self)
    }
}

struct Guest<'a, T>(&'a str, PhantomData<T>);

impl<'de, T: Types> DeserializeSeed<'de> for Guest<'_, T> {
    type Value = Save;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Save, D::Error> {
        T::read_guest(self.0, deserializer)
    }
}
