//! An agent as operations get it: in brief for a list, or with its whole log.

use core::fmt::Display;
use core::time::Duration;

use super::log::Log;
use crate::graph::Graph;
use crate::std_prelude::*;
use crate::view::place::Place;

pub struct History<'a> {
    pub id: String,
    pub log: &'a Log,
    /// The moment that is asked about, or that of its despawn if that came first.
    pub now: Duration,
}

/// What is costly is a function, so that a list of many pays only for the rows that it gives.
pub struct Listed<'a> {
    pub id: &'a dyn Display,
    pub kind: &'a str,
    pub graph: &'static Graph,
    /// With the roots.
    pub active: Vec<Place>,
    pub tier: Option<u8>,
    pub is_finished: bool,
    pub despawned: Option<Duration>,
    pub name: &'a dyn Fn() -> String,
    /// `None` if it is not watched.
    pub flags: &'a dyn Fn() -> Option<Flags>,
}

#[derive(Clone, Copy)]
pub struct Flags {
    pub is_suspended: bool,
    pub flip_flops: bool,
}

impl Log {
    pub fn flags(&self, now: Duration) -> Flags {
        Flags {
            is_suspended: !self.facts.closed_gates(&self.root).is_empty(),
            flip_flops: self.moments.flips(self.despawned.unwrap_or(now)).is_some(),
        }
    }

    pub fn listed<T>(
        &self,
        id: &dyn Display,
        flags: &dyn Fn() -> Option<Flags>,
        take: impl FnOnce(&Listed<'_>) -> T,
    ) -> T {
        take(&Listed {
            id,
            kind: &self.samples.identity.kind,
            graph: self.root.graph,
            active: self.facts.stays.keys().cloned().collect(),
            tier: self.samples.status.tier,
            is_finished: self.samples.status.is_finished,
            despawned: self.despawned,
            name: &|| self.samples.identity.name.clone(),
            flags,
        })
    }
}
