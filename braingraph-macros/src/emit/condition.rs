//! Evaluating a condition once, and reporting it operand by operand.

use proc_macro2::{Span, TokenStream};
use quote::quote_spanned;

use super::Emitter;
use super::fragments::contained;
use super::names::{at, number, report};
use crate::model::{Code, ConditionId, Logic};

impl Emitter<'_> {
    /// Statements that give the condition's value.
    pub fn test(&self, receiver: &TokenStream, id: ConditionId) -> TokenStream {
        let condition = &self.model.conditions[id];
        let (code, index) = (&condition.code, number(id));
        if let Logic::Operand {
            negated,
            tokens,
            end,
            ..
        } = &condition.logic
        {
            let call = report(receiver, "lone_operand", &code!(#index, #negated, value));
            return operand(tokens, code.first, *end, &call);
        }
        let (logic, result) = (
            logic(&condition.logic, receiver, code, id),
            report(receiver, "condition", &code!(#index, value)),
        );
        code!(let value = #logic; #result value)
    }
}

fn logic(node: &Logic, receiver: &TokenStream, code: &Code, id: ConditionId) -> TokenStream {
    let part = |node| logic(node, receiver, code, id);
    match node {
        Logic::Operand {
            index,
            negated,
            tokens,
            end,
        } => {
            let (id, index) = (number(id), number(*index));
            let call = report(receiver, "operand", &code!(#id, #index, #negated, value));
            let operand = operand(tokens, code.first, *end, &call);
            code!({ #operand })
        }
        Logic::Query { .. } | Logic::Let { .. } => code!(__runtime::missing::<bool>()),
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

/// Statements that evaluate `tokens`, and `report` their `value`.
fn operand(tokens: &TokenStream, start: Span, end: Span, report: &TokenStream) -> TokenStream {
    let operand = contained(tokens);
    let (ty, end) = (
        quote_spanned!(at(start)=> bool),
        quote_spanned!(at(end)=> ;),
    );
    code!(let value: #ty = #operand #end #report value)
}
