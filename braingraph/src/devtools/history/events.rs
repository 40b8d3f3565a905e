//! Stored events, as an observer heard them.

use core::time::Duration;

use crate::graph::Graph;
use crate::observer::{Cause, EventKind, PassReason};
use crate::recording::event::{self, Event, OPERAND_BITS, Reason};

/// The event with its references into `tables`, or `None` if it does not fit them.
///
/// Scopes, signals and commands are not for this function, and give `None` too.
pub fn heard<'a>(
    event: &'a Event<'_>,
    tables: &'static Graph,
    time: Duration,
) -> Option<EventKind<'a>> {
    let state = |index: usize| tables.states.get(index);
    let rule = |index: usize| tables.rules.get(index);
    let step = |index: usize| tables.steps.get(index);
    let condition = |index: usize| tables.conditions.get(index);
    Some(match *event {
        Event::Entered(index) => EventKind::Entered(state(index)?),
        Event::Exited(index) => EventKind::Exited(state(index)?),
        Event::Transition { from, to, cause } => EventKind::Transition {
            from: state(from)?,
            to: state(to)?,
            cause: match cause {
                event::Cause::Rule(index) => Cause::Rule(rule(index)?),
                event::Cause::Goto(index) => Cause::Goto(step(index)?),
                event::Cause::Forced => Cause::Forced,
            },
        },
        Event::Reaction(index) => EventKind::Reaction(rule(index)?),
        Event::Held(index) => EventKind::Held(rule(index)?),
        Event::PassedOver(index, reason) => EventKind::PassedOver {
            rule: rule(index)?,
            reason: match reason {
                Reason::Holding => PassReason::Holding,
                Reason::Committed => PassReason::Committed,
                Reason::Ended => PassReason::Ended,
                Reason::Cooling => PassReason::Cooling,
            },
        },
        Event::Timer(index, deadline) => EventKind::Timer {
            rule: rule(index)?,
            left: Duration::from_nanos(deadline).saturating_sub(time),
        },
        Event::Operand {
            condition: of,
            index,
            value,
        } => EventKind::Operand {
            condition: condition(of).filter(|it| index < it.operands().len())?,
            index,
            value,
        },
        Event::Condition {
            condition: index,
            value,
            ..
        } => EventKind::Condition {
            condition: condition(index)?,
            value,
        },
        Event::Step(index) => EventKind::Step(step(index)?),
        Event::Choice {
            step: index,
            ref weights,
            passed_over,
            picked,
        } => EventKind::Choice {
            step: step(index).filter(|it| it.kind.arms().len() == weights.len())?,
            weights,
            passed_over,
            picked,
        },
        Event::Scores {
            rule: index,
            ref scores,
            picked,
        } => EventKind::Scores {
            rule: rule(index).filter(|it| it.arms.len() == scores.len())?,
            scores,
            picked,
        },
        Event::Done {
            state: index,
            failed,
        } => EventKind::Done {
            state: state(index)?,
            failed,
        },
        Event::Brain(_)
        | Event::Embedded(_)
        | Event::Scope(_)
        | Event::Command { .. }
        | Event::Signal(_)
        | Event::Unhandled => return None,
    })
}

/// The events of the operands that a condition's event holds, which came before it.
pub fn operands(event: &Event<'_>) -> impl Iterator<Item = Event<'static>> {
    let (condition, bits) = match *event {
        Event::Condition {
            condition,
            operands,
            ..
        } => (condition, operands),
        _ => (0, 0),
    };
    let all = (0..OPERAND_BITS).map(move |index| (index, bits >> (2 * index)));
    let evaluated = all
        .take_while(|(_, bits)| *bits != 0)
        .filter(|(_, bits)| bits & 1 != 0);
    evaluated.map(move |(index, bits)| Event::Operand {
        condition,
        index,
        value: bits & 2 != 0,
    })
}

/// The place in a row of events from which exits are those of a stop that ends it.
pub fn stop_begins<'a>(events: impl Iterator<Item = Event<'a>>) -> Option<usize> {
    let (mut after_entries, mut is_at_root, mut ends_in_stop) = (0, true, false);
    for (place, event) in events.enumerate() {
        match &event {
            Event::Entered(_) => after_entries = place + 1,
            Event::Brain(_) => is_at_root = true,
            Event::Embedded(_) | Event::Scope(_) => is_at_root = false,
            _ => {}
        }
        ends_in_stop = is_at_root && matches!(event, Event::Exited(Graph::ROOT));
    }
    ends_in_stop.then_some(after_entries)
}
