//! An explanation, in sentences.

use core::time::Duration;

use super::arms::{ArmVerdict, ArmWhy, ChoiceWhy, Cooling};
use super::condition::ConditionWhy;
use super::explanation::Explanation;
use super::flip_flop::FlipFlop;
use super::initial::InitialWhy;
use super::running::{OuterStep, Running};
use super::timeline::Transition;
use super::why::{PassedOver, RuleWhy, Verdict};
use crate::devtools::history::Log;
use crate::std_prelude::*;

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

/// Where the agent is.
pub fn present(log: &Log, now: Duration, is_recorded: bool) -> Vec<String> {
    let mut lines = Vec::new();
    for (place, stay) in log.facts.stays.iter().filter(|(it, _)| it.is_leaf()) {
        let age = now.saturating_sub(stay.since.time).as_secs_f64();
        let at_least = if stay.is_exact { "" } else { "at least " };
        lines.push(format!("In {} for {at_least}{age:.2}s.", place.id()));
    }
    if lines.is_empty() {
        lines.push("Its brain has not started, or has been stopped.".into());
    }
    if log.despawned.is_some() {
        let now = now.as_secs_f64();
        lines.insert(
            0,
            format!("It despawned at {now:.2}s. This is its last moment."),
        );
    }
    if log.samples.status.is_finished {
        lines.push("Its brain has finished, so no rule is tried.".into());
    } else if log.asleep_for(now).is_some() {
        lines.push(
            "It is asleep, so no rule is tried until a timer, a signal or the game wakes it."
                .into(),
        );
    } else if !log.has_heard() && is_recorded {
        lines.push("The recording has no tick of it yet, so its rules have no verdicts.".into());
    } else if !log.has_heard() && log.despawned.is_none() {
        lines.push(
            "Nothing has been heard of it yet. If the game is paused, step until the agent ticks. \
             If not, check that its calls are given the debugger's observer."
                .into(),
        );
    }
    if let Some(flips) = FlipFlop::of(log, now) {
        let (states, count) = (flips.states.join(" and "), flips.transitions);
        let within = flips.within;
        lines.push(format!(
            "It flip-flops between {states}: {count} transitions in {within:.2}s."
        ));
    }
    lines
}

pub fn unread(log: &Log, time: Duration) -> Option<String> {
    let line = "It could not be read after its last frame, so its values are from before that.";
    log.is_unread(time).then(|| line.into())
}

/// What each branch is busy with, and what the variables hold.
pub fn activity(explanation: &Explanation) -> Vec<String> {
    let mut lines: Vec<_> = explanation.running.iter().map(branch).collect();
    for variables in explanation.variables.chunk_by(|a, b| a.state == b.state) {
        let values = variables
            .iter()
            .map(|it| format!("`{} = {}`", it.name, it.value));
        let values = values.collect::<Vec<_>>().join(", ");
        lines.push(format!("{} has {values}.", variables[0].state));
    }
    lines
}

fn branch(running: &Running) -> String {
    let label = running.label.unwrap_or_default();
    let doing = match (&running.command, running.time_left) {
        (Some(command), _) => format!("is running the command {command}"),
        (_, Some(left)) => format!("is at `{label}` with {left:.2}s left"),
        _ => format!("is at `{label}`"),
    };
    let within: String = running.within.iter().rev().map(outer_step).collect();
    match running.condition.as_ref().map(operands) {
        Some(why) => format!("{} {doing}{within}: {why}.", running.state),
        None => format!("{} {doing}{within}.", running.state),
    }
}

fn outer_step(step: &OuterStep) -> String {
    let label = step.label;
    match (step.branch, step.time_left) {
        (Some(number), _) => format!(", in branch {number} of `{label}`"),
        (_, Some(left)) => format!(", in `{label}` with {left:.2}s left"),
        _ => format!(", in `{label}`"),
    }
}

/// What the gates, the rules and the last choice came to.
pub fn reasons(explanation: &Explanation) -> Vec<String> {
    let mut lines = Vec::new();
    // A line needs its file only if that is not the agent's own brain's.
    let source = |file: &str, line: u32| {
        if file == explanation.file {
            format!("line {line}")
        } else {
            format!("{file}, line {line}")
        }
    };
    for state in &explanation.states {
        if let Some(gate) = state.gate.as_ref().filter(|it| it.value == Some(false)) {
            let (name, label, why) = (state.name, gate.label, operands(gate));
            let source = source(state.file, gate.line);
            lines.push(format!(
                "{name} is suspended by `gate {label}` ({source}): {why}."
            ));
        }
        lines.extend(
            state
                .rules
                .iter()
                .filter_map(|it| rule(it, &source(state.file, it.line), state.suspended)),
        );
    }
    let initials = explanation.initials.iter();
    lines.extend(initials.map(|it| initial(it, &source(it.file, it.condition.line))));
    if let Some(last) = explanation.choices.first() {
        lines.extend(choice(last, &source(last.file, last.line)));
    }
    lines
}

