//! `wait`: for a time, a condition or a signal.

use proc_macro2::{Delimiter, TokenTree};

use super::keywords::at_keyword_and_operand;
use super::parser::Parser;
use super::tree::{Action, Labelled, StepKind};
use crate::tokens::extent::{self, Until};
use crate::tokens::{self, Cursor};

impl Parser<'_> {
    pub fn wait(&mut self, input: &mut Cursor) -> Labelled {
        if at_on_and_pattern(input) {
            input.skip(1);
            return self.wait_on(input);
        }
        if self
            .keyword(input, &["until"], at_keyword_and_operand(input))
            .is_some()
        {
            let condition = self.condition(input, Until::End);
            return (
                format!("wait until {}", condition.label),
                StepKind::WaitUntil(condition),
            );
        }
        let low = self.duration(input, Until::Range);
        if input.at_operator("..=") {
            self.diagnostics
                .error_on(input.take(3), "write `..`: a wait is drawn below its end");
        } else if !input.eat_operator("..") {
            return (
                format!("wait {}", low.code.label),
                StepKind::Action(Action::Wait(low)),
            );
        }
        let high = self.duration(input, Until::Range);
        let label = format!("wait {}..{}", low.code.label, high.code.label);
        (label, StepKind::Action(Action::WaitBetween(low, high)))
    }

    fn wait_on(&mut self, input: &mut Cursor) -> Labelled {
        let length = extent::pattern_in_list(input.rest());
        let pattern = self.rust(input, length);
        let condition = input
            .eat_word("if")
            .then(|| self.condition(input, Until::End));
        let has_arrow = (input.at_operator("=>") || input.at_operator("->")) && self.arrow(input);
        let effect = if has_arrow && !input.at_braces() {
            self.expected(
                input,
                "a block, as in `=> { bb.by = by; }`: to leave the state, put a `goto` after this step",
            );
            input.skip(extent::expression(input.rest(), Until::End));
            None
        } else {
            has_arrow.then(|| self.rust(input, 1))
        };
        let parts = [(" if ", &condition), (" => ", &effect)];
        let parts = parts.map(|(joint, code)| code.as_ref().map(|it| joint.to_owned() + &it.label));
        let label =
            format!("wait on {}", pattern.label) + &parts.map(Option::unwrap_or_default).concat();
        (
            label,
            StepKind::WaitOn {
                pattern,
                condition,
                effect,
            },
        )
    }
}

/// `on` may also be the user's own name, as in `wait on.delay;` and `wait on(3);`.
fn at_on_and_pattern(input: &Cursor) -> bool {
    if !input.at_word("on") {
        return false;
    }
    let rest = input.ahead(1);
    let length = extent::pattern_in_list(rest);
    let has_tail = tokens::operator(&rest[length..]) == Some("=>")
        || tokens::word(&rest[length..]).is_some_and(|word| word == "if");
    let may_be_pattern = matches!(
        tokens::operator(rest),
        None | Some("&" | "-" | "::" | "<" | "'")
    );
    let is_guarded = may_be_pattern && length > 0 && has_tail && !ends_in_operator(&rest[..length]);
    at_keyword_and_operand(input) || is_guarded || has_wildcard(rest)
}

/// In `on - if a { b } else { c }`, the `if` is an operand and no guard.
fn ends_in_operator(pattern: &[TokenTree]) -> bool {
    matches!(pattern.last(), Some(TokenTree::Punct(_)))
}

/// As in `(Kind::Hit, _)`, which can be no call's arguments.
fn has_wildcard(rest: &[TokenTree]) -> bool {
    let [TokenTree::Group(group), ..] = rest else {
        return false;
    };
    let inner = Vec::from_iter(group.stream());
    let mut parts = inner.split(|token| tokens::is_punct(token, ','));
    group.delimiter() != Delimiter::Brace
        && parts.any(|part| matches!(part, [TokenTree::Ident(word)] if word == "_"))
}
