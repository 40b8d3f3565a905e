//! The saves of embedded brains, by the names of the states that embed them.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use serde::de::{DeserializeSeed, Error, MapAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::configuration::find;
use super::{GuestVisitor, Saved, refusal};

/// Each embedded brain has a type of its own, so they travel inside a host.
pub struct Guests<B> {
    pub host: B,
    /// The states whose brains count.
    pub states: Vec<usize>,
}

impl<B: Saved> Serialize for Guests<B> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut host = self.host.clone();
        let mut map = serializer.serialize_map(Some(self.states.len()))?;
        for &state in &self.states {
            host.visit_guest(state, Write(&mut map, B::GRAPH.states[state].name))
                .transpose()?;
        }
        map.end()
    }
}

struct Write<'a, M>(&'a mut M, &'static str);

impl<M: SerializeMap> GuestVisitor for Write<'_, M> {
    type Output = Result<(), M::Error>;

    fn visit<G: Saved>(self, guest: &mut G) -> Self::Output {
        self.0
            .serialize_entry(self.1, &super::capture::capture(guest))
    }
}

impl<'de, B: Saved> Deserialize<'de> for Guests<B> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self {
            host: B::default(),
            states: Vec::new(),
        })
    }
}

impl<'de, B: Saved> Visitor<'de> for Guests<B> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the saves of embedded brains, by state")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(name) = map.next_key::<String>()? {
            let state =
                find(B::GRAPH, &name).map_err(|reason| Error::custom(refusal::<B>(&reason)))?;
            map.next_value_seed(Guest(&mut self.host, state.index))?;
            self.states.push(state.index);
        }
        Ok(self)
    }
}

struct Guest<'a, B>(&'a mut B, usize);

impl<'de, B: Saved> DeserializeSeed<'de> for Guest<'_, B> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.0
            .visit_guest(self.1, Read(deserializer, PhantomData))
            .unwrap_or_else(|| {
                let reason = format!(
                    "`{}` was running an embedded brain, and embeds none now",
                    B::GRAPH.states[self.1].name
                );
                Err(Error::custom(refusal::<B>(&reason)))
            })
    }
}

struct Read<'de, D>(D, PhantomData<&'de ()>);

impl<'de, D: Deserializer<'de>> GuestVisitor for Read<'de, D> {
    type Output = Result<(), D::Error>;

    fn visit<G: Saved>(self, guest: &mut G) -> Self::Output {
        super::deserialize(self.0).map(|loaded| *guest = loaded)
    }
}

/// Asks how a guest was left by its loading.
pub struct Inspect;

pub enum Standing {
    Unstarted,
    OwedRepairs,
    Ready,
}

impl GuestVisitor for Inspect {
    type Output = Standing;

    fn visit<G: Saved>(self, guest: &mut G) -> Standing {
        if guest.state().is_none() {
            Standing::Unstarted
        } else if guest.parts().repairs.are_owed() {
            Standing::OwedRepairs
        } else {
            Standing::Ready
        }
    }
}
