//! An explanation, in sentences.

use core::time::Duration;

use super::{ArmVerdict, ChoiceWhy, ConditionWhy, Explanation, PassedOver, RuleWhy, Running};
use super::{Transition, Verdict};
use crate::devtools::host::Subject;
use crate::devtools::prelude::*;
use crate::devtools::watch::Log;

pub fn transition(
    Transition {
        time,
        from,
        to,
        cause,
        ..
    }: &Transition,
) -> String {
    format!("At {time:.2}s it went from {from} to {to}, by `{cause}`.")
}

/// Where the agent is, and what it is busy with.
pub fn present(subject: &Subject<'_>, log: &Log, now: Duration) -> Vec<String> {
    let mut lines = Vec::new();
    for (place, stay) in log.facts.stays.iter().filter(|(it, _)| it.is_leaf()) {
        let age = now.saturating_sub(stay.since.time).as_secs_f64();
        let at_least = if stay.is_exact { "" } else { "at least " };
        lines.push(format!("In {} for {at_least}{age:.2}s.", place.id()));
    }
    if lines.is_empty() {
        lines.push("Its brain has not started, or has been stopped.".into());
    }
    if subject.is_finished {
        lines.push("Its brain has finished, so no rule is tried.".into());
    } else if !log.has_heard() {
        lines.push(
            "Nothing has been heard of it yet. If the game is paused, step until the agent ticks. \
             If not, check that its calls are given the debugger's observer."
                .into(),
        );
    }
    if let Some(flips) = log.flip_flop(now) {
        let (states, count) = (flips.states.join(" and "), flips.transitions);
        let within = flips.within;
        lines.push(format!(
            "It flip-flops between {states}: {count} transitions in {within:.2}s."
        ));
    }
    for Running {
        state,
        label,
        command,
        condition,
        ..
    } in Running::all(&log.facts)
    {
        lines.extend(match (command, label, condition) {
            (Some(command), ..) => Some(format!("{state} is running the command {command}.")),
            (_, Some(label), Some(it)) => {
                Some(format!("{state} is at `{label}`: {}.", operands(&it)))
            }
            (_, label, _) => label.map(|label| format!("{state} is at `{label}`.")),
        });
    }
    lines
}

/// What the gates, the rules and the last choice came to.
pub fn reasons(explanation: &Explanation) -> Vec<String> {
    let mut lines = Vec::new();
    for state in &explanation.states {
        if let Some(gate) = state.gate.as_ref().filter(|it| it.value == Some(false)) {
            let (name, label, line, why) = (state.name, gate.label, gate.line, operands(gate));
            lines.push(format!(
                "{name} is suspended by `gate {label}` (line {line}): {why}."
            ));
        }
        lines.extend(
            state
                .rules
                .iter()
                .filter_map(|it| rule(it, state.suspended)),
        );
    }
    lines.extend(explanation.choices.first().map(choice));
    lines
}

fn rule(rule: &RuleWhy, is_suspended: bool) -> Option<String> {
    let why = rule.condition.as_ref().map(operands).unwrap_or_default();
    let outcome = match rule.verdict {
        Verdict::Awaiting | Verdict::NotEvaluated => return None,
        Verdict::False => format!("did not fire: {why}"),
        Verdict::True => "was true, but the search did not reach it".into(),
        Verdict::Timing => format!("has {:.2}s left", rule.time_left?),
        Verdict::Held => "holds, as its target is active".into(),
        Verdict::PassedOver => match rule.passed_over_for? {
            PassedOver::Holding => "was passed over, as an earlier `when` holds".into(),
            PassedOver::Committed => "was passed over for a committed state".into(),
            PassedOver::Ended => "was passed over, as the sequence had just ended".into(),
            PassedOver::Cooling => "was passed over, as its target is not ready".into(),
        },
        Verdict::Fired => format!("fired at {:.2}s", rule.time?),
        Verdict::Reacted => format!("ran its block at {:.2}s", rule.time?),
    };
    let is_event = matches!(rule.verdict, Verdict::Fired | Verdict::Reacted);
    let outcome = match rule.time.filter(|_| is_suspended && !is_event) {
        Some(time) => format!("is not being tried. When it last was, at {time:.2}s, it {outcome}"),
        None => outcome,
    };
    let (label, target) = (rule.label, rule.target.as_deref().unwrap_or("{ … }"));
    Some(format!(
        "`{label} => {target}` (line {}) {outcome}.",
        rule.line
    ))
}

fn choice(
    ChoiceWhy {
        label,
        line,
        time,
        arms,
        ..
    }: &ChoiceWhy,
) -> String {
    let arms = arms.iter().map(|arm| {
        let why = arm.condition.as_ref().map(operands).unwrap_or_default();
        let outcome = match arm.verdict {
            ArmVerdict::Picked => "was picked".into(),
            ArmVerdict::Eligible => "was eligible".into(),
            ArmVerdict::ConditionFalse => format!("was not eligible, as {why}"),
            ArmVerdict::BadWeight => "was not eligible, for its weight".into(),
            ArmVerdict::NoRepeat => "was passed over by `no_repeat`".into(),
        };
        format!("`{}` {outcome}", arm.label)
    });
    let arms = arms.collect::<Vec<_>>().join("; ");
    format!("In `{label}` (line {line}) at {time:.2}s, {arms}.")
}

fn operands(condition: &ConditionWhy) -> String {
    let operands = condition
        .operands
        .iter()
        .map(|operand| match operand.value {
            Some(value) => format!("`{}` was {value}", operand.text),
            None => format!("`{}` was not evaluated", operand.text),
        });
    operands.collect::<Vec<_>>().join(", ")
}
