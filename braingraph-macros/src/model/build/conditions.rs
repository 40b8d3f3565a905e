//! The operands that are not plain Rust: `in A`, `ready A` and `let`.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};

use super::Builder;
use crate::model::condition::peel;
use crate::model::{Code, Condition, ConditionId, Logic, Query, Reference};
use crate::tokens;

/// Whether a `let` may stand in some place.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Binding {
    Allowed,
    /// Under `||` or `!`.
    Uncertain,
    OutsideRule,
}

#[derive(Default)]
struct Found {
    queries: Vec<(Query, Reference)>,
    has_refused_let: bool,
}

impl Builder<'_> {
    /// One that may not bind.
    pub fn condition(&mut self, code: Code) -> ConditionId {
        self.add_condition(code, Binding::OutsideRule)
    }

    pub fn rule_condition(&mut self, code: Code) -> ConditionId {
        self.add_condition(code, Binding::Allowed)
    }

    fn add_condition(&mut self, code: Code, binding: Binding) -> ConditionId {
        let mut condition = Condition::new(code);
        let mut found = Found::default();
        self.classify(&mut condition.logic, binding, &mut found);
        condition.queries = found.queries;
        // Each use of what it binds would be a further error.
        self.model.is_sound &= !found.has_refused_let;
        self.model.conditions.push(condition);
        self.model.conditions.len() - 1
    }

    fn classify(&mut self, logic: &mut Logic, binding: Binding, found: &mut Found) {
        let uncertain = if binding == Binding::Allowed {
            Binding::Uncertain
        } else {
            binding
        };
        match logic {
            Logic::And(left, right) => {
                self.classify(left, binding, found);
                self.classify(right, binding, found);
            }
            Logic::Or(left, right) => {
                self.classify(left, uncertain, found);
                self.classify(right, uncertain, found);
            }
            Logic::Not(inner) => self.classify(inner, uncertain, found),
            Logic::Operand {
                index,
                negated,
                tokens,
                end,
            } => {
                let (index, negated) = (*index, *negated);
                let (core, ..) = peel(Vec::from_iter(tokens.clone()), false, *end);
                let special = if tokens::word(&core).is_some_and(|word| word == "let") {
                    let binding = if negated { uncertain } else { binding };
                    let bound = self.binding(&core, binding, index, *end);
                    found.has_refused_let |= bound.is_none();
                    bound
                } else if let Some(keyword) = find_query(&core) {
                    self.query(&keyword, &core).map(|query| {
                        found.queries.push(query);
                        Logic::Query {
                            index,
                            negated,
                            query: found.queries.len() - 1,
                        }
                    })
                } else {
                    return;
                };
                match special {
                    Some(special) => *logic = special,
                    None => *tokens = TokenStream::new(),
                }
            }
            Logic::Query { .. } | Logic::Let { .. } => {}
        }
    }

    fn binding(
        &mut self,
        core: &[TokenTree],
        binding: Binding,
        index: usize,
        end: Span,
    ) -> Option<Logic> {
        let sign = tokens::pattern_end(core);
        let message = match binding {
            Binding::OutsideRule => {
                "only a `when` or a rule's `if` can bind names: test with `matches!(…)`"
            }
            Binding::Uncertain => {
                "a `let` is joined by `&&` alone, as under `||` or `!` it may bind nothing: write two rules, or test with `matches!(…)`"
            }
            Binding::Allowed if sign == 1 || sign == core.len() => {
                "expected a pattern, `=` and a value, as in `let Some(foe) = c.nearest()`"
            }
            Binding::Allowed => {
                // It stays, so that an editor completes the value.
                if sign + 1 == core.len() {
                    self.diagnostics
                        .error(core[sign].span(), "after this, expected a value");
                }
                return Some(Logic::Let {
                    index,
                    pattern: tokens::stream(&core[1..sign]),
                    value: tokens::stream(&core[sign + 1..]),
                    end,
                });
            }
        };
        self.diagnostics.error(core[0].span(), message);
        None
    }

    fn query(&mut self, keyword: &Ident, core: &[TokenTree]) -> Option<(Query, Reference)> {
        let [TokenTree::Ident(_), TokenTree::Ident(name)] = core else {
            self.diagnostics.error(keyword.span(), format!(
                "`{keyword}` takes the name of a state alone, and is joined only by `&&`, `||` and `!`, as in `!{keyword} Chase && c.sees()`"
            ));
            return None;
        };
        if self.is_exported {
            self.diagnostics.error(keyword.span(), format!(
                "a `routine!` knows no states: test `{keyword} {name}` in the brain that calls it"
            ));
            return None;
        }
        let state = self.resolve(name.clone())?;
        let query = if keyword == "in" {
            Query::In
        } else {
            Query::Ready
        };
        if query == Query::Ready && !self.declared[&state.state].has_cooldown {
            self.diagnostics.error(
                name.span(),
                format!(
                    "`{name}` has no cooldown: add `cooldown 2s;` to it, or write `!in {name}`"
                ),
            );
            return None;
        }
        self.model.other_mentions.push(name.clone());
        Some((query, state))
    }
}

/// The first `in` or `ready` that stands where Rust has an operand. Macros and blocks are not searched.
fn find_query(written: &[TokenTree]) -> Option<Ident> {
    (0..written.len()).find_map(|at| {
        let (before, rest) = written.split_at(at);
        let begins_operand = before.last().is_none_or(|last| {
            matches!(last, TokenTree::Punct(punct) if !matches!(punct.as_char(), '.' | '\''))
        });
        match &rest[0] {
            TokenTree::Ident(word)
                if begins_operand && (word == "in" || tokens::is_ready_query(rest)) =>
            {
                Some(word.clone())
            }
            TokenTree::Group(group)
                if group.delimiter() == Delimiter::Parenthesis
                    && !tokens::ends_with_macro_name(before) =>
            {
                find_query(&Vec::from_iter(group.stream()))
            }
            _ => None,
        }
    })
}
