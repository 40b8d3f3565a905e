//! The commonest rows of a brain's tables. A call compiles faster than the fields spelled out.

use crate::graph::{Condition, Graph, Rule, State, StateKind, Target, Trigger};

/// Stands for no index.
pub const NONE: usize = usize::MAX;

/// A state with nothing in it but the rules `first_rule..end_rule`.
pub const fn leaf(
    index: usize,
    name: &'static str,
    line: u32,
    parent: usize,
    first_rule: usize,
    end_rule: usize,
) -> State {
    State {
        index,
        name,
        was: &[],
        doc: "",
        line,
        kind: StateKind::Plain,
        committed: false,
        parent: if index == Graph::ROOT {
            None
        } else {
            Some(parent)
        },
        descendants: index + 1..index + 1,
        region: 0,
        arguments: &[],
        lets: &[],
        cooldown: None,
        initial: &[],
        gate: None,
        enter: None,
        exit: None,
        tick: None,
        rules: first_rule..end_rule,
        __non_exhaustive: (),
    }
}

/// A `when` with no `for`, no history and no effect.
pub const fn when(
    index: usize,
    state: usize,
    label: &'static str,
    line: u32,
    condition: usize,
    target: usize,
) -> Rule {
    Rule {
        index,
        state,
        label,
        doc: "",
        line,
        trigger: Trigger::When(None),
        condition: if condition == NONE {
            None
        } else {
            Some(condition)
        },
        target: match target {
            NONE => None,
            state => Some(Target {
                state,
                label: "",
                history: None,
                __non_exhaustive: (),
            }),
        },
        arms: &[],
        effect: None,
        __non_exhaustive: (),
    }
}

/// A condition that is its own only operand.
pub const fn condition(index: usize, label: &'static str, line: u32) -> Condition {
    Condition {
        index,
        label,
        line,
        __operands: &[],
    }
}
