//! What a brain does, as plain data with no tokens in it.
//!
//! [`lower`] says what the language means, [`passes`] make the result smaller and faster, and
//! `emit` writes it out. A [`Program`] prints as text: see the snapshots of this crate's tests.

/// Declares the index types of a program's tables.
macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $name(pub usize);

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}

mod code;
mod data;
pub mod lower;
pub mod passes;
#[cfg(test)]
mod print;

pub use code::{
    Block, BlockId, Builtin, Constant, Event, Expr, Function, FunctionId, Heat, Inlining, Local,
    Op, Origin, Pace, Request, Steps, Type,
};
pub use data::{
    Access, Fragment, FragmentId, Guest, GuestId, Lifetime, LifetimeId, Piece, Place, PlaceId,
    Point, Referrer, Role, Site, SiteId, Slot, SlotId, Storage, Tag, Thread, ThreadId,
};

/// One brain.
#[derive(Default)]
pub struct Program {
    /// Each piece of the user's Rust.
    pub fragments: Vec<Fragment>,
    /// The model's steps, and then those of routines once more for each call.
    pub sites: Vec<Site>,
    /// One for each state, and then the branches.
    pub threads: Vec<Thread>,
    /// The embedded brains, and the `routine!`s that are called.
    pub guests: Vec<Guest>,
    /// Everything that a tag can say, in the order of the threads.
    pub places: Vec<Place>,
    /// Whether the tag is an enum, on which a `match` needs no test of its range, or an integer.
    pub has_named_places: bool,
    pub regions: usize,
    /// Whether step 3 can move a thread on and yet let the tick go on.
    pub moves_threads_in_search: bool,
    /// What the instance, or one call, remembers beside its places.
    pub slots: Vec<Slot>,
    /// How long slots last. The first is the brain's own, and holds the rest.
    pub lifetimes: Vec<Lifetime>,
    /// How many states a route names: one, or with deep history one for each region.
    pub route_length: usize,
    pub functions: Vec<Function>,
    /// A block with errors has none.
    pub interface: Option<Interface>,
}

/// What the runtime calls: the methods of `runtime::Machine`, and a few of `Brain`.
pub struct Interface {
    pub mend: Expr,
    pub has_started: Expr,
    pub gate: Expr,
    pub enter: Expr,
    pub leave: Expr,
    pub sweep: Expr,
    pub hear: Expr,
    pub settle: Expr,
    pub finish: Expr,
    pub force: Expr,
    /// A turn of a `routine!`.
    pub turn: Expr,
    /// Lets time pass in the cooldowns.
    pub cool: Expr,
    pub is_finished: Expr,
    pub is_committed: Expr,
    pub may_be_idle: Expr,
}

impl Interface {
    pub fn parts_mut(&mut self) -> [&mut Expr; 15] {
        [
            &mut self.mend,
            &mut self.has_started,
            &mut self.gate,
            &mut self.enter,
            &mut self.leave,
            &mut self.sweep,
            &mut self.hear,
            &mut self.settle,
            &mut self.finish,
            &mut self.force,
            &mut self.turn,
            &mut self.cool,
            &mut self.is_finished,
            &mut self.is_committed,
            &mut self.may_be_idle,
        ]
    }
}

impl Program {
    /// The length of one of the arrays that slots share.
    pub fn length(&self, storage: Storage) -> usize {
        let slots = self.slots.iter();
        let slots = slots.filter(|slot| slot.role.storage() == storage);
        slots.map(|slot| slot.index + 1).max().unwrap_or(0)
    }

    /// The place of a loaded save that is owed repairs. Only a saved brain has one.
    pub fn owed_place(&self) -> Option<PlaceId> {
        let last = self.places.len() - 1;
        (self.places[last].point == Point::Owed).then_some(PlaceId(last))
    }
}