fn rule(rule: &RuleWhy, source: &str, is_suspended: bool) -> Option<String> {
    let why = rule.condition.as_ref().map(operands).unwrap_or_default();
    let outcome = match rule.verdict {
        Verdict::Awaiting | Verdict::NotEvaluated => return None,
        Verdict::False if !rule.arms.is_empty() => "found no eligible arm".into(),
        Verdict::Picked => "picked where to begin".into(),
        Verdict::False => format!("did not fire: {why}"),
        Verdict::True => "was true, but the search did not reach it".into(),
        Verdict::Timing if is_suspended => format!("had {:.2}s left", rule.time_left?),
        Verdict::Timing => format!("has {:.2}s left", rule.time_left?),
        Verdict::Held => "holds, as its target is active".into(),
        Verdict::PassedOver => match rule.passed_over_for? {
            PassedOver::Holding => "was passed over, as an earlier `when` holds".into(),
            PassedOver::Committed => "was passed over for a committed state".into(),
            PassedOver::Ended => "was passed over, as the sequence had just ended".into(),
            PassedOver::Cooling => match &rule.cooling {
                Some(it) => format!("was passed over, as {}", cooling(it)),
                None => "was passed over, as its target was not ready then".into(),
            },
        },
        Verdict::Fired => format!("fired at {:.2}s", rule.time?),
        Verdict::Reacted => format!("ran its block at {:.2}s", rule.time?),
    };
    let is_event = matches!(rule.verdict, Verdict::Fired | Verdict::Reacted);
    let outcome = match rule.time.filter(|_| is_suspended && !is_event) {
        Some(time) => format!("is not being tried. When it last was, at {time:.2}s, it {outcome}"),
        None => outcome,
    };
    if rule.label.starts_with("best") {
        let colon = if rule.arms.is_empty() { "" } else { ": " };
        let arms = rule.arms.iter().map(arm).collect::<Vec<_>>().join("; ");
        return Some(format!(
            "`{}` ({source}) {outcome}{colon}{arms}.",
            rule.label
        ));
    }
    let (label, target) = (rule.label, rule.target.as_deref().unwrap_or("{ … }"));
    Some(format!("`{label} => {target}` ({source}) {outcome}."))
}

fn initial(initial: &InitialWhy, source: &str) -> String {
    let InitialWhy {
        target, condition, ..
    } = initial;
    let not = if condition.value == Some(true) {
        ""
    } else {
        "not "
    };
    let (label, why) = (condition.label, operands(condition));
    format!("`initial {target} if {label}` ({source}) was {not}taken: {why}.")
}

/// A heading, and then a line for each arm.
fn choice(choice: &ChoiceWhy, source: &str) -> impl Iterator<Item = String> {
    let heading = format!("In `{}` ({source}) at {:.2}s:", choice.label, choice.time);
    [heading]
        .into_iter()
        .chain(choice.arms.iter().map(|it| format!("- {}.", arm(it))))
}

fn arm(arm: &ArmWhy) -> String {
    let why = arm.condition.as_ref().map(operands).unwrap_or_default();
    let outcome = match (arm.verdict, &arm.cooling) {
        (ArmVerdict::Picked, _) => "was picked".into(),
        (ArmVerdict::Eligible, _) => "was eligible".into(),
        (ArmVerdict::ConditionFalse, _) => format!("was not eligible, as {why}"),
        (ArmVerdict::BadWeight, _) => "was not eligible, for its weight".into(),
        (ArmVerdict::NoRepeat, _) => "was passed over by `no_repeat`".into(),
        (ArmVerdict::Cooling, Some(it)) => format!("was not eligible, as {}", cooling(it)),
        (ArmVerdict::Cooling, None) => "was not eligible, as it was not ready then".into(),
    };
    let label = arm.label;
    match (&arm.target, arm.weight) {
        (Some(to), Some(score)) => format!("`{label} => {to}` scored {score:.2} and {outcome}"),
        (Some(to), None) => format!("`{label} => {to}` {outcome}"),
        (None, _) => format!("`{label} => {}` {outcome}", arm.action.unwrap_or("{}")),
    }
}

fn cooling(cooling: &Cooling) -> String {
    let what = cooling.state.as_deref().unwrap_or("it");
    match cooling.time_left {
        Some(left) => format!("{what} is cooling for {left:.2}s more"),
        None => format!("{what} has a cooldown and is still active"),
    }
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
