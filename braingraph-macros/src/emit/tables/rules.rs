//! The rows of rules and conditions.

use proc_macro2::TokenStream;
use syn::ext::IdentExt;

use super::{amended, doc, line, some, text};
use crate::emit::names::{number, option};
use crate::model::{Code, Condition, History, Model, Reference, Rule, Trigger};

pub fn rule_row(model: &Model, id: usize, rule: &Rule) -> TokenStream {
    let (index, state, line) = (number(id), number(rule.state), line(rule.keyword));
    let trigger = match &rule.trigger {
        Trigger::On(Code { label, .. }) => Some(code!(On(#label))),
        Trigger::When(span) => span.as_ref().map(|span| {
            let span = &span.code.label;
            code!(When(__Some(#span)))
        }),
        Trigger::After(duration) => {
            let duration = &duration.code.label;
            Some(code!(After(#duration)))
        }
        Trigger::Done(name) => {
            let name = option(name.as_ref().map(|name| name.unraw().to_string()));
            Some(code!(Done(#name)))
        }
        Trigger::Failed => Some(code!(Failed)),
        Trigger::Best => {
            let margin = text(rule.margin.as_ref());
            Some(code!(Best(#margin)))
        }
    };
    let full_target = rule
        .target
        .as_ref()
        .filter(|it| rule.history.is_some() || !it.given.is_empty());
    let full_target = full_target.map(|target| target_row(model, target, rule.history));
    let arms = rule.arms.iter().map(|arm| {
        let (label, condition) = (&arm.label, option(arm.condition));
        let target = target_row(model, &arm.target, None);
        code!(__graph::BestArm { label: #label, condition: #condition, target: #target, __non_exhaustive: () })
    });
    let more = [
        doc(&rule.notes),
        trigger.map(|trigger| code!(trigger: __graph::Trigger::#trigger,)),
        some("target", full_target),
        (!rule.arms.is_empty()).then(|| code!(arms: &[#(#arms),*],)),
        some("effect", rule.effect.as_ref().map(|block| &block.label)),
    ];
    let [condition, target] = [rule.condition, rule.target_state()].map(|index| {
        index
            .map(number)
            .map_or_else(|| code!(__row::NONE), |index| code!(#index))
    });
    let label = &rule.label;
    let when = code!(__row::when(#index, #state, #label, #line, #condition, #target));
    amended("Rule", when, &more)
}

fn target_row(model: &Model, target: &Reference, history: Option<History>) -> TokenStream {
    let (state, label) = (target.state, model.target_label(target));
    let history = option(history.map(|history| match history {
        History::Shallow => code!(__graph::History::Shallow),
        History::Deep => code!(__graph::History::Deep),
    }));
    code!(__graph::Target { state: #state, label: #label, history: #history, __non_exhaustive: () })
}

pub fn condition_row((id, condition): (usize, &Condition)) -> TokenStream {
    let (index, line) = (number(id), line(condition.code.first));
    let (label, operands) = (&condition.code.label, &condition.operands);
    let is_lone = matches!(&operands[..], [operand] if operand == label);
    let more = (!is_lone).then(|| code!(__operands: &[#(#operands),*],));
    amended(
        "Condition",
        code!(__row::condition(#index, #label, #line)),
        &[more],
    )
}
