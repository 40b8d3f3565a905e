//! Splitting a condition into the operands that an observer hears of.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};

use super::{Code, Reference};
use crate::tokens::pattern::Pattern;
use crate::tokens::shape::{self, Shape};
use crate::tokens::{is_punct, label, stream};

pub struct Condition {
    pub code: Code,
    pub logic: Logic,
    /// The label of each operand, without its `!`.
    pub operands: Vec<String>,
    pub queries: Vec<(Query, Reference)>,
}

/// What an operand asks of a state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Query {
    In,
    Ready,
}

pub enum Logic {
    /// `tokens` include the `!`, so that the compiler's messages about it read as written.
    Operand {
        index: usize,
        negated: bool,
        tokens: TokenStream,
        /// Where to report that it is cut short.
        end: Span,
    },
    Query {
        index: usize,
        negated: bool,
        /// In [`Condition::queries`].
        query: usize,
    },
    /// Only under a chain of `And` from the top.
    Let {
        index: usize,
        pattern: TokenStream,
        value: TokenStream,
        end: Span,
    },
    Not(Box<Logic>),
    And(Box<Logic>, Box<Logic>),
    Or(Box<Logic>, Box<Logic>),
}

impl Condition {
    /// Every operand is taken for Rust. The builder then finds the queries and the `let`s.
    pub fn new(code: Code) -> Self {
        let mut operands = Vec::new();
        let logic = if may_be_compound(&code.tokens) {
            split(
                &Vec::from_iter(code.tokens.clone()),
                code.last,
                &mut operands,
            )
        } else {
            operands.push(code.label.clone());
            Logic::Operand {
                index: 0,
                negated: false,
                tokens: code.tokens.clone(),
                end: code.last,
            }
        };
        Self {
            code,
            logic,
            operands,
            queries: Vec::new(),
        }
    }

    /// Whether it has a `let`.
    pub fn binds(&self) -> bool {
        !self.logic.patterns().is_empty()
    }

    /// The variables that its `let`s bind, each once. A capitalised name is taken for a constant.
    pub fn bound_names(&self) -> Vec<Ident> {
        let mut names = Vec::new();
        for name in self
            .logic
            .patterns()
            .into_iter()
            .flat_map(|it| Pattern::new(it).names())
        {
            if !name.to_string().starts_with(char::is_uppercase) && !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    /// Whether the last pattern that binds `name` has it as `mut name`.
    pub fn binds_as_mut(&self, name: &Ident) -> bool {
        let is_mut = |before: &[TokenTree], word: &Ident| {
            let after = |it: &str| {
                before
                    .iter()
                    .rev()
                    .nth(1)
                    .is_some_and(|token| token.to_string() == it)
            };
            word == name
                && before
                    .last()
                    .is_some_and(|token| token.to_string() == "mut")
                && !after("ref")
                && !after("&")
        };
        let mut patterns = self.logic.patterns().into_iter();
        patterns
            .rfind(|it| Pattern::new(it).names().contains(name))
            .is_some_and(|it| crate::tokens::find_ident(it.clone(), &is_mut).is_some())
    }
}

impl Logic {
    fn patterns(&self) -> Vec<&TokenStream> {
        match self {
            Self::Let { pattern, .. } => vec![pattern],
            Self::And(left, right) => [left.patterns(), right.patterns()].concat(),
            _ => Vec::new(),
        }
    }
}

/// Most conditions are one call, and need no second walk.
fn may_be_compound(tokens: &TokenStream) -> bool {
    tokens
        .clone()
        .into_iter()
        .enumerate()
        .any(|(at, token)| match token {
            TokenTree::Punct(punct) => matches!(punct.as_char(), '&' | '|' | '!'),
            TokenTree::Group(_) => at == 0,
            _ => false,
        })
}

/// Half-typed code is split as the finished code will be. To complete after `c.`, rust-analyzer
/// expands the block twice, once with a name put in at the cursor, and the outputs must agree.
fn split(written: &[TokenTree], end: Span, operands: &mut Vec<String>) -> Logic {
    let (core, negated, end) = peel(written.to_vec(), false, end);
    let (at, join): (_, fn(_, _) -> Logic) = match Shape::of(&core) {
        Shape::And(at) => (at, Logic::And),
        Shape::Or(at) => (at, Logic::Or),
        _ => {
            let index = operands.len();
            operands.push(label::expression(&stream(&core)));
            let tokens = match written {
                [] => syn::Error::new(end, "expected a condition after `&&` or `||`")
                    .to_compile_error(),
                _ if negated => stream(written),
                _ => stream(&core),
            };
            return Logic::Operand {
                index,
                negated,
                tokens,
                end,
            };
        }
    };
    let left = Box::new(split(&core[..at], core[at].span(), operands));
    let joined = join(left, Box::new(split(&core[at + 2..], end, operands)));
    if negated {
        Logic::Not(Box::new(joined))
    } else {
        joined
    }
}

/// Takes off the parentheses and each `!` around all of `tokens`, and gives what is left,
/// whether that is negated, and where it ends.
pub fn peel(tokens: Vec<TokenTree>, negated: bool, end: Span) -> (Vec<TokenTree>, bool, Span) {
    match &tokens[..] {
        [TokenTree::Group(group)] if group.delimiter() == Delimiter::Parenthesis => {
            let inner = Vec::from_iter(group.stream());
            if shape::is_expression(&inner) {
                return peel(inner, negated, group.span_close());
            }
        }
        [bang, rest @ ..] if is_punct(bang, '!') && Shape::of(&tokens) == Shape::Prefix => {
            return peel(rest.to_vec(), !negated, end);
        }
        _ => {}
    }
    (tokens, negated, end)
}
