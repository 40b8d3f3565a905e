//! How an [`AgentId`] is stored.

use core::fmt;

use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::crowd::AgentId;

impl Serialize for AgentId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            serializer.serialize_u64(self.to_bits())
        }
    }
}

impl<'de> Deserialize<'de> for AgentId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // Serde's buffer for `flatten`, `tag` and `untagged` claims to be text, whatever filled it.
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(EitherForm)
        } else {
            deserializer.deserialize_u64(EitherForm)
        }
    }
}

struct EitherForm;

impl Visitor<'_> for EitherForm {
    type Value = AgentId;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an agent's handle, such as \"12v3\"")
    }

    fn visit_u64<E: Error>(self, bits: u64) -> Result<AgentId, E> {
        AgentId::from_bits(bits).ok_or_else(|| E::invalid_value(Unexpected::Unsigned(bits), &self))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<AgentId, E> {
        let agent = text.split_once('v').and_then(|(slot, generation)| {
            Some(AgentId {
                slot: slot.parse().ok()?,
                generation: generation.parse().ok()?,
            })
        });
        agent.ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
    }
}
