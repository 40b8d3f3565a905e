//! What a condition last came to.

use crate::devtools::history::Evaluation;
use crate::graph::Condition;
use crate::std_prelude::*;

answers! {
    /// A condition, operand by operand.
    pub struct ConditionWhy {
        /// The condition, as written.
        pub label: &'static str,
        /// Its source line.
        pub line: u32,
        /// What it gave, or null if it was not evaluated.
        pub value: Option<bool>,
        /// When.
        pub time: Option<f64>,
        /// What `&&`, `||` and `!` join.
        pub operands: Vec<OperandWhy>,
    }

    /// An operand of a condition.
    pub struct OperandWhy {
        /// The operand as written, without any `!`.
        pub text: &'static str,
        /// What it gave, before any `!`, or null if it was not evaluated.
        pub value: Option<bool>,
    }
}

impl ConditionWhy {
    pub(super) fn new(condition: &Condition, evaluation: Option<&Evaluation>) -> Self {
        let operands = condition.operands().iter().enumerate();
        let operands = operands.map(|(index, &text)| OperandWhy {
            text,
            value: evaluation.and_then(|it| *it.operands.get(index)?),
        });
        Self {
            label: condition.label,
            line: condition.line,
            value: evaluation.map(|it| it.value),
            time: evaluation.map(|it| it.at.time.as_secs_f64()),
            operands: operands.collect(),
        }
    }

    pub(super) fn heard(evaluation: &Evaluation) -> Self {
        Self::new(evaluation.condition, Some(evaluation))
    }
}
