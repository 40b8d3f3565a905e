//! Reporting to an observer, at no cost when there is none.

use core::fmt::{self, Debug};
use core::time::Duration;

use super::{Clock, Pick};
use crate::graph::Graph;
use crate::observer::{CommandAction, Event, EventKind, Observer, PassReason, Scope};

/// An observer or its absence, as a type. Generated code reports by table index.
pub trait Watch {
    /// Whether anyone listens. Every report is behind this constant.
    const ON: bool;

    /// Makes an event from the tables of the brain that is running, and sends it.
    fn send<'e>(&mut self, make: impl FnOnce(&'static Graph) -> EventKind<'e>);

    /// The same observer, for the brain that `state` embeds.
    fn inside(&mut self, state: usize, graph: &'static Graph) -> impl Watch;

    /// Sends an event.
    #[inline(always)]
    fn emit(&mut self, kind: EventKind<'_>) {
        self.send(|_| kind);
    }

    /// See [`EventKind::Entered`].
    #[inline(always)]
    fn entered(&mut self, state: usize) {
        if Self::ON {
            self.send(|graph| EventKind::Entered(&graph.states[state]));
        }
    }

    /// See [`EventKind::Exited`].
    #[inline(always)]
    fn exited(&mut self, state: usize) {
        if Self::ON {
            self.send(|graph| EventKind::Exited(&graph.states[state]));
        }
    }

    /// See [`EventKind::Done`].
    #[inline(always)]
    fn done(&mut self, state: usize, failed: bool) {
        if Self::ON {
            self.send(|graph| EventKind::Done {
                state: &graph.states[state],
                failed,
            });
        }
    }

    /// See [`EventKind::Reaction`].
    #[inline(always)]
    fn reaction(&mut self, rule: usize) {
        if Self::ON {
            self.send(|graph| EventKind::Reaction(&graph.rules[rule]));
        }
    }

    /// See [`EventKind::Held`].
    #[inline(always)]
    fn held(&mut self, rule: usize) {
        if Self::ON {
            self.send(|graph| EventKind::Held(&graph.rules[rule]));
        }
    }

    /// See [`EventKind::PassedOver`].
    #[inline(always)]
    fn passed_over(&mut self, rule: usize, reason: PassReason) {
        if Self::ON {
            self.send(|graph| EventKind::PassedOver {
                rule: &graph.rules[rule],
                reason,
            });
        }
    }

    /// Whether `clock` has reached `nanos`. See [`EventKind::Timer`].
    #[inline(always)]
    fn timer(&mut self, rule: usize, clock: Clock, nanos: u64) -> bool {
        if Self::ON {
            self.send(|graph| EventKind::Timer {
                rule: &graph.rules[rule],
                left: Duration::from_nanos(nanos.saturating_sub(clock.nanos())),
            });
        }
        clock.nanos() >= nanos
    }

    /// Passes on `value`, which is the operand's own unless `negated`. See [`EventKind::Operand`].
    #[inline(always)]
    fn operand(&mut self, condition: usize, index: usize, negated: bool, value: bool) -> bool {
        if Self::ON {
            self.send(|graph| EventKind::Operand {
                condition: &graph.conditions[condition],
                index,
                value: value != negated,
            });
        }
        value
    }

    /// Passes on `value`. See [`EventKind::Condition`].
    #[inline(always)]
    fn condition(&mut self, condition: usize, value: bool) -> bool {
        if Self::ON {
            self.send(|graph| EventKind::Condition {
                condition: &graph.conditions[condition],
                value,
            });
        }
        value
    }

    /// See [`EventKind::Step`].
    #[inline(always)]
    fn step(&mut self, step: usize) {
        if Self::ON {
            self.send(|graph| EventKind::Step(&graph.steps[step]));
        }
    }

    /// See [`EventKind::Command`].
    #[inline(always)]
    fn command(&mut self, state: usize, command: &impl Debug, action: CommandAction) {
        if Self::ON {
            self.send(|graph| EventKind::Command {
                state: &graph.states[state],
                command,
                action,
            });
        }
    }

    /// See [`EventKind::Choice`].
    #[inline(always)]
    fn choice(&mut self, step: usize, weights: &[Option<f64>], pick: Pick) {
        if Self::ON {
            self.send(|graph| EventKind::Choice {
                step: &graph.steps[step],
                weights,
                passed_over: pick.passed_over,
                picked: pick.arm,
            });
        }
    }
}

/// Marks a [`Call`](crate::Call) that has no observer.
#[derive(Debug)]
pub struct Unobserved;

impl Watch for Unobserved {
    const ON: bool = false;

    #[inline(always)]
    fn send<'e>(&mut self, _: impl FnOnce(&'static Graph) -> EventKind<'e>) {}

    #[inline(always)]
    fn inside(&mut self, _: usize, _: &'static Graph) -> impl Watch {
        Self
    }
}

/// Marks a [`Call`](crate::Call) that has an observer.
// The observer is `dyn` so that a brain is compiled once for all observers.
pub struct Observed<'a> {
    scope: Scope<'a>,
    observer: &'a mut dyn Observer,
}

impl<'a> Observed<'a> {
    pub(crate) fn new(graph: &'static Graph, observer: &'a mut dyn Observer) -> Self {
        let scope = Scope { graph, host: None };
        Self { scope, observer }
    }
}

impl Watch for Observed<'_> {
    const ON: bool = true;

    fn send<'e>(&mut self, make: impl FnOnce(&'static Graph) -> EventKind<'e>) {
        self.observer.event(Event {
            scope: &self.scope,
            kind: make(self.scope.graph),
        });
    }

    fn inside(&mut self, state: usize, graph: &'static Graph) -> impl Watch {
        let host = Some((&self.scope, &self.scope.graph.states[state]));
        Observed {
            scope: Scope { graph, host },
            observer: self.observer,
        }
    }
}

impl Debug for Observed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Observed").finish_non_exhaustive()
    }
}
