//! Reading the rows of items that a record is made of. `None` means that the record is damaged.

use serde::Deserialize;

use crate::graph::Graph;
use crate::recording::brains::Address;
use crate::view::place::Place;

/// The items of a row, up to and with the first that is damaged.
pub fn items<'a, T: Deserialize<'a>>(row: &'a [u8]) -> impl Iterator<Item = Option<T>> + Clone {
    let mut rest = row;
    core::iter::from_fn(move || {
        let row = Some(core::mem::take(&mut rest)).filter(|it| !it.is_empty())?;
        Some(postcard::take_from_bytes(row).ok().map(|(item, after)| {
            rest = after;
            item
        }))
    })
}

pub fn only<'a, T: Deserialize<'a>>(row: &'a [u8]) -> Option<T> {
    postcard::from_bytes(row).ok()
}

/// What the numbers in one agent's record stand for.
#[derive(Clone, Copy)]
pub struct Numbers<'a> {
    pub brains: &'a [&'static Graph],
    /// The agent's own brain.
    pub graph: &'static Graph,
}

impl Numbers<'_> {
    pub fn place(self, address: &Address) -> Option<Place> {
        let place = Place::find(self.graph, &address.hosts, address.state)?;
        match address.routine {
            Some(number) => Some(place.reading(self.brains.get(number)?)),
            None => Some(place),
        }
    }
}
