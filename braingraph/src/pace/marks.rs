//! The states that are owed less time than their brain is.

use smallvec::SmallVec;

use crate::graph::{Graph, State};
use crate::observer::Scope;

/// Says that a state, and all inside it, gets no time from before some point.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Mark {
    pub key: Key,
    pub reason: Reason,
    /// Nanoseconds after the time that the brain has reached.
    pub from: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Reason {
    /// It was entered then. As in a lone brain, its clocks also skip the frame that follows.
    Entered(FirstTurn),
    /// A timer entered it then, within the time that was owed.
    EnteredByTimer(FirstTurn),
    /// Its gate was closed at the last tick, so it is owed only the frame of the next.
    Suspended,
    /// It goes on from then: a state that was suspended, or the span of a `for`.
    Resumed,
}

/// When a state first acts. A `tick` block runs before a sequence begins, and is never given a `dt`
/// of nothing. So it then gets a whole frame, ahead of time if the piece is shorter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum FirstTurn {
    Ahead,
    Now,
    Past,
    /// No sequence began with it, so the block can wait for its time.
    Plain,
}

pub(crate) type Marks = SmallVec<[Mark; 3]>;

/// A hash of a state's name and of its hosts' names. So a mark in a save outlives a patch.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Key(pub u32);

impl Key {
    /// The root of the brain that was called.
    pub const ROOT: Self = Self(0x811c_9dc5);

    pub fn of(scope: &Scope<'_>, state: &State) -> Self {
        let root = (scope.host).map_or(Self::ROOT, |host| Self::of(host.scope, host.state).and(""));
        match state.index {
            Graph::ROOT => root,
            _ => root.and(state.name),
        }
    }

    /// The key of something inside this. Saves hold keys, so the hash (FNV-1a) must never change.
    pub fn and(self, name: &str) -> Self {
        let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        Self(name.bytes().fold(mix(self.0, b'/'), mix))
    }
}

/// From when a state's `tick` block and its clocks get time.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Start {
    pub tick: u64,
    pub clocks: u64,
    /// The reason of the innermost mark for an entry.
    pub entry: Option<Reason>,
}

impl Start {
    #[inline]
    pub fn turn(self) -> Option<FirstTurn> {
        match self.entry? {
            Reason::Entered(turn) | Reason::EnteredByTimer(turn) => Some(turn),
            Reason::Suspended | Reason::Resumed => None,
        }
    }

    /// The latest that the marks of `state`, and of the states around it, allow.
    pub fn of(marks: &[Mark], scope: &Scope<'_>, state: &'static State, frame: u64) -> Self {
        let (mut start, mut entry) = (Self::default(), 0);
        each_key(scope, state, &mut |key| {
            for mark in marks.iter().filter(|mark| mark.key == key) {
                start.tick = start.tick.max(mark.from);
                start.clocks = start.clocks.max(match mark.reason {
                    Reason::Entered(_) => mark.from.saturating_add(frame),
                    Reason::EnteredByTimer(_) => 0,
                    Reason::Suspended | Reason::Resumed => mark.from,
                });
                if let Reason::Entered(_) | Reason::EnteredByTimer(_) = mark.reason {
                    start.entry = start.entry.or(Some(mark.reason));
                    entry = entry.max(mark.from);
                }
            }
        });
        if start.turn() == Some(FirstTurn::Past) {
            start.tick = start.tick.max(entry.saturating_add(frame));
        }
        start
    }
}

/// Gives the key of `state`, and then those of the states and hosts around it.
fn each_key(scope: &Scope<'_>, state: &'static State, take: &mut impl FnMut(Key)) {
    for state in core::iter::once(state).chain(scope.graph.ancestors(state)) {
        take(Key::of(scope, state));
    }
    if let Some(host) = scope.host {
        each_key(host.scope, host.state, take);
    }
}
