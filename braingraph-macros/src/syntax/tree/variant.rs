//! A variant, as it was written.

use super::body::State;
use super::head::{Declarations, Header};
use super::step::Routine;

#[derive(Clone)]
pub struct Variant {
    /// Its name, its visibility and its own attributes.
    pub header: Header,
    /// Its notes, and the states and rules that it adds to the root.
    pub root: State,
    /// The fields that it adds. A record with no name of its own bears its keyword.
    pub declarations: Declarations,
    /// The routines that it adds.
    pub routines: Vec<Routine>,
    pub changes: Vec<Change>,
}

#[derive(Clone)]
pub enum Change {
    Replace(Box<State>),
    Extend(Box<State>),
    ReplaceRoutine(Box<Routine>),
}
