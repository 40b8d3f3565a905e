//! The order of events in each call, written once for every brain.
//!
//! All of it is inlined: a call that took the machine would keep that in memory on every tick.

use super::sweep::{Act, Decide};
use super::{Delivery, Hears, Instance, Machine, Queue, Staged, Swept, events, pacing};
use crate::brain::{is_active, outermost_to_enter};
use crate::observer::{Cause, EventKind};
use crate::{Brain, Observation, Report};

/// A machine whose signals an observer can be shown.
pub trait Outermost: Machine<Brain: Hears<<Self as Machine>::Signal>> {}

impl<M: Machine<Brain: Hears<M::Signal>>> Outermost for M {}

/// What is left of a tick after its first sweep. Most ticks end with that, and never come here.
#[inline(always)]
pub fn rest_of_tick<M: Outermost>(machine: &mut M, swept: Swept) -> Report {
    let mut report = Report {
        changed: swept.moved(),
        ..Report::NOTHING
    };
    let has_yet_to_act = match swept {
        Swept::MovedInSearch | Swept::Interrupted => true,
        Swept::Unstarted | Swept::Owed => get_ready_and_decide(machine, swept, &mut report),
        Swept::Still | Swept::MovedInAct | Swept::Suspended | Swept::Finished => false,
    };
    if has_yet_to_act {
        deliver_raised(machine, &mut report);
        if M::Observation::ON {
            pacing::acting(machine.observation().0);
        }
        report.changed |= machine.sweep::<Act>().moved();
    }
    deliver_raised(machine, &mut report);
    conclude(machine, report)
}

/// Steps 1 to 3 of the first tick, or of the first after a load. Says whether step 4 follows.
#[inline(always)]
fn get_ready_and_decide(machine: &mut impl Outermost, swept: Swept, report: &mut Report) -> bool {
    super::cold();
    machine.set_advanced(false);
    if matches!(swept, Swept::Owed) {
        mend(machine, report);
        if machine.brain().is_finished() {
            return false;
        }
    }
    if !machine.gate() {
        report.suspended = true;
        return false;
    }
    if matches!(swept, Swept::Unstarted) {
        enter(machine, report);
    }
    machine.set_advanced(true);
    report.changed |= machine.sweep::<Decide>().moved();
    true
}

/// See [`Call::signal`](crate::Call::signal).
#[inline(always)]
pub fn signal<M: Outermost>(machine: &mut M, signal: &M::Signal) -> Report {
    let mut report = get_ready(machine);
    deliver(machine, signal, &mut report);
    deliver_raised(machine, &mut report);
    conclude(machine, report)
}

/// See [`Call::start`](crate::Call::start).
#[inline(always)]
pub fn start(machine: &mut impl Outermost) -> Report {
    let report = get_ready(machine);
    conclude(machine, report)
}

/// See [`Call::stop`](crate::Call::stop).
#[inline(always)]
pub fn stop(machine: &mut impl Outermost) -> Report {
    let changed = machine.has_started();
    if changed {
        machine.mend();
        machine.leave();
    }
    machine.brain().reset();
    Report {
        changed,
        ..Report::NOTHING
    }
}

/// See [`Call::force`](crate::Call::force).
#[inline(always)]
pub fn force(machine: &mut impl Outermost, target: usize) -> Report {
    let mut report = get_ready(machine);
    let staged = machine.brain().__staged(target);
    let (observation, brain) = machine.observation();
    let top = outermost_to_enter(brain, target).index;
    let top = match staged {
        Staged::Enter(top) => top,
        Staged::Nothing if !lacks_argument(brain, top, target) => top,
        Staged::Nothing | Staged::TooFew => {
            report.refused = true;
            return conclude(machine, report);
        }
    };
    observation.send_change(|_| events::transition(brain, Cause::Forced, target, top));
    machine.force(top, target);
    report.changed = true;
    deliver_raised(machine, &mut report);
    conclude(machine, report)
}

/// Whether entering the states from `top` to `target` needs an argument that has no default. A
/// target that is active keeps its own.
fn lacks_argument<B: Brain>(brain: &B, top: usize, target: usize) -> bool {
    let (graph, target) = (B::GRAPH, &B::GRAPH.states[target]);
    let path = core::iter::once(target).chain(graph.ancestors(target));
    let mut arguments = path
        .take_while(|state| state.index >= top)
        .flat_map(|state| state.arguments);
    !is_active(brain, target) && arguments.any(|&id| graph.variables[id].value.is_none())
}

#[inline(always)]
fn get_ready(machine: &mut impl Outermost) -> Report {
    let mut report = Report::NOTHING;
    mend(machine, &mut report);
    if !machine.has_started() {
        super::cold();
        enter(machine, &mut report);
    }
    report
}

#[inline(always)]
fn mend(machine: &mut impl Outermost, report: &mut Report) {
    if machine.mend() {
        report.changed = true;
        deliver_raised(machine, report);
    }
}

#[inline(always)]
fn enter(machine: &mut impl Outermost, report: &mut Report) {
    machine.enter();
    report.changed = true;
    deliver_raised(machine, report);
}

/// Raised signals come first, and then the rules of the states that became done meanwhile.
#[inline(always)]
fn deliver_raised<M: Outermost>(machine: &mut M, report: &mut Report) {
    if !M::Queue::EXISTS {
        return;
    }
    while let Some(signal) = machine.queue().pop() {
        super::cold();
        deliver(machine, &signal, report);
        if !machine.queue().is_waiting() {
            report.changed |= machine.settle();
        }
    }
}

#[inline(always)]
fn deliver<M: Outermost>(machine: &mut M, signal: &M::Signal, report: &mut Report) {
    if M::Observation::ON {
        let event = EventKind::Signal(M::Brain::show(signal));
        machine.observation().0.send(|_| event);
    }
    let mut delivery = Delivery::new(signal);
    report.changed |= machine.hear(&mut delivery);
    report.unhandled |= !delivery.handled;
    if M::Observation::ON && !delivery.handled {
        let event = EventKind::Unhandled(M::Brain::show(signal));
        machine.observation().0.send(|_| event);
    }
}

#[inline(always)]
fn conclude<M: Machine>(machine: &mut M, report: Report) -> Report {
    Report {
        finished: machine.brain().is_finished(),
        overrun: M::Queue::EXISTS && machine.queue().overran(),
        ..report
    }
}
