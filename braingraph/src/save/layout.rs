//! The arrays of an instance that is saved.

use super::{Repairs, Saved};
use crate::runtime::Clock;

/// An instance's arrays. One that it lacks is empty.
#[expect(missing_docs, reason = "each is the field of that name")]
pub struct Slots<'a, B: Saved> {
    pub clocks: &'a [Clock],
    pub flags: &'a [bool],
    pub commands: &'a [Option<B::Command>],
    pub counters: &'a [u32],
    pub picks: &'a [u8],
    pub histories: &'a [Option<B::State>],
    pub repairs: &'a Repairs<B::Command>,
}

/// The same, to change.
#[expect(missing_docs, reason = "each is the field of that name")]
pub struct SlotsMut<'a, B: Saved> {
    pub clocks: &'a mut [Clock],
    pub flags: &'a mut [bool],
    pub commands: &'a mut [Option<B::Command>],
    pub counters: &'a mut [u32],
    pub picks: &'a mut [u8],
    pub histories: &'a mut [Option<B::State>],
    pub repairs: &'a mut Repairs<B::Command>,
}
