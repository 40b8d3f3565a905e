//! The static tables: `Brain::GRAPH`.

use std::ops::Range;

use proc_macro2::{Literal, Span, TokenStream};
use quote::ToTokens;
use syn::LitStr;
use syn::ext::IdentExt;

use super::Generator;
use super::names::{number, option};
use crate::model::{
    Action, Arm, Choice, Code, Condition, History, Kind, ROOT, Rule, State, Step, StepKind, Trigger,
};
use crate::tokens::label;

impl Generator<'_> {
    pub fn tables(&self) -> TokenStream {
        let model = self.model;
        let declared = &model.declarations;
        let name = model.states[ROOT].label();
        let id = model
            .header
            .id
            .as_ref()
            .map_or_else(|| name.clone(), LitStr::value);
        let header = model
            .header
            .context
            .as_ref()
            .map_or(&name, |context| &context.label);

        let out = declared
            .out
            .as_ref()
            .map(|out| format!("{out}: "))
            .unwrap_or_default();
        let signals = option(declared.signals.as_ref().map(|ty| out + &type_label(ty)));
        let commands = option(declared.commands.as_ref().map(type_label));
        let random = text(declared.random.as_ref());
        let [params, blackboard] = [self.params(), self.blackboard()]
            .map(|record| record.map_or_else(|| code!(&[]), |record| record.table()));

        let states = model
            .states
            .iter()
            .enumerate()
            .map(|(id, state)| self.state_row(id, state));
        let rules = model.rules.iter().enumerate().map(rule_row);
        let steps = model.steps.iter().enumerate().map(step_row);
        let conditions = model.conditions.iter().enumerate().map(condition_row);
        code! {
            static __GRAPH: __graph::Graph = __graph::Graph {
                name: #name,
                id: #id,
                file: ::core::file!(),
                header: #header,
                signals: #signals,
                commands: #commands,
                random: #random,
                params: #params,
                blackboard: #blackboard,
                states: &[#(#states),*],
                rules: &[#(#rules),*],
                steps: &[#(#steps),*],
                conditions: &[#(#conditions),*],
                __non_exhaustive: (),
            };
        }
    }

    fn state_row(&self, id: usize, state: &State) -> TokenStream {
        let (index, name, line) = (number(id), state.label(), line(state.name.span()));
        let (descendants, rules) = (range(&state.descendants), range(&state.rules));
        let (kind, region, committed) = (
            self.state_kind(&state.kind),
            number(state.region),
            state.committed,
        );
        let doc = state.notes.doc();

        let initial = state.initial.iter().map(|line| {
            let (target, condition) = (
                number(line.target.state),
                option(line.condition.map(number)),
            );
            code!(__graph::Initial { target: #target, condition: #condition, __non_exhaustive: () })
        });
        let tick = state.tick.as_ref().map(|tick| match &tick.dt {
            Some(dt) => format!("({dt}) {}", tick.block.label),
            None => tick.block.label.clone(),
        });
        let optional = [
            some(&code!(parent), state.parent.map(number)),
            some(&code!(gate), state.gate.map(number)),
            some(
                &code!(enter),
                state.enter.as_ref().map(|block| &block.label),
            ),
            some(&code!(exit), state.exit.as_ref().map(|block| &block.label)),
            some(&code!(tick), tick),
        ];
        code! {
            __graph::State {
                index: #index, name: #name, doc: #doc, line: #line, kind: #kind,
                committed: #committed, descendants: #descendants, region: #region,
                initial: &[#(#initial),*], rules: #rules, #(#optional)*
                ..__graph::State::BLANK
            }
        }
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

fn rule_row((id, rule): (usize, &Rule)) -> TokenStream {
    let (index, state, line) = (number(id), number(rule.state), line(rule.keyword));
    let (label, doc) = (&rule.label, rule.notes.doc());
    let trigger = match &rule.trigger {
        Trigger::On(Code { label, .. }) => code!(On(#label)),
        Trigger::When(span) => {
            let span = text(span.as_ref().map(|span| &span.code));
            code!(When(#span))
        }
        Trigger::After(duration) => {
            let duration = &duration.code.label;
            code!(After(#duration))
        }
        Trigger::Done(name) => {
            let name = option(name.as_ref().map(|name| name.unraw().to_string()));
            code!(Done(#name))
        }
        Trigger::Failed => code!(Failed),
    };
    let target = rule.target_state().map(number).map(|state| {
        let history = option(rule.history.map(|history| match history {
            History::Shallow => code!(__graph::History::Shallow),
            History::Deep => code!(__graph::History::Deep),
        }));
        code!(__graph::Target { state: #state, history: #history, __non_exhaustive: () })
    });
    let optional = [
        some(&code!(condition), rule.condition.map(number)),
        some(&code!(target), target),
        some(
            &code!(effect),
            rule.effect.as_ref().map(|block| &block.label),
        ),
    ];
    code! {
        __graph::Rule {
            index: #index, state: #state, label: #label, doc: #doc, line: #line,
            trigger: __graph::Trigger::#trigger, #(#optional)*
            ..__graph::Rule::BLANK
        }
    }
}

fn step_row((id, step): (usize, &Step)) -> TokenStream {
    let (index, state, line, label) =
        (number(id), number(step.state), line(step.span), &step.label);
    let kind = step_kind(&step.kind);
    code! {
        __graph::Step {
            index: #index, state: #state, label: #label, line: #line,
            kind: __graph::StepKind::#kind, __non_exhaustive: (),
        }
    }
}

fn step_kind(kind: &StepKind) -> TokenStream {
    let else_field = |steps: &Option<Vec<usize>>| {
        let steps = option(steps.as_deref().map(list));
        code!(otherwise: #steps)
    };
    match kind {
        StepKind::Action(Action::Rust(_)) => code!(Rust),
        StepKind::Action(Action::Wait(_) | Action::WaitBetween(..)) => code!(Wait),
        StepKind::Action(Action::Break) => code!(Break),
        StepKind::WaitUntil(condition) => code!(WaitUntil(#condition)),
        StepKind::Goto(target) => {
            let state = target.state;
            code!(Goto(#state))
        }
        StepKind::Run { otherwise, .. } => {
            let otherwise = else_field(otherwise);
            code!(Run { #otherwise })
        }
        StepKind::If {
            condition,
            then,
            otherwise,
        } => {
            let (then, otherwise) = (list(then), else_field(otherwise));
            code!(If { condition: #condition, then: #then, #otherwise })
        }
        StepKind::Repeat { body, .. } => {
            let body = list(body);
            code!(Repeat(#body))
        }
        StepKind::Loop { condition, body } => {
            let (condition, body) = (option(*condition), list(body));
            code!(Loop { condition: #condition, body: #body })
        }
        StepKind::Choice {
            kind,
            arms,
            otherwise,
        } => {
            let variant = if *kind == Choice::Best {
                code!(Best)
            } else {
                code!(Choose)
            };
            let (arms, otherwise) = (arms.iter().map(arm_row), else_field(otherwise));
            code!(#variant { arms: &[#(#arms),*], #otherwise })
        }
    }
}

fn arm_row(arm: &Arm) -> TokenStream {
    let (label, condition, steps) = (&arm.label, option(arm.condition), list(&arm.steps));
    code!(__graph::Arm { label: #label, condition: #condition, steps: #steps, __non_exhaustive: () })
}

fn condition_row((id, condition): (usize, &Condition)) -> TokenStream {
    let (index, line) = (number(id), line(condition.code.first));
    let (label, operands) = (&condition.code.label, &condition.operands);
    code! {
        __graph::Condition {
            index: #index, label: #label, operands: &[#(#operands),*], line: #line, __non_exhaustive: (),
        }
    }
}

/// A field that is `Some`, or nothing, which leaves it as in `BLANK`.
fn some(field: &TokenStream, value: Option<impl ToTokens>) -> Option<TokenStream> {
    value.map(|value| code!(#field: ::core::option::Option::Some(#value),))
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
