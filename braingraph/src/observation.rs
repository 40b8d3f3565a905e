//! Whether a call has an observer, as a type.

use core::fmt::{self, Debug};

use crate::graph::Graph;
use crate::observer::{Event, EventKind, Host, Observer, Scope};
use crate::pace::visit::Visit;

/// The last parameter of a [`Call`](crate::Call): [`Observed`] or [`Unobserved`].
///
/// Use it as a bound, so that one function takes both. No other type can implement it.
///
/// ```
/// use braingraph::coverage::Coverage;
/// use braingraph::prelude::*;
/// use braingraph::{Call, Observation};
/// use std::time::Duration;
///
/// fn play_a_second<B: Think<C>, C>(mut call: Call<'_, B, impl Observation>, context: &mut C) {
///     for _ in 0..50 {
///         call.tick(context, Duration::from_millis(20));
///     }
/// }
///
/// brain! {
///     Counter(count: &mut u32);
///     state Counting { tick { *count += 1; } }
/// }
///
/// let (mut count, mut coverage) = (0, Coverage::new(Counter::GRAPH));
/// play_a_second(Counter::new().with(&()), &mut count);
/// play_a_second(Counter::new().observe(&mut coverage), &mut count);
/// assert_eq!(count, 100);
/// assert!(coverage.is_complete());
/// ```
pub trait Observation: sealed::Sealed {
    /// Whether anyone listens. Generated code tests it before each report, so that even a debug
    /// build without an observer has no trace of one.
    #[doc(hidden)]
    const ON: bool;

    /// Makes an event from the tables of the brain that is running, and sends it.
    #[doc(hidden)]
    fn send<'e>(&mut self, make: impl FnOnce(&'static Graph) -> EventKind<'e>);

    /// The same for an entry, an exit or a transition, which every observer hears of.
    #[doc(hidden)]
    fn send_change<'e>(&mut self, make: impl FnOnce(&'static Graph) -> EventKind<'e>);

    /// The visit that the call is part of, if it is paced, and the brain that is running.
    #[doc(hidden)]
    fn visit(&mut self) -> Option<(&mut Visit, &Scope<'_>)>;

    /// The same observer, by value. A reference into a `Call` would keep all of that in memory.
    #[doc(hidden)]
    fn reborrow(&mut self) -> impl Observation;

    /// The same observer, for the brain that `state` embeds, or the `routine!` of its `call`.
    #[doc(hidden)]
    fn inside(
        &mut self,
        state: usize,
        call: Option<usize>,
        graph: &'static Graph,
    ) -> impl Observation;
}

mod sealed {
    pub trait Sealed {}

    impl Sealed for super::Observed<'_> {}
    impl Sealed for super::Unobserved {}
    #[cfg(feature = "bevy_0_20")]
    impl Sealed for super::TransitionsOnly<'_> {}
}

/// Marks a [`Call`](crate::Call) that has no observer.
#[derive(Debug)]
#[non_exhaustive]
pub struct Unobserved;

impl Observation for Unobserved {
    const ON: bool = false;

    #[inline(always)]
    fn send<'e>(&mut self, _: impl FnOnce(&'static Graph) -> EventKind<'e>) {}

    #[inline(always)]
    fn send_change<'e>(&mut self, _: impl FnOnce(&'static Graph) -> EventKind<'e>) {}

    #[inline(always)]
    fn visit(&mut self) -> Option<(&mut Visit, &Scope<'_>)> {
        None
    }

    #[inline(always)]
    fn reborrow(&mut self) -> impl Observation {
        Self
    }

    #[inline(always)]
    fn inside(&mut self, _: usize, _: Option<usize>, _: &'static Graph) -> impl Observation {
        Self
    }
}

/// Marks a [`Call`](crate::Call) that has an observer.
// The observer is `dyn` so that a brain is compiled once for all observers, and paced calls.
pub struct Observed<'a> {
    scope: Scope<'a>,
    observer: Option<&'a mut dyn Observer>,
    /// Whether there is an observer that wants every event.
    wants_all: bool,
    visit: Option<&'a mut Visit>,
}

