//! Searching the `on` rules. Each method says whether a transition was made.

use proc_macro2::{Ident, TokenStream};
use quote::quote_spanned;
use syn::spanned::Spanned;

use super::Generator;
use super::fragments::{Access, block};
use super::names::{at, instance, numbered};
use crate::model::{Code, Kind, ROOT, RuleId, StateId, Trigger};
use crate::tokens::pattern::Pattern;

impl Generator<'_> {
    /// Whether a signal could match in this state, or below it.
    pub fn listens(&self, id: StateId) -> bool {
        let model = self.model;
        (id..model.states[id].descendants.end).any(|id| {
            model.states[id].embed().is_some()
                || model.rules_of(id).any(|(_, rule)| !rule.is_polled())
        })
    }

    fn delivery_parameter(&self) -> TokenStream {
        let signal = self.signature.signal_type();
        code!(delivery: &mut __runtime::Delivery<'_, #signal>)
    }

    /// Says which signals this brain can take, and shows them.
    pub fn hears_impl(&self) -> TokenStream {
        let name = &self.model.header.name;
        let signal = self
            .signature
            .signal
            .as_ref()
            .filter(|signal| !signal.is_generic);
        let (generics, ty) = signal.map_or(
            (code!(__Signal: ::core::fmt::Debug), code!(__Signal)),
            |signal| {
                let (lifetimes, ty) = (&signal.lifetimes, &signal.ty);
                (code!(#(#lifetimes),*), code!(#ty))
            },
        );
        let shown = quote_spanned!(at(ty.span())=> signal);
        code! {
            #[doc(hidden)]
            #[automatically_derived]
            impl<#generics> __runtime::Hears<#ty> for #name {
                #[inline]
                fn show<'__shown>(signal: &'__shown #ty) -> &'__shown dyn ::core::fmt::Debug { #shown }
            }
        }
    }

    /// Searches a state, and then what is active below it.
    pub fn hear(&self, id: StateId) -> Option<TokenStream> {
        if !self.listens(id) {
            return None;
        }
        let state = &self.model.states[id];
        let finished = (id == ROOT).then(|| self.is_done(&instance(), ROOT));
        let sits_out = finished
            .or_else(|| self.was_not_entered(id).map(|test| code!(!#test)))
            .into_iter();
        let own = self
            .model
            .rules_of(id)
            .filter(|(_, rule)| !rule.is_polled());
        let own = own.map(|(rule, _)| numbered("rule", rule));

        let listeners = state
            .children
            .iter()
            .copied()
            .filter(|&child| self.listens(child));
        let (states, calls): (Vec<_>, Vec<_>) = listeners
            .map(|child| {
                let hear = self.method("hear", child);
                (self.subtree(child), code!(self.#hear(delivery)))
            })
            .unzip();
        let below = match state.kind {
            Kind::Embed(_) => self.request(id, &code!(Hear(delivery))),
            _ if calls.is_empty() => code!(false),
            Kind::Parallel => self.each_region(id, calls.into_iter()),
            _ => {
                let slot = self.innermost(&instance(), id);
                code!(match #slot { #(#states => #calls,)* _ => false })
            }
        };
        let (name, delivery) = (self.method("hear", id), self.delivery_parameter());
        Some(code! {
            #[inline]
            fn #name(&mut self, #delivery) -> bool {
                #(if #sits_out { return false; })*
                #(if self.#own(delivery) { return true; })*
                #below
            }
        })
    }

    /// A method `rule_n` for each `on` rule.
    pub fn signal_rules(&self) -> TokenStream {
        let rules = self
            .model
            .rules
            .iter()
            .enumerate()
            .filter(|_| self.signature.signal.is_some());
        let methods = rules.filter_map(|(id, rule)| match &rule.trigger {
            Trigger::On(pattern) if !pattern.tokens.is_empty() => {
                Some(self.signal_rule(id, pattern))
            }
            _ => None,
        });
        let clone = self.signature.signal.as_ref().map(|signal| {
            let ty = &signal.ty;
            code! {
                #[inline(always)]
                fn clone_signal(signal: &#ty) -> #ty { <#ty as ::core::clone::Clone>::clone(signal) }
            }
        });
        code!(#(#methods)* #clone)
    }

    /// The guard and the effect see the pattern's bindings, and so are written in place.
    fn signal_rule(&self, id: RuleId, pattern: &Code) -> TokenStream {
        let (rule, rebound) = (&self.model.rules[id], bound_names(pattern));
        let guard = rule.condition.map(|condition| {
            let (bindings, test) = (self.bindings(Access::Read, &rebound), self.test(condition));
            code!(if { #bindings #test })
        });
        let effect = rule.effect.as_ref().map(|effect| {
            let (bindings, block) = (self.bindings(Access::Write, &rebound), block(effect));
            code!(__runtime::block::<()>(|| { #bindings #block });)
        });
        let result = self.rule_transition(id, &effect.unwrap_or_default());
        let (name, delivery, moves) = (
            numbered("rule", id),
            self.delivery_parameter(),
            rule.target.is_some(),
        );
        let Code {
            tokens,
            lint_levels,
            ..
        } = pattern;
        code! {
            #lint_levels
            #[inline]
            fn #name(&mut self, #delivery) -> bool {
                match delivery.lend(Self::clone_signal) {
                    #tokens #guard => {
                        delivery.handled = true;
                        #result
                        #moves
                    }
                    other => {
                        delivery.give_back(other);
                        false
                    }
                }
            }
        }
    }
}

/// The names that a pattern binds. They hide the brain's own, as they would in a `match`.
fn bound_names(pattern: &Code) -> Vec<Ident> {
    Pattern::new(&pattern.tokens).names()
}
