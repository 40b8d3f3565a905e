//! The static tables: `Brain::GRAPH`.

mod rules;
mod steps;

use std::ops::Range;

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::ToTokens;
use syn::LitStr;

use super::Emitter;
use super::names::{number, option};
use crate::model::{Code, Kind, Notes, ROOT, State};
use crate::tokens::label;

impl Emitter<'_> {
    pub fn tables(&self) -> TokenStream {
        let model = self.model;
        let declared = &model.declarations;
        let name = model.states[ROOT].label();
        let id = model
            .header
            .id
            .as_ref()
            .map_or_else(|| name.clone(), LitStr::value);
        let was = &model.header.was;
        let header = model
            .usable_context()
            .map_or(&name, |context| &context.label);

        let out = declared
            .out
            .as_ref()
            .map(|out| format!("{out}: "))
            .unwrap_or_default();
        let signals = option(declared.signals.as_ref().map(|ty| out + &type_label(ty)));
        let commands = option(declared.commands.as_ref().map(type_label));
        let random = text(declared.random.as_ref());
        let blackboard_name = option(declared.blackboard.as_ref().map(|it| it.name.to_string()));
        let [params, blackboard] = [self.params(), self.blackboard()]
            .map(|record| record.map_or_else(|| code!(&[]), |record| record.table()));

        let states = model
            .states
            .iter()
            .enumerate()
            .map(|(id, state)| self.state_row(id, state));
        let rules = model
            .rules
            .iter()
            .enumerate()
            .map(|(id, rule)| rules::rule_row(model, id, rule));
        let steps = model
            .steps
            .iter()
            .enumerate()
            .map(|(id, step)| self.step_row(id, step));
        let conditions = model
            .conditions
            .iter()
            .enumerate()
            .map(rules::condition_row);
        let variables = model.variables.iter().enumerate().map(steps::variable_row);
        let routines = model
            .routines
            .iter()
            .enumerate()
            .map(|(id, routine)| self.routine_row(id, routine));
        let exported = option(model.exported.as_ref().map(|it| self.routine_row(0, it)));
        let [state_count, rule_count, condition_count] =
            [states.len(), rules.len(), conditions.len()];
        // As statics of their own, the long tables are evaluated again only when they change.
        code! {
            static __STATES: [__graph::State; #state_count] = [#(#states),*];
            static __RULES: [__graph::Rule; #rule_count] = [#(#rules),*];
            static __CONDITIONS: [__graph::Condition; #condition_count] = [#(#conditions),*];
            static __GRAPH: __graph::Graph = __graph::Graph {
                name: #name,
                id: #id,
                was: &[#(#was),*],
                file: ::core::file!(),
                header: #header,
                signals: #signals,
                commands: #commands,
                random: #random,
                params: #params,
                blackboard: #blackboard,
                blackboard_name: #blackboard_name,
                states: &__STATES,
                rules: &__RULES,
                steps: &[#(#steps),*],
                conditions: &__CONDITIONS,
                variables: &[#(#variables),*],
                routines: &[#(#routines),*],
                exported: #exported,
                __non_exhaustive: (),
            };
        }
    }

    fn state_row(&self, id: usize, state: &State) -> TokenStream {
        let (index, name, line) = (number(id), state.label(), line(state.name.span()));
        let (first, end) = (number(state.rules.start), number(state.rules.end));
        let parent = number(state.parent.unwrap_or(ROOT));
        let leaf = code!(__row::leaf(#index, #name, #line, #parent, #first, #end));

        let initial = state.initial.iter().map(|line| {
            let (target, condition) = (
                number(line.target.state),
                option(line.condition.map(number)),
            );
            let label = self.model.target_label(&line.target);
            code!(__graph::Initial { target: #target, label: #label, condition: #condition, __non_exhaustive: () })
        });
        let tick = state.tick.as_ref().map(|tick| match &tick.dt {
            Some(dt) => format!("({dt}) {}", tick.block.label),
            None => tick.block.label.clone(),
        });
        let (region, kind) = (number(state.region), self.state_kind(&state.kind));
        let descendants = range(&state.descendants);
        let was = state.notes.old_names();
        let more = [
            doc(&state.notes),
            (!was.is_empty()).then(|| code!(was: &[#(#was),*],)),
            (!matches!(state.kind, Kind::Plain)).then(|| code!(kind: #kind,)),
            state.committed.then(|| code!(committed: true,)),
            (!state.descendants.is_empty()).then(|| code!(descendants: #descendants,)),
            (state.region != 0).then(|| code!(region: #region,)),
            indices("arguments", &state.arguments),
            indices("lets", &state.lets),
            some("cooldown", state.cooldown.as_ref().map(|it| &it.code.label)),
            (!state.initial.is_empty()).then(|| code!(initial: &[#(#initial),*],)),
            some("gate", state.gate.map(number)),
            some("enter", state.enter.as_ref().map(|block| &block.label)),
            some("exit", state.exit.as_ref().map(|block| &block.label)),
            some("tick", tick),
        ];
        amended("State", leaf, &more)
    }

    fn state_kind(&self, kind: &Kind) -> TokenStream {
        let variant = match kind {
            Kind::Plain => code!(Plain),
            Kind::Composite => code!(Composite),
            Kind::Parallel => code!(Parallel),
            Kind::Final => code!(Final),
            Kind::Sequence(steps) => {
                let steps = list(steps);
                code!(Sequence(#steps))
            }
            Kind::Embed(embed) => {
                let (brain, params) = (self.as_brain(embed), text(embed.params.as_ref()));
                code!(Embed(__graph::Embed { graph: #brain::GRAPH, params: #params, __non_exhaustive: () }))
            }
        };
        code!(__graph::StateKind::#variant)
    }
}

/// A row that `runtime::row` makes, with `more` fields if any differ from what it assumes.
fn amended(ty: &str, row: TokenStream, more: &[Option<TokenStream>]) -> TokenStream {
    if more.iter().all(Option::is_none) {
        return row;
    }
    let ty = Ident::new(ty, Span::mixed_site());
    code!(__graph::#ty { #(#more)* ..#row })
}

fn some(field: &str, value: Option<impl ToTokens>) -> Option<TokenStream> {
    value.map(|value| {
        let field = Ident::new(field, Span::mixed_site());
        code!(#field: __Some(#value),)
    })
}

fn indices(field: &str, values: &[usize]) -> Option<TokenStream> {
    let (field, list) = (Ident::new(field, Span::mixed_site()), list(values));
    (!values.is_empty()).then(|| code!(#field: #list,))
}

fn doc(notes: &Notes) -> Option<TokenStream> {
    let doc = notes.doc();
    (!doc.is_empty()).then(|| code!(doc: #doc,))
}

fn text(code: Option<&Code>) -> TokenStream {
    option(code.map(|code| &code.label))
}

fn type_label(ty: &syn::Type) -> String {
    label::ty(&ty.to_token_stream())
}

fn list(indices: &[usize]) -> TokenStream {
    code!(&[#(#indices),*])
}

fn range(range: &Range<usize>) -> TokenStream {
    let (start, end) = (number(range.start), number(range.end));
    code!(#start..#end)
}

/// Spans have lines only inside the compiler, and not in this crate's own tests.
fn line(span: Span) -> Literal {
    number(if proc_macro::is_available() {
        span.unwrap().line()
    } else {
        0
    })
}
