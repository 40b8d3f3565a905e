//! Telling an observer what happens. Generated code names things by their index in the tables.

use core::fmt::Debug;
use core::time::Duration;

pub use super::pacing::{
    clock_time, cooldown_begins, cooling, span_time, suspended, tick_time, wait_begins, waiting,
};
use super::{Clock, Pick};
use crate::brain::outermost_to_enter;
use crate::graph::StateKind;
use crate::observer::{Cause, CommandAction, EventKind, PassReason};
use crate::{Brain, Observation};

/// A rule's transition begins. `fresh` is the outermost state that it enters even if it is active.
#[inline]
pub fn rule(
    to: &mut impl Observation,
    brain: &impl Brain,
    rule: usize,
    target: usize,
    fresh: usize,
) {
    to.send_change(|graph| transition(brain, Cause::Rule(&graph.rules[rule]), target, fresh));
}

/// A `goto`'s transition begins.
#[inline]
pub fn goto(
    to: &mut impl Observation,
    brain: &impl Brain,
    step: usize,
    target: usize,
    fresh: usize,
) {
    to.send_change(|graph| transition(brain, Cause::Goto(&graph.steps[step]), target, fresh));
}

/// See [`EventKind::Entered`].
#[inline]
pub fn entered(to: &mut impl Observation, state: usize) {
    if let Some((visit, scope)) = to.visit() {
        visit.entered(scope, &scope.graph.states[state]);
    }
    to.send_change(|graph| EventKind::Entered(&graph.states[state]));
}

/// See [`EventKind::Exited`].
#[inline]
pub fn exited(to: &mut impl Observation, state: usize) {
    to.send_change(|graph| EventKind::Exited(&graph.states[state]));
}

/// See [`EventKind::Done`].
#[inline]
pub fn done(to: &mut impl Observation, state: usize, failed: bool) {
    if let Some((visit, _)) = to.visit() {
        visit.moved();
    }
    to.send(|graph| EventKind::Done {
        state: &graph.states[state],
        failed,
    });
}

/// See [`EventKind::Reaction`].
#[inline]
pub fn reaction(to: &mut impl Observation, rule: usize) {
    if let Some((visit, _)) = to.visit() {
        visit.moved();
    }
    to.send(|graph| EventKind::Reaction(&graph.rules[rule]));
}

/// See [`EventKind::Held`].
#[inline]
pub fn held(to: &mut impl Observation, rule: usize) {
    to.send(|graph| EventKind::Held(&graph.rules[rule]));
}

/// See [`EventKind::PassedOver`].
#[inline]
pub fn passed_over(to: &mut impl Observation, rule: usize, reason: PassReason) {
    to.send(|graph| EventKind::PassedOver {
        rule: &graph.rules[rule],
        reason,
    });
}

/// See [`EventKind::Timer`].
#[inline]
pub fn timer(to: &mut impl Observation, rule: usize, clock: Clock, nanos: u64) {
    let left = nanos.saturating_sub(clock.0);
    if let Some((visit, scope)) = to.visit() {
        visit.timer(scope, &scope.graph.rules[rule], left);
    }
    to.send(|graph| EventKind::Timer {
        rule: &graph.rules[rule],
        left: Duration::from_nanos(left),
    });
}

/// `value` is the operand's own unless `negated`. See [`EventKind::Operand`].
#[inline]
pub fn operand(to: &mut impl Observation, id: usize, index: usize, negated: bool, value: bool) {
    to.send(|graph| EventKind::Operand {
        condition: &graph.conditions[id],
        index,
        value: value != negated,
    });
}

/// A condition that is one operand.
#[inline]
pub fn lone_operand(to: &mut impl Observation, id: usize, negated: bool, value: bool) {
    operand(to, id, 0, negated, value);
    condition(to, id, value);
}

/// See [`EventKind::Condition`].
#[inline]
pub fn condition(to: &mut impl Observation, id: usize, value: bool) {
    to.send(|graph| EventKind::Condition {
        condition: &graph.conditions[id],
        value,
    });
}

/// See [`EventKind::Step`].
#[inline]
pub fn step(to: &mut impl Observation, step: usize) {
    if let Some((visit, _)) = to.visit() {
        visit.took_step();
    }
    to.send(|graph| EventKind::Step(&graph.steps[step]));
}

/// See [`EventKind::Choice`].
#[inline]
pub fn choice(
    to: &mut impl Observation,
    step: usize,
    weights: impl AsRef<[Option<f64>]>,
    pick: Pick,
) {
    to.send(|graph| EventKind::Choice {
        step: &graph.steps[step],
        weights: weights.as_ref(),
        passed_over: pick.passed_over,
        picked: pick.arm,
    });
}

/// See [`EventKind::Scores`].
#[inline]
pub fn scores(
    to: &mut impl Observation,
    rule: usize,
    scores: impl AsRef<[Option<f64>]>,
    pick: Pick,
) {
    to.send(|graph| EventKind::Scores {
        rule: &graph.rules[rule],
        scores: scores.as_ref(),
        picked: pick.arm,
    });
}

pub(super) fn command(
    to: &mut impl Observation,
    state: usize,
    command: &impl Debug,
    action: CommandAction,
) {
    to.send(|graph| EventKind::Command {
        state: &graph.states[state],
        command,
        action,
    });
}

pub(super) fn transition<B: Brain>(
    brain: &B,
    cause: Cause,
    target: usize,
    fresh: usize,
) -> EventKind<'static> {
    let graph = B::GRAPH;
    let top = outermost_to_enter(brain, fresh);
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
