//! Version 1 of the format. `docs/recordings.md` describes it.
//!
//! Everything is in `postcard`'s encoding, which goes by position. So no field or variant here, in
//! `event`, in `sample` or in `tables` may move, and any change needs a new version.

use core::time::Duration;

use postcard::ser_flavors::Flavor;
use serde::{Deserialize, Serialize, Serializer};

use crate::std_prelude::*;

pub const MAGIC: [u8; 8] = *b"BrainRec";
pub const VERSION: u16 = 1;
/// The most bytes in a [`Part`] or a scene.
pub const LARGEST_PART: usize = 8 << 20;

/// What a frame's block is made of. Agents and brains go by numbers, from zero.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub enum Entry<'a> {
    /// The first of each block.
    Frame {
        number: u64,
        nanos: u64,
    },
    /// A [`Tables`](super::tables::Tables). It comes after those that it embeds or calls.
    Brain {
        number: usize,
        #[serde(serialize_with = "bytes")]
        tables: &'a [u8],
    },
    Kind {
        kind: &'a str,
        brain: usize,
        /// The text of each.
        #[serde(serialize_with = "bytes")]
        params: &'a [u8],
    },
    Board {
        name: &'a str,
        /// Each a [`Field`](super::tables::Field).
        #[serde(serialize_with = "bytes")]
        fields: &'a [u8],
        /// The text of each.
        #[serde(serialize_with = "bytes")]
        values: &'a [u8],
    },
    /// A [`Picture`](super::picture::Picture).
    Scene(#[serde(serialize_with = "bytes")] &'a [u8]),
    /// An agent is seen for the first time.
    Appeared {
        agent: u64,
        id: &'a str,
        brain: usize,
    },
    Part {
        agent: u64,
        part: Part,
        #[serde(serialize_with = "bytes")]
        items: &'a [u8],
    },
    /// The agents whose [`Part::Calls`] are the same as the time before. It comes before their parts.
    /// Each is an `i64`: its number, less that of the one before it.
    SameCalls(#[serde(serialize_with = "bytes")] &'a [u8]),
    Despawned(u64),
}

/// A part of what is known of an agent. It is a row of items, and is written only when it changes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Part {
    /// The [`Event`](super::event::Event)s of all its calls in the frame.
    Calls,
    /// One [`Identity`](super::sample::Identity).
    Identity,
    /// One [`Status`](super::sample::Status).
    Status,
    /// The [`Address`](super::brains::Address) of each active state, with the roots.
    States,
    /// Each running [`Branch`](super::sample::Branch).
    Branches,
    /// Each [`Cooldown`](super::sample::Cooldown) that is not over.
    Cooldowns,
    /// Each live [`Variable`](super::sample::Variable).
    Variables,
    /// The text of each field.
    Blackboard,
    /// The text of each, if it has params of its own.
    OwnParams,
    /// Each name and value that the game adds.
    Details,
}

impl Part {
    pub const ALL: [Self; 10] = [
        Self::Calls,
        Self::Identity,
        Self::Status,
        Self::States,
        Self::Branches,
        Self::Cooldowns,
        Self::Variables,
        Self::Blackboard,
        Self::OwnParams,
        Self::Details,
    ];
}

/// By default a slice is written a byte at a time.
fn bytes<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytes)
}

/// Adds an item to a row.
#[inline]
pub fn put(row: &mut Vec<u8>, item: &(impl Serialize + ?Sized)) {
    postcard::serialize_with_flavor(item, Row(row)).expect("the format's types always serialize");
}

/// Appends in place, where `postcard`'s own flavors move the `Vec` in and out for each item.
struct Row<'a>(&'a mut Vec<u8>);

impl Flavor for Row<'_> {
    type Output = ();

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0.push(byte);
        Ok(())
    }

    #[inline]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        match *bytes {
            // Most numbers take one byte, which is not worth a call of `memcpy`.
            [byte] => self.0.push(byte),
            _ => self.0.extend_from_slice(bytes),
        }
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}

pub fn nanos(time: Duration) -> u64 {
    time.as_nanos().try_into().unwrap_or(u64::MAX)
}
