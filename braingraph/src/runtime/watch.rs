//! Reporting to an observer, at no cost when there is none.

use core::fmt::{self, Debug};
use core::time::Duration;

use super::{Clock, Pick};
use crate::Brain;
use crate::brain::outermost_to_enter;
use crate::graph::{Graph, StateKind};
use crate::observer::{Cause, CommandAction, Event, EventKind, Host, Observer, PassReason, Scope};

/// An observer or its absence, as a type. Generated code reports by table index.
pub trait Watch {
    /// Whether anyone listens. Callers test it themselves, so that even a debug build without an
    /// observer has no trace of a report.
    const ON: bool;

    /// Makes an event from the tables of the brain that is running, and sends it.
    fn send<'e>(&mut self, make: impl FnOnce(&'static Graph) -> EventKind<'e>);

    /// The same observer, by value. A reference into a `Call` would keep all of that in memory.
    fn reborrow(&mut self) -> impl Watch;

    /// The same observer, for the brain that `state` embeds.
    fn inside(&mut self, state: usize, graph: &'static Graph) -> impl Watch;

    /// Sends an event.
    fn emit(&mut self, kind: EventKind<'_>) {
        self.send(|_| kind);
    }

    /// A rule's transition begins.
    fn rule(&mut self, brain: &impl Brain, rule: usize) {
        self.send(|graph| {
            let rule = &graph.rules[rule];
            let target = rule.target.map_or(rule.state, |target| target.state);
            transition(brain, Cause::Rule(rule), target)
        });
    }

    /// A `goto`'s transition begins.
    fn goto(&mut self, brain: &impl Brain, step: usize, target: usize) {
        self.send(|graph| transition(brain, Cause::Goto(&graph.steps[step]), target));
    }

    /// A forced transition begins.
    fn forced(&mut self, brain: &impl Brain, target: usize) {
        self.emit(transition(brain, Cause::Forced, target));
    }

    /// See [`EventKind::Entered`].
    fn entered(&mut self, state: usize) {
        self.send(|graph| EventKind::Entered(&graph.states[state]));
    }

    /// See [`EventKind::Exited`].
    fn exited(&mut self, state: usize) {
        self.send(|graph| EventKind::Exited(&graph.states[state]));
    }

    /// See [`EventKind::Done`].
    fn done(&mut self, state: usize, failed: bool) {
        self.send(|graph| EventKind::Done {
            state: &graph.states[state],
            failed,
        });
    }

    /// See [`EventKind::Reaction`].
    fn reaction(&mut self, rule: usize) {
        self.send(|graph| EventKind::Reaction(&graph.rules[rule]));
    }

    /// See [`EventKind::Held`].
    fn held(&mut self, rule: usize) {
        self.send(|graph| EventKind::Held(&graph.rules[rule]));
    }

    /// See [`EventKind::PassedOver`].
    fn passed_over(&mut self, rule: usize, reason: PassReason) {
        self.send(|graph| EventKind::PassedOver {
            rule: &graph.rules[rule],
            reason,
        });
    }

    /// See [`EventKind::Timer`].
    fn timer(&mut self, rule: usize, clock: Clock, nanos: u64) {
        self.send(|graph| EventKind::Timer {
            rule: &graph.rules[rule],
            left: Duration::from_nanos(nanos.saturating_sub(clock.0)),
        });
    }

    /// `value` is the operand's own unless `negated`. See [`EventKind::Operand`].
    fn operand(&mut self, condition: usize, index: usize, negated: bool, value: bool) {
        self.send(|graph| EventKind::Operand {
            condition: &graph.conditions[condition],
            index,
            value: value != negated,
        });
    }

    /// A condition that is one operand, with no `!` outside it.
    fn lone_operand(&mut self, condition: usize, negated: bool, value: bool) {
        self.operand(condition, 0, negated, value);
        self.condition(condition, value);
    }

    /// See [`EventKind::Condition`].
    fn condition(&mut self, condition: usize, value: bool) {
        self.send(|graph| EventKind::Condition {
            condition: &graph.conditions[condition],
            value,
        });
    }

    /// See [`EventKind::Step`].
    fn step(&mut self, step: usize) {
        self.send(|graph| EventKind::Step(&graph.steps[step]));
    }

    /// See [`EventKind::Command`].
    fn command(&mut self, state: usize, command: &impl Debug, action: CommandAction) {
        self.send(|graph| EventKind::Command {
            state: &graph.states[state],
            command,
            action,
        });
    }

    /// See [`EventKind::Choice`].
    fn choice(&mut self, step: usize, weights: &[Option<f64>], pick: Pick) {
        self.send(|graph| EventKind::Choice {
            step: &graph.steps[step],
            weights,
            passed_over: pick.passed_over,
            picked: pick.arm,
        });
    }
}

fn transition<B: Brain>(brain: &B, cause: Cause, target: usize) -> EventKind<'static> {
    let graph = B::GRAPH;
    let top = outermost_to_enter(brain, target);
    let region = match graph.parent(top) {
        Some(parent) if !matches!(parent.kind, StateKind::Parallel) => parent.region,
        _ => top.region,
    };
    EventKind::Transition {
        from: &graph.states[brain.innermost(region)],
        to: &graph.states[target],
        cause,
    }
}

/// Marks a [`Call`](crate::Call) that has no observer.
#[derive(Debug)]
#[non_exhaustive]
pub struct Unobserved;

impl Watch for Unobserved {
    const ON: bool = false;

    #[inline(always)]
    fn send<'e>(&mut self, _: impl FnOnce(&'static Graph) -> EventKind<'e>) {}

    #[inline(always)]
    fn reborrow(&mut self) -> impl Watch {
        Self
    }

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

    fn reborrow(&mut self) -> impl Watch {
        Observed {
            scope: self.scope,
            observer: self.observer,
        }
    }

    fn inside(&mut self, state: usize, graph: &'static Graph) -> impl Watch {
        let host = Some(Host {
            scope: &self.scope,
            state: &self.scope.graph.states[state],
        });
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
