//! What generated code asks of the visit that a paced call is part of. Other calls are left as they are.

use core::time::Duration;

use super::Clock;
use crate::Observation;

/// Sets `dt` to the time that a state's `tick` block gets, and says whether that runs.
#[inline(always)]
pub fn tick_time(to: &mut impl Observation, state: usize, dt: &mut Duration) -> bool {
    let Some((visit, scope)) = to.visit().filter(|(it, _)| !it.is_undivided()) else {
        return true;
    };
    let time = visit.tick_time(scope, &scope.graph.states[state]);
    time.map(|nanos| *dt = Duration::from_nanos(nanos))
        .is_some()
}

/// Sets `dt` to the time that a state's clocks get.
#[inline(always)]
pub fn clock_time(to: &mut impl Observation, state: usize, dt: &mut Duration) {
    if let Some((visit, scope)) = to.visit().filter(|(it, _)| !it.is_undivided()) {
        let nanos = visit.clock_time(scope, &scope.graph.states[state]);
        *dt = Duration::from_nanos(nanos);
    }
}

/// Sets `dt` to the time that the span of a rule gets.
#[inline]
pub fn span_time(to: &mut impl Observation, rule: usize, span: Clock, dt: &mut Duration) {
    if let Some((visit, scope)) = to.visit() {
        let nanos = visit.span_time(scope, &scope.graph.rules[rule], span.is_idle());
        *dt = Duration::from_nanos(nanos);
    }
}

/// A `wait` or a `timeout` begins.
#[inline]
pub fn wait_begins(to: &mut impl Observation, clock: &mut Clock) {
    if let Some((visit, _)) = to.visit() {
        clock.lengthen(visit.wait_delay());
        visit.waiting(clock.0);
    }
}

/// A `wait` or a `timeout` is not over.
#[inline]
pub fn waiting(to: &mut impl Observation, clock: Clock) {
    if let Some((visit, _)) = to.visit() {
        visit.waiting(clock.0);
    }
}

/// A cooldown begins.
#[inline]
pub fn cooldown_begins(to: &mut impl Observation, clock: &mut Clock) {
    if let Some((visit, _)) = to.visit()
        && clock.cooling().is_some()
    {
        clock.lengthen(visit.cooldown_delay());
    }
}

/// A rule has been passed over, perhaps for this cooldown.
#[inline]
pub fn cooling(to: &mut impl Observation, clock: Clock) {
    if let (Some((visit, _)), Some((left, _))) = (to.visit(), clock.cooling()) {
        visit.cooling(left);
    }
}

/// A state's gate is closed.
#[inline]
pub fn suspended(to: &mut impl Observation, state: usize) {
    if let Some((visit, scope)) = to.visit() {
        visit.suspended(scope, &scope.graph.states[state]);
    }
}

/// Step 4 of a tick begins, after a transition.
#[inline]
pub(super) fn acting(to: &mut impl Observation) {
    if let Some((visit, _)) = to.visit() {
        visit.acting();
    }
}
