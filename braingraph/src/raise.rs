//! Signals that a brain raises to itself.

use smallvec::SmallVec;

/// How many signals one call may raise. The limit ends a brain that answers itself for ever.
pub const MAX_RAISED: usize = 64;

/// How many signals can wait without allocating.
const INLINE: usize = 8;

/// The `out` of `signals out: Type;`: a queue that lasts for one call.
///
/// ```
/// use braingraph::prelude::*;
///
/// #[derive(Debug, Clone)]
/// struct Alarm;
///
/// brain! {
///     Guard(c: &mut ());
///     signals out: Alarm;
///     initial Shout;
///     state Shout {
///         enter { out.raise(Alarm); }
///         on Alarm => Flee;
///     }
///     final state Flee;
/// }
///
/// assert!(Guard::new().start(&mut ()).finished);
/// ```
#[derive(Debug)]
pub struct Out<S> {
    // Made at the first `raise`: setting up and dropping an empty one costs more than a tick.
    waiting: Option<SmallVec<[S; INLINE]>>,
    raised: usize,
}

impl<S> Out<S> {
    /// Queues `signal`, to be handled after the step or the signal that is under way.
    pub fn raise(&mut self, signal: S) {
        self.raised = self.raised.saturating_add(1);
        if self.raised <= MAX_RAISED {
            self.waiting.get_or_insert_default().push(signal);
        }
    }
}

/// Where raised signals wait, if the brain can raise any.
pub trait Queue<S> {
    /// Whether anything can ever be queued.
    const EXISTS: bool;

    /// An empty queue.
    const EMPTY: Self;

    /// Whether anything has been raised in this call.
    fn was_used(&self) -> bool;

    /// Whether a signal waits.
    fn is_waiting(&self) -> bool;

    /// The signal that has waited longest.
    fn pop(&mut self) -> Option<S>;

    /// Whether signals were dropped.
    fn overran(&self) -> bool;
}

impl<S> Queue<S> for Out<S> {
    const EXISTS: bool = true;

    const EMPTY: Self = Self {
        waiting: None,
        raised: 0,
    };

    #[inline(always)]
    fn was_used(&self) -> bool {
        self.raised > 0
    }

    #[inline(always)]
    fn is_waiting(&self) -> bool {
        matches!(&self.waiting, Some(waiting) if !waiting.is_empty())
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<S> {
        // Shifting down frees the place, so only the signals waiting at once count against INLINE.
        match &mut self.waiting {
            Some(waiting) if !waiting.is_empty() => Some(waiting.remove(0)),
            _ => None,
        }
    }

    #[inline(always)]
    fn overran(&self) -> bool {
        self.raised > MAX_RAISED
    }
}

/// The queue of a brain that raises nothing.
#[derive(Debug)]
pub struct NoQueue;

impl<S> Queue<S> for NoQueue {
    const EXISTS: bool = false;

    const EMPTY: Self = Self;

    #[inline(always)]
    fn was_used(&self) -> bool {
        false
    }

    #[inline(always)]
    fn is_waiting(&self) -> bool {
        false
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<S> {
        None
    }

    #[inline(always)]
    fn overran(&self) -> bool {
        false
    }
}
