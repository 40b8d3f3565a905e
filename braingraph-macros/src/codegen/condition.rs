//! Evaluating a condition once, and reporting it operand by operand.

use proc_macro2::TokenStream;
use quote::quote_spanned;

use super::Generator;
use super::fragments::contained;
use super::names::{at, number, report};
use crate::model::{Code, ConditionId, Logic};

impl Generator<'_> {
    /// Statements that give the condition's value.
    pub fn test(&self, id: ConditionId) -> TokenStream {
        let condition = &self.model.conditions[id];
        let (code, index) = (&condition.code, number(id));
        if let Logic::Operand {
            negated, tokens, ..
        } = &condition.logic
        {
            return operand(tokens, code, &code!(lone_operand(#index, #negated, value)));
        }
        let (logic, result) = (
            logic(&condition.logic, code, id),
            report(&code!(condition(#index, value))),
        );
        code!(let value = #logic; #result value)
    }
}

fn logic(node: &Logic, code: &Code, id: ConditionId) -> TokenStream {
    let part = |node| logic(node, code, id);
    match node {
        Logic::Operand {
            index,
            negated,
            tokens,
        } => {
            let (id, index) = (number(id), number(*index));
            let operand = operand(tokens, code, &code!(operand(#id, #index, #negated, value)));
            code!({ #operand })
        }
        Logic::Not(inner) => {
            let inner = part(inner);
            code!(!#inner)
        }
        Logic::And(left, right) => {
            let (left, right) = (part(left), part(right));
            code!((#left && #right))
        }
        Logic::Or(left, right) => {
            let (left, right) = (part(left), part(right));
            code!((#left || #right))
        }
    }
}

/// Statements that evaluate `tokens`, which are part of `code`, and report their `value` by `call`.
fn operand(tokens: &TokenStream, code: &Code, call: &TokenStream) -> TokenStream {
    let (operand, report) = (contained(tokens), report(call));
    let (ty, end) = (
        quote_spanned!(at(code.first)=> bool),
        quote_spanned!(at(code.last)=> ;),
    );
    code!(let value: #ty = #operand #end #report value)
}
