//! A [`Value`] as a field of a save, in the form that suits the serde format.

use alloc::string::{String, ToString};
use core::fmt;

use serde::de::{DeserializeOwned, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

use super::value::binary::{self, Node};
use super::value::plain::Plain;
use super::value::{Value, text};

/// Which form the tree had.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Text,
    Binary,
}

/// Picks the form by the field's serializer: under `flatten` and `tag`, the struct's claims to be text.
pub struct InForm<'a>(pub &'a Value);

impl Serialize for InForm<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            text::encode(self.0)
                .map_err(ser::Error::custom)?
                .serialize(serializer)
        } else {
            binary::encode(self.0)
                .map_err(ser::Error::custom)?
                .serialize(serializer)
        }
    }
}

/// A tree that the format has read past. What is wrong inside it is told only by [`Self::read`].
#[derive(Clone)]
pub struct Tree {
    value: Result<Value, String>,
    pub form: Form,
}

impl Tree {
    fn binary(value: Value) -> Self {
        Self {
            value: Ok(value),
            form: Form::Binary,
        }
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T, String> {
        self.value
            .as_ref()?
            .read()
            .map_err(|error| error.to_string())
    }
}

impl<'de> Deserialize<'de> for Tree {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(EitherForm)
        } else {
            Node::TOP.deserialize(deserializer).map(Self::binary)
        }
    }
}

/// Serde's buffer for `flatten`, `tag` and `untagged` claims to be text, whatever filled it.
struct EitherForm;

impl<'de> Visitor<'de> for EitherForm {
    type Value = Tree;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a saved brain")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, node: A) -> Result<Tree, A::Error> {
        Node::TOP.visit_seq(node).map(Tree::binary)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Tree, A::Error> {
        let value = text::decode(Plain::TOP.visit_map(map)?);
        Ok(Tree {
            value: value.map_err(|error| error.to_string()),
            form: Form::Text,
        })
    }
}
