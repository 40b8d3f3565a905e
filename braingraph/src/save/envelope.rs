//! What a serde format sees of a save: `{ version: 2, saved_brain: <tree> }`, or the fields of format 1.

use alloc::format;
use alloc::string::String;
use core::fmt;
use core::marker::PhantomData;

use serde::de::{self, Error as _, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serializer};

use super::format::Save;
use super::tree::{Form, InForm, Tree};
use super::v1;
use super::value::Value;
use super::value::binary::cut_short;

pub const VERSION: u32 = 2;

/// The keys of both formats. `flatten` hands over only these, and bincode reads no more than so many.
const FIELDS: &[&str] = &[
    "version",
    "saved_brain",
    "root",
    "states",
    "history",
    "picks",
    "cancel",
    "embedded",
    "blackboard",
];

/// A save, or why it is none. The format has read past it either way.
pub type Opened = Result<(Save, Form), String>;

pub fn write<S: Serializer>(tree: &Value, serializer: S) -> Result<S::Ok, S::Error> {
    let mut save = serializer.serialize_struct("Save", 2)?;
    save.serialize_field("version", &VERSION)?;
    save.serialize_field("saved_brain", &InForm(tree))?;
    save.end()
}

pub fn read<'de, T: v1::Types, D: Deserializer<'de>>(deserializer: D) -> Result<Opened, D::Error> {
    deserializer.deserialize_struct("Save", FIELDS, Envelope::<T>(PhantomData))
}

struct Envelope<T>(PhantomData<T>);

impl<'de, T: v1::Types> Visitor<'de> for Envelope<T> {
    type Value = Opened;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a saved brain")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Opened, A::Error> {
        let Version(version) = fields.next_element()?.ok_or_else(cut_short)?;
        if version == 1 {
            return Ok(v1::Fields::<T>::from_seq(fields)?.convert());
        }
        let tree = fields.next_element::<Tree>();
        if version != VERSION {
            let refusal = unknown_version(version);
            return tree
                .map_err(|_| A::Error::custom(&refusal))
                .map(|_| Err(refusal));
        }
        Ok(open(&tree?.ok_or_else(cut_short)?))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Opened, A::Error> {
        let (mut version, mut tree, mut old) = (None, None::<Tree>, v1::Fields::<T>::default());
        let mut unknown = None;
        while let Some(Key(key)) = map.next_key()? {
            match key.as_str() {
                "version" if version.is_none() => version = Some(map.next_value::<Version>()?.0),
                "saved_brain" if tree.is_none() => tree = Some(map.next_value()?),
                _ if version.is_none_or(|version| version == 1) && old.read(&key, &mut map)? => {}
                _ => {
                    map.next_value::<IgnoredAny>()?;
                    unknown.get_or_insert(key);
                }
            }
        }
        // Data with no version is no save at all, and `untagged` must be free to try another variant.
        let version = version.ok_or_else(|| A::Error::missing_field("version"))?;
        Ok(match (version, unknown, tree) {
            (0 | 3.., ..) => Err(unknown_version(version)),
            (_, Some(key), _) => Err(format!(
                "its field `{}` is unknown, or is there twice",
                key.escape_debug()
            )),
            (1, None, None) => old.convert(),
            (VERSION, None, Some(tree)) if old.is_empty() => open(&tree),
            _ => Err(format!(
                "its fields are not those of format version {version}"
            )),
        })
    }
}

fn open(tree: &Tree) -> Opened {
    Ok((tree.read()?, tree.form))
}

pub fn unknown_version(version: u32) -> String {
    format!("it is of format version {version}, and this build reads versions 1 to {VERSION}")
}

/// A field's name. RON gives one only to `deserialize_identifier`.
pub struct Key(pub String);

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_identifier(Self(String::new()))
    }
}

impl Visitor<'_> for Key {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a field")
    }

    fn visit_str<E>(self, name: &str) -> Result<Self, E> {
        Ok(Self(name.into()))
    }

    fn visit_bytes<E>(self, name: &[u8]) -> Result<Self, E> {
        Ok(Self(String::from_utf8_lossy(name).into()))
    }
}

struct Version(u32);

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return u32::deserialize(deserializer).map(Self);
        }
        // Format 1 had a newtype here, which RON wrote as `(1)` or `Version(1)`.
        let mut value = &Value::deserialize(deserializer)?;
        loop {
            value = match value {
                Value::Seq(items) if items.len() == 1 => &items[0],
                Value::Map(entries) if entries.len() == 1 => &entries[0].1,
                _ => break,
            };
        }
        let version = value.read().map(Self);
        version.map_err(|error| de::Error::custom(error.inside("version")))
    }
}