impl<'a> Observed<'a> {
    #[inline]
    pub(crate) fn new(graph: &'static Graph, observer: &'a mut dyn Observer) -> Self {
        Self {
            scope: Scope { graph, host: None },
            wants_all: !observer.wants_only_transitions(),
            observer: Some(observer),
            visit: None,
        }
    }

    #[inline]
    pub(crate) fn paced(
        graph: &'static Graph,
        observer: Option<&'a mut dyn Observer>,
        visit: &'a mut Visit,
    ) -> Self {
        Self {
            scope: Scope { graph, host: None },
            wants_all: (observer.as_ref()).is_some_and(|it| !it.wants_only_transitions()),
            observer,
            visit: Some(visit),
        }
    }
}

impl Observation for Observed<'_> {
    const ON: bool = true;

    #[inline]
    fn send<'e>(&mut self, make: impl FnOnce(&'static Graph) -> EventKind<'e>) {
        if self.wants_all {
            self.send_change(make);
        }
    }

    #[inline]
    fn send_change<'e>(&mut self, make: impl FnOnce(&'static Graph) -> EventKind<'e>) {
        if let Some(observer) = &mut self.observer {
            send(*observer, &self.scope, make);
        }
    }

    #[inline]
    fn visit(&mut self) -> Option<(&mut Visit, &Scope<'_>)> {
        Some((self.visit.as_deref_mut()?, &self.scope))
    }

    #[inline]
    fn reborrow(&mut self) -> impl Observation {
        Observed {
            scope: self.scope,
            observer: self.observer.as_deref_mut().map(|it| it as _),
            wants_all: self.wants_all,
            visit: self.visit.as_deref_mut(),
        }
    }

    #[inline]
    fn inside(
        &mut self,
        state: usize,
        call: Option<usize>,
        graph: &'static Graph,
    ) -> impl Observation {
        Observed {
            scope: inner_scope(&self.scope, state, call, graph),
            observer: self.observer.as_deref_mut().map(|it| it as _),
            wants_all: self.wants_all,
            visit: self.visit.as_deref_mut(),
        }
    }
}

/// Marks a call that reports only entries, exits and transitions.
///
/// The brain is compiled once more for it, without the other reports. That pays where every agent
/// has such a listener in every frame.
#[cfg(feature = "bevy_0_20")]
pub(crate) struct TransitionsOnly<'a> {
    pub scope: Scope<'a>,
    pub observer: &'a mut dyn Observer,
}

#[cfg(feature = "bevy_0_20")]
impl Observation for TransitionsOnly<'_> {
    const ON: bool = true;

    #[inline(always)]
    fn send<'e>(&mut self, _: impl FnOnce(&'static Graph) -> EventKind<'e>) {}

    #[inline]
    fn send_change<'e>(&mut self, make: impl FnOnce(&'static Graph) -> EventKind<'e>) {
        send(self.observer, &self.scope, make);
    }

    #[inline(always)]
    fn visit(&mut self) -> Option<(&mut Visit, &Scope<'_>)> {
        None
    }

    #[inline(always)]
    fn reborrow(&mut self) -> impl Observation {
        let (scope, observer) = (self.scope, &mut *self.observer);
        TransitionsOnly { scope, observer }
    }

    #[inline]
    fn inside(
        &mut self,
        state: usize,
        call: Option<usize>,
        graph: &'static Graph,
    ) -> impl Observation {
        TransitionsOnly {
            scope: inner_scope(&self.scope, state, call, graph),
            observer: &mut *self.observer,
        }
    }
}

#[inline]
fn inner_scope<'a>(
    scope: &'a Scope<'a>,
    state: usize,
    call: Option<usize>,
    graph: &'static Graph,
) -> Scope<'a> {
    let host = Some(Host {
        call: call.map(|step| &scope.graph.steps[step]),
        scope,
        state: &scope.graph.states[state],
    });
    Scope { graph, host }
}

/// Out of line, so that a paced call without an observer pays only a test for each event.
#[inline(never)]
fn send<'e>(
    observer: &mut dyn Observer,
    scope: &Scope<'_>,
    make: impl FnOnce(&'static Graph) -> EventKind<'e>,
) {
    let kind = make(scope.graph);
    observer.event(Event { scope, kind });
}

impl Debug for Observed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Observed").finish_non_exhaustive()
    }
}
