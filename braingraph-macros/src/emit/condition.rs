//! Evaluating a condition once, and reporting it operand by operand.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote_spanned;

use super::Emitter;
use super::body::{Body, local};
use super::names::{at, number, numbered, report};
use super::values::{contained, tuple};
use crate::ir::{Expr, Local, Op, Type};
use crate::model::{Condition, ConditionId, Logic, RuleId};
use crate::tokens;

/// Writes one condition.
struct Test<'a> {
    condition: &'a Condition,
    id: ConditionId,
    receiver: &'a TokenStream,
    /// The input that answers its first `in` or `ready`.
    first_query: usize,
}

impl Emitter<'_> {
    /// Statements that give the condition's value.
    pub fn test(&self, receiver: &TokenStream, id: ConditionId, first_query: usize) -> TokenStream {
        let (condition, index) = (&self.model.conditions[id], number(id));
        let test = Test {
            condition,
            id,
            receiver,
            first_query,
        };
        if let Logic::Operand {
            negated,
            tokens,
            end,
            ..
        } = &condition.logic
        {
            let report = report(receiver, "lone_operand", &code!(#index, #negated, value));
            return test.operand(tokens, *end, &report);
        }
        let (logic, result) = (test.logic(&condition.logic), test.result(&code!(value)));
        code!(let value = #logic; #result value)
    }

    /// The body of a [`Type::Bound`] fragment.
    pub fn bound_test(
        &self,
        receiver: &TokenStream,
        id: ConditionId,
        first_query: usize,
        rule: RuleId,
    ) -> TokenStream {
        let condition = &self.model.conditions[id];
        let test = Test {
            condition,
            id,
            receiver,
            first_query,
        };
        let fires = numbered("input", first_query + condition.queries.len());
        let given = self.model.rules[rule]
            .target
            .iter()
            .flat_map(|it| &it.given);
        let tuples = given.map(|(state, given)| {
            let (ty, tuple) = (
                self.ty(Type::Given(*state, given.values.len())),
                tuple(given),
            );
            code!({ let given: #ty = #tuple; given })
        });
        let (is_true, kept) = (test.result(&code!(true)), self.kept_bindings(rule));
        let arguments = code!(if #fires { __Some((#(#tuples,)*)) } else { __None });
        // A binding that borrows the context or the blackboard is marked here.
        let span = kept
            .first()
            .map_or_else(Span::mixed_site, |name| at(name.span()));
        let result = quote_spanned!(span=> __Some((#arguments, (#(#kept,)*))));
        // The effect changes its own copy, which would leave the user's `mut` unused.
        let changed = kept.iter().filter(|name| condition.binds_as_mut(name));
        test.chain(
            &condition.logic,
            &code!(#is_true #(let _ = &mut #changed;)* #result),
        )
    }

    /// What a rule's condition binds and its effect uses.
    fn kept_bindings(&self, rule: RuleId) -> Vec<Ident> {
        let (rule, mut kept) = (&self.model.rules[rule], Vec::new());
        let names = rule
            .condition
            .map(|id| self.model.conditions[id].bound_names());
        for name in names.unwrap_or_default().into_iter().rev() {
            let is_used = rule
                .effect
                .as_ref()
                .is_some_and(|it| tokens::uses(&it.tokens, &name));
            if is_used && !kept.contains(&name) {
                kept.push(name);
            }
        }
        kept
    }
}

impl Test<'_> {
    fn result(&self, value: &TokenStream) -> TokenStream {
        let id = number(self.id);
        report(self.receiver, "condition", &code!(#id, #value))
    }

    fn report(&self, index: usize, negated: bool, value: &TokenStream) -> TokenStream {
        let (id, index) = (number(self.id), number(index));
        report(
            self.receiver,
            "operand",
            &code!(#id, #index, #negated, #value),
        )
    }

    /// Statements that come to `rest` if all that `&&` joins is true, and give `None` otherwise.
    fn chain(&self, node: &Logic, rest: &TokenStream) -> TokenStream {
        let is_false = self.result(&code!(false));
        match node {
            Logic::And(left, right) => self.chain(left, &self.chain(right, rest)),
            Logic::Let {
                index,
                pattern,
                value,
                end,
            } => {
                let [matched, missed] =
                    [code!(true), code!(false)].map(|it| self.report(*index, false, &it));
                let value = contained(value);
                let value = quote_spanned!(at(*end)=> (#value));
                code!(match #value { #pattern => { #matched #rest } _ => { #missed #is_false __None } })
            }
            Logic::Operand { .. } | Logic::Query { .. } | Logic::Not(_) | Logic::Or(..) => {
                let test = self.logic(node);
                code!(if (#test) { #rest } else { #is_false __None })
            }
        }
    }

    fn logic(&self, node: &Logic) -> TokenStream {
        match node {
            Logic::Operand {
                index,
                negated,
                tokens,
                end,
            } => {
                let operand =
                    self.operand(tokens, *end, &self.report(*index, *negated, &code!(value)));
                code!({ #operand })
            }
            Logic::Query {
                index,
                negated,
                query,
            } => {
                let input = numbered("input", self.first_query + query);
                let report = self.report(*index, false, &code!(#input));
                code!({ #report #input != #negated })
            }
            Logic::Not(inner) => {
                let inner = self.logic(inner);
                code!(!#inner)
            }
            Logic::And(left, right) => {
                let (left, right) = (self.logic(left), self.logic(right));
                code!((#left && #right))
            }
            Logic::Or(left, right) => {
                let (left, right) = (self.logic(left), self.logic(right));
                code!((#left || #right))
            }
            // It has its error already.
            Logic::Let { .. } => code!(false),
        }
    }

    /// Statements that evaluate `tokens`, and `report` their `value`.
    fn operand(&self, tokens: &TokenStream, end: Span, report: &TokenStream) -> TokenStream {
        let operand = contained(tokens);
        let ty = quote_spanned!(at(self.condition.code.first)=> bool);
        let end = quote_spanned!(at(end)=> ;);
        code!(let value: #ty = #operand #end #report value)
    }
}

impl Body<'_> {
    pub fn bind(&self, rule: RuleId, condition: &Expr, fired: &[Op], held: &[Op]) -> TokenStream {
        let given = self.emitter.model.rules[rule]
            .target
            .iter()
            .flat_map(|it| &it.given);
        let tuples = given.map(|(state, _)| local(Local("arguments", *state)));
        let (kept, condition) = (self.emitter.kept_bindings(rule), self.expr(condition));
        let (fired, held) = (self.ops(fired), self.ops(held));
        code! {
            match #condition {
                __Some((__Some((#(#tuples,)*)), (#(mut #kept,)*))) => { #(let _ = &mut #kept;)* #fired }
                __Some(_) => { #held }
                __None => {}
            }
        }
    }
}
