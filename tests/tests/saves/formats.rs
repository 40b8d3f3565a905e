//! Every serde format, and every way of wrapping a save in it. The types are erased on both sides,
//! so that each format is compiled once and not once a brain.

use std::any::Any;
use std::cell::Cell;

use bincode::config::standard;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Format {
    Json,
    Ron,
    Toml,
    MessagePack,
    NamedMessagePack,
    Cbor,
    Postcard,
    Bincode,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Wrap {
    Bare,
    Field,
    Flatten,
    Tag,
    FieldInTag,
    Untagged,
}

#[derive(Debug, Clone, Copy)]
pub struct Way(pub Format, pub Wrap);

#[derive(Serialize, Deserialize)]
struct Field<T> {
    brain: T,
    gold: u32,
}

#[derive(Serialize, Deserialize)]
struct Flatten<T> {
    #[serde(flatten)]
    brain: T,
    gold: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Tag<T> {
    Bare(T),
    Field { brain: T },
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Untagged<T> {
    Bare(T),
}

const GOLD: u32 = 77;

fn message(error: impl std::fmt::Display) -> String {
    error.to_string()
}

impl Format {
    pub const ALL: [Self; 8] = [
        Self::Json,
        Self::Ron,
        Self::Toml,
        Self::MessagePack,
        Self::NamedMessagePack,
        Self::Cbor,
        Self::Postcard,
        Self::Bincode,
    ];

    pub fn is_text(self) -> bool {
        matches!(self, Self::Json | Self::Ron | Self::Toml)
    }

    pub fn extension(self) -> &'static str {
        [
            "json",
            "ron",
            "toml",
            "msgpack",
            "named.msgpack",
            "cbor",
            "postcard",
            "bincode",
        ][self as usize]
    }

    fn write(self, value: &dyn erased_serde::Serialize) -> Result<Vec<u8>, String> {
        let mut bytes = Vec::new();
        match self {
            Self::Json => serde_json::to_vec(value).map_err(message),
            Self::Ron => ron::to_string(value).map(Vec::from).map_err(message),
            Self::Toml => toml::to_string(value).map(Vec::from).map_err(message),
            Self::MessagePack => rmp_serde::to_vec(value).map_err(message),
            Self::NamedMessagePack => rmp_serde::to_vec_named(value).map_err(message),
            Self::Cbor => ciborium::into_writer(value, &mut bytes)
                .map(|()| bytes)
                .map_err(message),
            Self::Postcard => postcard::to_allocvec(value).map_err(message),
            Self::Bincode => bincode::serde::encode_to_vec(value, standard()).map_err(message),
        }
    }

    fn read<T: DeserializeOwned>(self, bytes: &[u8]) -> Result<T, String> {
        match self {
            Self::Json => serde_json::from_slice(bytes).map_err(message),
            Self::Ron => ron::de::from_bytes(bytes).map_err(message),
            Self::Toml => toml::from_slice(bytes).map_err(message),
            Self::MessagePack | Self::NamedMessagePack => {
                rmp_serde::from_slice(bytes).map_err(message)
            }
            Self::Cbor => ciborium::from_reader(bytes).map_err(message),
            Self::Postcard => postcard::from_bytes(bytes).map_err(message),
            // Without a limit, bincode itself allocates whatever a string's length says.
            Self::Bincode => {
                bincode::serde::decode_from_slice(bytes, standard().with_limit::<1_000_000>())
                    .map(|read| read.0)
                    .map_err(message)
            }
        }
    }
}

type Read = fn(&mut dyn erased_serde::Deserializer<'_>) -> erased_serde::Result<Box<dyn Any>>;

thread_local! {
    /// How the next [`Erased`] is read.
    static READ: Cell<Option<Read>> = const { Cell::new(None) };
}

struct Erased(Box<dyn Any>);

impl<'de> Deserialize<'de> for Erased {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let read = READ.get().unwrap();
        read(&mut <dyn erased_serde::Deserializer>::erase(deserializer))
            .map(Self)
            .map_err(Error::custom)
    }
}

impl Way {
    /// Postcard and bincode do not describe themselves, which the last four wrappers need.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        const WRAPS: [Wrap; 6] = [
            Wrap::Bare,
            Wrap::Field,
            Wrap::Flatten,
            Wrap::Tag,
            Wrap::FieldInTag,
            Wrap::Untagged,
        ];
        Format::ALL.into_iter().flat_map(|format| {
            let count = if matches!(format, Format::Postcard | Format::Bincode) {
                2
            } else {
                WRAPS.len()
            };
            WRAPS
                .into_iter()
                .take(count)
                .map(move |wrap| Self(format, wrap))
        })
    }

    pub fn write(self, brain: &dyn erased_serde::Serialize) -> Result<Vec<u8>, String> {
        let Self(format, wrap) = self;
        match wrap {
            Wrap::Bare => format.write(brain),
            Wrap::Field => format.write(&Field { brain, gold: GOLD }),
            Wrap::Flatten => format.write(&Flatten { brain, gold: GOLD }),
            Wrap::Tag => format.write(&Tag::Bare(brain)),
            Wrap::FieldInTag => format.write(&Tag::Field { brain }),
            Wrap::Untagged => format.write(&Untagged::Bare(brain)),
        }
    }

    pub fn read<T: DeserializeOwned + 'static>(self, bytes: &[u8]) -> Result<T, String> {
        READ.set(Some(|from| Ok(Box::new(T::deserialize(from)?))));
        Ok(*self.read_erased(bytes)?.0.downcast().unwrap())
    }

    fn read_erased(self, bytes: &[u8]) -> Result<Erased, String> {
        let Self(format, wrap) = self;
        let (brain, gold) = match wrap {
            Wrap::Bare => return format.read(bytes),
            Wrap::Field => format
                .read(bytes)
                .map(|Field { brain, gold }| (brain, gold))?,
            Wrap::Flatten => format
                .read(bytes)
                .map(|Flatten { brain, gold }| (brain, gold))?,
            Wrap::Tag | Wrap::FieldInTag => {
                return format
                    .read(bytes)
                    .map(|(Tag::Bare(brain) | Tag::Field { brain })| brain);
            }
            Wrap::Untagged => return format.read(bytes).map(|Untagged::Bare(brain)| brain),
        };
        assert_eq!(gold, GOLD, "what follows the save, {self:?}");
        Ok(brain)
    }

    /// Writes `old` and reads it as a `New`. Both must work.
    pub fn pass<New: DeserializeOwned + 'static>(self, old: &dyn erased_serde::Serialize) -> New {
        let read = self.write(old).and_then(|bytes| self.read(&bytes));
        read.unwrap_or_else(|error| panic!("{self:?}: {error}"))
    }
}
