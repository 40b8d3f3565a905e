//! Splitting a condition into the operands that an observer hears of.

use std::convert::identity;

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::{BinOp, Expr, UnOp};

use super::Code;
use crate::tokens::{gaps, label};

pub struct Condition {
    pub code: Code,
    pub logic: Logic,
    /// The label of each operand, without its `!`.
    pub operands: Vec<String>,
}

pub enum Logic {
    /// `tokens` include the `!`, so that the compiler's messages about it read as written.
    Operand {
        index: usize,
        negated: bool,
        tokens: TokenStream,
    },
    Not(Box<Logic>),
    And(Box<Logic>, Box<Logic>),
    Or(Box<Logic>, Box<Logic>),
}

impl Condition {
    pub fn new(code: Code) -> Self {
        let mut operands = Vec::new();
        let tokens = &code.tokens;
        let mut parse = |tokens, restore: Restore| {
            Some(split(&syn::parse2(tokens).ok()?, restore, &mut operands))
        };
        let logic = may_be_compound(tokens)
            .then(|| {
                parse(tokens.clone(), identity)
                    .or_else(|| parse(gaps::fill(tokens.clone()), gaps::reopen))
            })
            .flatten();
        // What does not parse is left whole, for the compiler to explain.
        let logic = logic.unwrap_or_else(|| {
            operands.push(code.label.clone());
            Logic::Operand {
                index: 0,
                negated: false,
                tokens: tokens.clone(),
            }
        });
        Self {
            code,
            logic,
            operands,
        }
    }
}

/// Gives back the tokens that were written, from those that were parsed.
type Restore = fn(TokenStream) -> TokenStream;

/// Most conditions are one call, and parsing is the slowest thing that the macro does.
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

fn split(expr: &Expr, restore: Restore, operands: &mut Vec<String>) -> Logic {
    let mut core = expr;
    let mut negated = false;
    loop {
        match core {
            Expr::Paren(inner) => core = &inner.expr,
            Expr::Unary(unary) if matches!(unary.op, UnOp::Not(_)) => {
                core = &unary.expr;
                negated = !negated;
            }
            _ => break,
        }
    }

    let (binary, join): (_, fn(_, _) -> Logic) = match core {
        Expr::Binary(binary) if matches!(binary.op, BinOp::And(_)) => (binary, Logic::And),
        Expr::Binary(binary) if matches!(binary.op, BinOp::Or(_)) => (binary, Logic::Or),
        _ => {
            let index = operands.len();
            operands.push(label::expression(&restore(core.to_token_stream())));
            let tokens = restore(if negated { expr } else { core }.to_token_stream());
            return Logic::Operand {
                index,
                negated,
                tokens,
            };
        }
    };
    let left = Box::new(split(&binary.left, restore, operands));
    let joined = join(left, Box::new(split(&binary.right, restore, operands)));
    if negated {
        Logic::Not(Box::new(joined))
    } else {
        joined
    }
}
