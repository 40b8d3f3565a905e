//! The user's Rust. Each piece is a method of its own, so it is compiled once, keeps its spans, and
//! cannot `return` or `break` out of anything but itself. Those of an `on` rule are in `signal`.

use proc_macro2::{Delimiter, Group, Ident, Literal, TokenStream, TokenTree};
use quote::quote_spanned;

use super::Generator;
use super::names::{at, numbered};
use crate::model::{Action, Code, Duration, StepId, StepKind, Trigger};
use crate::tokens;

/// Code with more calls and statements than this is not forced into each place that uses it.
const INLINED_SIZE: usize = 12;

/// How the user's code sees the context and the blackboard.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
}

impl Generator<'_> {
    pub fn fragments(&self) -> TokenStream {
        let model = self.model;
        let mut methods = TokenStream::new();
        let mut in_signal_rule = vec![false; model.conditions.len()];

        for (id, state) in model.states.iter().enumerate() {
            for (verb, block) in [("on_enter", &state.enter), ("on_exit", &state.exit)] {
                methods.extend(
                    block
                        .as_ref()
                        .map(|block| self.block_method(&self.method(verb, id), block)),
                );
            }
            if let Some(tick) = &state.tick {
                let dt = tick.dt.iter().map(|dt| code!(let #dt = self.dt;));
                let (name, attributes) = (self.method("on_tick", id), attributes(&tick.block));
                let (bindings, body) = (
                    self.bindings(Access::Write, tick.dt.as_slice()),
                    block(&tick.block),
                );
                methods.extend(code!(#attributes fn #name(&mut self) { #bindings #(#dt)* #body }));
            }
        }
        for (id, rule) in model.rules.iter().enumerate() {
            match (&rule.trigger, rule.condition) {
                (Trigger::On(_), Some(guard)) => in_signal_rule[guard] = true,
                (Trigger::When(Some(time)) | Trigger::After(time), _) => {
                    methods.extend(self.duration_method(&numbered("time", id), time));
                }
                _ => {}
            }
            let effect = rule.effect.as_ref().filter(|_| rule.is_polled());
            methods.extend(effect.map(|effect| self.block_method(&numbered("effect", id), effect)));
        }
        for (id, condition) in model
            .conditions
            .iter()
            .enumerate()
            .filter(|(id, _)| !in_signal_rule[*id])
        {
            let (name, body) = (numbered("condition", id), self.test(id));
            methods.extend(self.fragment(
                &name,
                &condition.code,
                Access::Read,
                &code!(bool),
                &body,
            ));
        }
        for id in 0..model.steps.len() {
            methods.extend(self.step_methods(id));
        }
        if let Some(draw) = &model.declarations.random {
            methods.extend(self.fragment(
                &numbered("random", 0),
                draw,
                Access::Write,
                &code!(u32),
                &value(draw),
            ));
        }
        methods
    }

    fn step_methods(&self, id: StepId) -> TokenStream {
        let name = numbered("step", id);
        match &self.model.steps[id].kind {
            StepKind::Action(Action::Rust(statement)) => {
                let tokens = &statement.tokens;
                let body = quote_spanned!(at(statement.last)=> #tokens;);
                self.fragment(&name, statement, Access::Write, &code!(()), &body)
            }
            StepKind::Action(Action::Wait(time)) => {
                self.duration_method(&name, time).unwrap_or_default()
            }
            StepKind::Action(Action::WaitBetween(low, high)) => {
                let low = self.duration_method(&name, low);
                let high = self.duration_method(&numbered("step_end", id), high);
                code!(#low #high)
            }
            StepKind::Run { command, .. } => match &self.model.declarations.commands {
                Some(ty) => {
                    self.fragment(&name, command, Access::Write, &code!(#ty), &value(command))
                }
                None => TokenStream::new(),
            },
            StepKind::Repeat { count, .. } => {
                let body = converted("Count", "count", count);
                self.fragment(&name, count, Access::Write, &code!(u32), &body)
            }
            StepKind::Choice { arms, .. } => {
                let methods = arms.iter().enumerate().map(|(index, arm)| {
                    let body = converted("Weight", "weight", &arm.weight);
                    self.fragment(
                        &weight_method(id, index),
                        &arm.weight,
                        Access::Read,
                        &code!(f64),
                        &body,
                    )
                });
                code!(#(#methods)*)
            }
            _ => TokenStream::new(),
        }
    }

    fn block_method(&self, name: &Ident, code: &Code) -> TokenStream {
        self.fragment(name, code, Access::Write, &code!(()), &block(code))
    }

    /// A unit literal needs no method: see [`nanos`].
    fn duration_method(&self, name: &Ident, time: &Duration) -> Option<TokenStream> {
        time.nanos.is_none().then(|| {
            let body = converted("IntoNanos", "nanos", &time.code);
            self.fragment(name, &time.code, Access::Read, &code!(u64), &body)
        })
    }

    fn fragment(
        &self,
        name: &Ident,
        code: &Code,
        access: Access,
        output: &TokenStream,
        body: &TokenStream,
    ) -> TokenStream {
        let (attributes, bindings) = (attributes(code), self.bindings(access, &[]));
        code!(#attributes fn #name(&mut self) -> #output { #bindings #body })
    }

    /// `let`s for the names that the user gave, but for those that the code has `rebound` itself.
    pub fn bindings(&self, access: Access, rebound: &[Ident]) -> TokenStream {
        let declared = &self.model.declarations;
        // For a `ref` binding, the compiler offers no mend that would rewrite the header.
        let mode = if access == Access::Write {
            code!(ref mut)
        } else {
            code!(ref)
        };
        let context = self.model.usable_context().map(|context| &context.name);
        let [params, blackboard] = [&declared.params, &declared.blackboard]
            .map(|record| record.as_ref().map(|record| &record.name));
        let out = declared.out.as_ref().filter(|_| access == Access::Write);
        let names = [
            (context, &mode, code!(*self.context)),
            (params, &code!(ref), code!(*self.params)),
            (blackboard, &mode, code!(self.brain.blackboard)),
            (out, &mode, code!(*self.queue)),
        ];
        let bind = |(name, mode, place): (Option<&Ident>, &TokenStream, TokenStream)| {
            let name = name.filter(|name| *name != "_" && !rebound.contains(name))?;
            // Counts as a use. An `allow` would also hide the user's own unused variables.
            let usage = (!name.to_string().starts_with('_')).then(|| code!(let _ = #name;));
            Some(code!(let #mode #name = #place; #usage))
        };
        let bindings = names.into_iter().map(bind);
        code!(#(#bindings)*)
    }
}

pub fn weight_method(step: StepId, arm: usize) -> Ident {
    numbered(&format!("weight_{step}"), arm)
}

/// The nanoseconds of `time`, whose method is `name` if it has one.
pub fn nanos(time: &Duration, name: &Ident) -> TokenStream {
    time.nanos
        .map(Literal::u64_unsuffixed)
        .map_or_else(|| code!(self.#name()), |nanos| code!(#nanos))
}

fn attributes(code: &Code) -> TokenStream {
    let levels = &code.lint_levels;
    if code.label.matches(['(', ';']).count() <= INLINED_SIZE {
        code!(#levels #[inline(always)])
    } else {
        code!(#levels #[inline])
    }
}

/// The expression, in such a form that a `return` in it gives its value.
pub fn contained(tokens: &TokenStream) -> TokenStream {
    if tokens.is_empty() {
        code!(__runtime::missing())
    } else if tokens::mentions(tokens, "return") {
        code!(__runtime::block(|| #tokens))
    } else {
        tokens.clone()
    }
}

/// The value of an expression. The parentheses are where the compiler marks one that is cut short.
pub fn value(code: &Code) -> TokenStream {
    let tokens = contained(&code.tokens);
    quote_spanned!(at(code.last)=> (#tokens))
}

/// The value of an expression, passed through a trait of the runtime that words its own errors.
fn converted(of: &str, function: &str, code: &Code) -> TokenStream {
    let tokens = contained(&code.tokens);
    if code.tokens.is_empty() {
        return tokens;
    }
    let (of, function) = (
        Ident::new(of, at(code.first)),
        Ident::new(function, at(code.first)),
    );
    quote_spanned!(at(code.last)=> __runtime::#of::#function(#tokens))
}

/// A block, with braces that lints know to be the macro's: the user cannot leave them out.
pub fn block(code: &Code) -> TokenStream {
    let Some(TokenTree::Group(written)) = code.tokens.clone().into_iter().next() else {
        return TokenStream::new();
    };
    let mut braces = Group::new(Delimiter::Brace, written.stream());
    braces.set_span(at(written.span()));
    code!(#braces)
}
