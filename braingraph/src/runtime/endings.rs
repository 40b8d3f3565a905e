//! Whether a host leaves an ending of its embedded brain without a rule. It runs at compile time.

use super::embed::finishes;
use crate::graph::{Graph, StepKind, Trigger};

/// Whether the brain can finish in a state that is not named in `taken`, which has no name twice.
///
/// `heard` has the patterns of the host's `on` rules. They come before the embedded brain's, and
/// they may take a signal that a final state raises.
pub const fn has_other(graph: &Graph, taken: &[&str], heard: &[&str]) -> bool {
    let (mut index, mut named, mut has_other) = (0, 0, false);
    while index < graph.states.len() {
        let state = &graph.states[index];
        let raises = matches!(state.enter, Some(code) if contains(code, ".raise(", false));
        if finishes(graph, index) {
            if is_listed(taken, state.name, true) {
                named += 1;
            } else {
                has_other |= (!raises || heard.is_empty()) && is_led_to(graph, index, heard);
            }
        }
        index += 1;
    }
    // A name that is no ending has an error of its own.
    has_other && named == taken.len()
}

const fn is_led_to(graph: &Graph, state: usize, heard: &[&str]) -> bool {
    let (mut rules, mut steps) = (graph.rules, graph.steps);
    while let [rule, rest @ ..] = rules {
        if matches!(rule.target, Some(target) if target.state == state)
            && !matches!(rule.trigger, Trigger::On(pattern) if is_listed(heard, path(pattern), false))
        {
            return true;
        }
        rules = rest;
    }
    while let [step, rest @ ..] = steps {
        if matches!(step.kind, StepKind::Goto(target) if target == state) {
            return true;
        }
        steps = rest;
    }
    false
}

/// A pattern without its fields.
const fn path(pattern: &str) -> &str {
    let mut end = 0;
    while end < pattern.len() && !matches!(pattern.as_bytes()[end], b' ' | b'(') {
        end += 1;
    }
    pattern.split_at(end).0
}

const fn is_listed(mut list: &[&str], part: &str, is_whole: bool) -> bool {
    while let [text, rest @ ..] = list {
        if contains(text, part, is_whole) {
            return true;
        }
        list = rest;
    }
    false
}

const fn contains(text: &str, part: &str, is_whole: bool) -> bool {
    let (text, part, mut start) = (text.as_bytes(), part.as_bytes(), 0);
    while start + part.len() <= text.len() {
        let mut same = 0;
        while same < part.len() && text[start + same] == part[same] {
            same += 1;
        }
        if same == part.len() {
            return !is_whole || same == text.len();
        }
        start += 1;
    }
    false
}
