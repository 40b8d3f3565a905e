//! The user's Rust. Each piece is a method of its own, so it is compiled once, keeps its spans, and
//! cannot `return` or `break` out of anything but itself. What sees a pattern's bindings is written
//! in place.

use proc_macro2::{Ident, TokenStream};
use quote::quote_spanned;

use super::Emitter;
use super::body::Body;
use super::names::{at, numbered};
use super::values::{
    block, contained, converted, keeping_parentheses, tuple, value, value_or_time,
};
use crate::ir::lower::Source;
use crate::ir::{Access, Expr, Fragment, FragmentId, Piece, Type};
use crate::model::{Code, VariableId};
use crate::tokens::pattern::Pattern;

/// Code with more calls and statements than this is not forced into each place that uses it.
const INLINED_SIZE: usize = 12;

impl Emitter<'_> {
    pub fn fragment_methods(&self) -> TokenStream {
        let mut methods = TokenStream::new();
        for (id, fragment) in self.program.fragments.iter().enumerate() {
            if is_in_place(fragment) || matches!(fragment.ty, Type::Pattern | Type::Params) {
                continue;
            }
            let (id, mut attributes) = (FragmentId(id), attributes(self.sources[id].code()));
            if matches!(fragment.ty, Type::Variable(_) | Type::Output(_)) {
                // The user wrote `Some(…)` as a value, and no function.
                attributes.extend(code!(#[allow(clippy::unnecessary_wraps)]));
            }
            let (name, output) = (self.fragment_name(id), self.fragment_output(fragment));
            let params = fragment.uses_params.then(|| self.params_type()).into_iter();
            let variables = fragment
                .variables
                .iter()
                .map(|&id| &self.model.variables[id].ty);
            let mut types: Vec<_> = variables.map(|ty| code!(#ty)).collect();
            types.extend(matches!(fragment.ty, Type::Item(_)).then(|| code!(u32)));
            if let Piece::Condition(id) = fragment.piece {
                types.extend(
                    self.model.conditions[id]
                        .queries
                        .iter()
                        .map(|_| code!(bool)),
                );
            }
            let inputs = (0..types.len()).map(|index| numbered("input", index));
            let body = self.fragment_body(id, &code!(self));
            methods.extend(code! {
                #attributes
                fn #name(&mut self, #(params: &#params,)* #(#inputs: #types,)*) -> #output { #body }
            });
        }
        methods
    }

    /// The variables that a fragment may change, each with its place among the inputs.
    fn changed_variables(&self, fragment: &Fragment) -> Vec<(usize, VariableId)> {
        let mut variables: Vec<_> = fragment.variables.iter().copied().enumerate().collect();
        variables
            .retain(|&(_, id)| fragment.access == Access::Write && self.model.variables[id].is_mut);
        variables
    }

    /// Its value, and then the variables that it may have changed.
    fn fragment_output(&self, fragment: &Fragment) -> TokenStream {
        let (output, changed) = (self.ty(fragment.ty), self.changed_variables(fragment));
        if changed.is_empty() {
            return output;
        }
        let types = changed.iter().map(|&(_, id)| &self.model.variables[id].ty);
        code!((#output, #(#types),*))
    }

    fn fragment_name(&self, id: FragmentId) -> Ident {
        let (word, index) = match self.program.fragments[id.0].piece {
            Piece::Random => ("random", 0),
            Piece::Condition(id) => ("condition", id),
            Piece::Enter(state) => ("on_enter", state),
            Piece::Exit(state) => ("on_exit", state),
            Piece::Tick(state) => ("on_tick", state),
            Piece::Argument(state) => ("argument", state),
            Piece::Pattern(rule) => ("pattern", rule),
            Piece::Time(rule) => ("time", rule),
            Piece::Effect(rule) => ("effect", rule),
            Piece::Step(step) => ("step", step),
            Piece::StepEnd(step) => ("step_end", step),
            Piece::Cooldown(state) => ("cooldown", state),
            Piece::Variable(variable) => ("variable", variable),
            Piece::Margin(rule) => ("margin", rule),
            Piece::Given(..) => ("given", id.0),
            Piece::Score(rule, arm) => return numbered(&format!("score_{rule}"), arm),
            Piece::ArmCooldown(step, arm) => return numbered(&format!("cooldown_{step}"), arm),
            Piece::Weight(step, arm) => return numbered(&format!("weight_{step}"), arm),
        };
        numbered(word, index)
    }

    /// The fragment after the `let`s for what it sees, which `receiver` and `params` hold.
    fn fragment_body(&self, id: FragmentId, receiver: &TokenStream) -> TokenStream {
        let (fragment, code) = (&self.program.fragments[id.0], self.sources[id.0].code());
        let (mut rebound, queries) = (self.bound_around(fragment), fragment.variables.len());
        let body = match (fragment.piece, fragment.ty) {
            (Piece::Condition(id), Type::Bound(rule)) => {
                self.bound_test(receiver, id, queries, rule)
            }
            (Piece::Condition(id), _) => self.test(receiver, id, queries),
            (Piece::Tick(state), _) => {
                let tick = self.model.states[state].tick.as_ref();
                rebound.extend(tick.and_then(|tick| tick.dt.clone()));
                let block = block(code);
                code!(#(let #rebound = self.dt;)* #block)
            }
            (Piece::Step(step), Type::Unit) if self.model.steps[step].kind.is_statement() => {
                let tokens = &code.tokens;
                quote_spanned!(at(code.last)=> #tokens;)
            }
            (_, Type::Unit) => block(code),
            (_, Type::Nanos) => converted("IntoNanos", "nanos", code),
            (_, Type::Count) => converted("Count", "count", code),
            (_, Type::Weight) => converted("Weight", "weight", code),
            (_, Type::Tried(_)) => converted("Tried", "tried", &keeping_parentheses(code)),
            (_, Type::Item(variable)) => {
                let (ty, items) = (&self.model.variables[variable].ty, contained(&code.tokens));
                let position = numbered("input", fragment.variables.len());
                quote_spanned!(at(code.last)=> __runtime::item::<#ty, _>(#items, #position))
            }
            _ => match self.sources[id.0] {
                Source::Code(code) => value(code),
                Source::Value(written) => value_or_time(written),
                Source::Arguments(arguments) => tuple(arguments),
            },
        };
        let places = [
            code!(*#receiver.context),
            code!(#receiver.brain.blackboard),
            code!(*#receiver.queue),
        ];
        let bindings = self.bindings(id, places, &rebound);
        let (variables, changed) = (
            self.variable_bindings(fragment),
            self.changed_variables(fragment),
        );
        if changed.is_empty() {
            return code!(#bindings #variables #body);
        }
        let output = self.ty(fragment.ty);
        let names = changed
            .iter()
            .map(|&(_, id)| &self.model.variables[id].name);
        code!(#bindings #variables (__runtime::block::<#output>(|| { #body }), #(#names),*))
    }

    /// The names that the patterns and the condition around a fragment bind.
    fn bound_around(&self, fragment: &Fragment) -> Vec<Ident> {
        let (fragments, mut names) = (&self.program.fragments, Vec::new());
        for id in std::iter::successors(fragment.pattern, |id| fragments[id.0].pattern) {
            names.extend(match fragments[id.0].piece {
                Piece::Condition(id) => self.model.conditions[id].bound_names(),
                _ => Pattern::new(&self.sources[id.0].code().tokens).names(),
            });
        }
        names
    }

    /// `let`s that make ordinary locals of a fragment's variables, from its inputs.
    pub fn variable_bindings(&self, fragment: &Fragment) -> TokenStream {
        let mut bindings = TokenStream::new();
        for (index, &id) in fragment.variables.iter().enumerate() {
            let (variable, input) = (&self.model.variables[id], numbered("input", index));
            let (name, ty) = (&variable.name, &variable.ty);
            let mutable = (variable.is_mut && fragment.access == Access::Write).then(|| code!(mut));
            let usage =
                (!name.to_string().starts_with('_')).then(|| code!(let _ = &#mutable #name;));
            bindings.extend(code!(let #mutable #name: #ty = #input; #usage));
        }
        bindings
    }

    /// `let`s for the names that the user gave, but for those that the code has `rebound` itself.
    pub fn bindings(
        &self,
        id: FragmentId,
        [context, blackboard, queue]: [TokenStream; 3],
        rebound: &[Ident],
    ) -> TokenStream {
        let (declared, fragment) = (&self.model.declarations, &self.program.fragments[id.0]);
        let writes = fragment.access == Access::Write;
        // For a `ref` binding, the compiler offers no mend that would rewrite the header.
        let (read, write) = (code!(ref), code!(ref mut));
        let mode = if writes { &write } else { &read };
        let params = declared.params.as_ref().filter(|_| fragment.uses_params);
        let names = [
            (
                self.model.usable_context().map(|it| &it.name),
                mode,
                context,
            ),
            (params.map(|it| &it.name), &read, code!(*params)),
            (
                declared.blackboard.as_ref().map(|it| &it.name),
                mode,
                blackboard,
            ),
            (declared.out.as_ref().filter(|_| writes), mode, queue),
        ];
        let mut bindings = TokenStream::new();
        for (name, mode, place) in names {
            if let Some(name) = name.filter(|name| *name != "_" && !rebound.contains(name)) {
                // Counts as a use. An `allow` would also hide the user's own unused variables.
                let usage = (!name.to_string().starts_with('_')).then(|| code!(let _ = #name;));
                bindings.extend(code!(let #mode #name = #place; #usage));
            }
        }
        bindings
    }
}

impl Body<'_> {
    /// An expression that runs a fragment, and stores the variables that it may have changed.
    pub fn call_fragment(&self, id: FragmentId, inputs: &[Expr]) -> TokenStream {
        let (emitter, fragment) = (self.emitter, &self.emitter.program.fragments[id.0]);
        let (name, output) = (emitter.fragment_name(id), emitter.fragment_output(fragment));
        let names: Vec<_> = (0..inputs.len())
            .map(|index| numbered("input", index))
            .collect();
        let call = match (is_in_place(fragment), fragment.uses_params) {
            (false, false) => code!(self.#name(#(#names),*)),
            (false, true) => code! {
                (if __Params::IS_READY {
                    self.#name(__Params::ready(&{ self.params }), #(#names),*)
                } else {
                    __Params::lend(self.params, self, |code, params| code.#name(params, #(#names),*))
                })
            },
            (true, false) if matches!(fragment.ty, Type::Bound(_)) => {
                let body = emitter.fragment_body(id, &code!(code));
                code!(__runtime::block_with(self, |code| -> #output { #body }))
            }
            (true, false) => {
                let body = emitter.fragment_body(id, &code!(self));
                code!(__runtime::block::<#output>(|| { #body }))
            }
            (true, true) => {
                let body = emitter.fragment_body(id, &code!(code));
                code!(__Params::lend(self.params, self, |code, params| -> #output { #body }))
            }
        };
        if inputs.is_empty() {
            return call;
        }
        let (values, changed) = (
            inputs.iter().map(|it| self.expr(it)),
            emitter.changed_variables(fragment),
        );
        if changed.is_empty() {
            return code!(({ #(let #names = #values;)* #call }));
        }
        let outputs: Vec<_> = changed.iter().map(|&(index, _)| &names[index]).collect();
        let stores = changed
            .iter()
            .zip(&outputs)
            .map(|(&(index, _), it)| self.set(&inputs[index], &code!(#it)));
        code!(({ #(let #names = #values;)* let (value, #(#outputs),*) = #call; #(#stores)* value }))
    }
}

fn is_in_place(fragment: &Fragment) -> bool {
    fragment.pattern.is_some() || matches!(fragment.ty, Type::Bound(_))
}

fn attributes(code: &Code) -> TokenStream {
    let levels = &code.lint_levels;
    if code.label.matches(['(', ';']).count() <= INLINED_SIZE {
        code!(#levels #[inline(always)])
    } else {
        code!(#levels #[inline])
    }
}
