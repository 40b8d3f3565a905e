//! How many tokens long the expression, pattern or type at the head of a list is.
//!
//! Rust never sets two operands side by side. So `c.ready() for 2s` ends before `for`, and a
//! forgotten `;` does not swallow the next line. Code that is cut short, like `c.`, is measured
//! as far as it goes.

use proc_macro2::{Delimiter, TokenTree};

use super::scanner;
pub use super::scanner::{LineStarts, Until};
pub use super::token::{angles, is_block_like};
use super::token::{delimiter, is_keyword, operator, word};

pub fn expression(tokens: &[TokenTree], until: Until) -> usize {
    expression_in_line(tokens, until, &LineStarts::NONE)
}

/// The same where another line may follow a half-typed expression.
pub fn expression_in_line(tokens: &[TokenTree], until: Until, starts: &LineStarts) -> usize {
    scanner::scan(tokens, until, starts).length
}

pub fn pattern(tokens: &[TokenTree]) -> usize {
    until_second_operand(tokens, |rest| {
        matches!(operator(rest), Some("=>" | "->" | ";")) || word(rest).is_some_and(|w| w == "if")
    })
}

pub fn ty(tokens: &[TokenTree]) -> usize {
    until_second_operand(tokens, |rest| {
        matches!(operator(rest), Some("=" | "," | ";" | "#"))
    })
}

/// A pattern that a `,` may follow.
pub fn pattern_in_list(tokens: &[TokenTree]) -> usize {
    until_second_operand(&tokens[..pattern(tokens)], |rest| {
        operator(rest) == Some(",")
    })
}

/// The type after `->`, which a body may follow.
pub fn output(tokens: &[TokenTree]) -> usize {
    until_second_operand(&tokens[..ty(tokens)], |rest| {
        delimiter(rest) == Some(Delimiter::Brace)
    })
}

/// Names with `::` between them.
pub fn path(tokens: &[TokenTree]) -> usize {
    let segment = |at: usize| usize::from(matches!(tokens.get(at), Some(TokenTree::Ident(_))));
    let mut length = segment(0);
    while operator(&tokens[length..]) == Some("::") {
        length += 2 + segment(length + 2);
    }
    length
}

fn until_second_operand(tokens: &[TokenTree], is_end: impl Fn(&[TokenTree]) -> bool) -> usize {
    let mut at = 0;
    let mut after_operand = false;
    while at < tokens.len() && !is_end(&tokens[at..]) {
        let rest = &tokens[at..];
        let (length, is_operand) = match &rest[0] {
            TokenTree::Ident(_) if after_operand => break,
            TokenTree::Ident(ident) if ident == "for" => (1 + angles(&rest[1..]), false),
            // The name of an ABI, as in `extern "C" fn()`, is no operand.
            TokenTree::Ident(ident) if ident == "extern" => (
                1 + usize::from(matches!(rest.get(1), Some(TokenTree::Literal(_)))),
                false,
            ),
            TokenTree::Ident(ident) => (1, !is_keyword(&ident.to_string())),
            TokenTree::Punct(_) => match operator(rest).unwrap_or("?") {
                "<" | "<<" => (angles(rest), true),
                "'" => (2, false),
                other => (other.len(), false),
            },
            _ => (1, true),
        };
        at += length;
        after_operand = is_operand;
    }
    at.min(tokens.len())
}

#[cfg(test)]
mod tests {
    use proc_macro2::TokenStream;

    use super::*;

    /// Each case has a `§` where the measure must end.
    fn check(measure: impl Fn(&[TokenTree]) -> usize, cases: &[&str]) {
        let lex = |text: &str| Vec::from_iter(text.parse::<TokenStream>().unwrap());
        for case in cases {
            let (head, _) = case.split_once('§').unwrap();
            assert_eq!(
                measure(&lex(&case.replace('§', " "))),
                lex(head).len(),
                "{case}"
            );
        }
    }

    #[test]
    fn an_expression_ends_at_a_second_operand_or_a_separator() {
        let starts = LineStarts {
            words: &["after", "initial", "state"],
            ..LineStarts::NONE
        };
        check(
            |tokens| expression_in_line(tokens, Until::End, &starts),
            &[
                "!c.sees() § for p.forget => A;",
                "c.ok() § initial A;",
                "c.get::<A, Vec<B>>().0 as f32 > 1.0 § -> A;",
                "<T as U>::f(x)? § , next",
                "if a { b } else if c { d } else { e } § else {}",
                "match x { _ => 1 } + 2 § if y",
                "Spawn { wave } § else {}",
                "matches!(x, A) && v[0] § => A",
                "|a, b| a + b § , next",
                "|x| -> Vec<u8> { x } § , next",
                "p as *const Cell<u8> == q § => A;",
                "n as usize < 3 § => A;",
                "&raw const x == p § => A;",
                "c. § => A;",
                "c. § for 2s",
                "c. § after 1s => A;",
                "c.state § initial A;",
                "§ => A;",
            ],
        );
    }

    #[test]
    fn each_limit_ends_an_expression() {
        let until = |until| move |tokens: &[TokenTree]| expression(tokens, until);
        check(
            until(Until::Braces),
            &["count § { run A; }", "c. § { } else {}"],
        );
        check(until(Until::Range), &["p.low * 2.0 § ..p.high;"]);
        check(
            until(Until::Statement),
            &[
                "if let A { x } = y { f(x); } else { g(); } § *c += 1;",
                "for A { x } in 0..n { f(x); } § (a).b();",
                "match x { _ => y }.go() § ;",
                "{ f(); } § -x;",
            ],
        );
    }

    #[test]
    fn patterns_and_types_end_likewise() {
        check(
            pattern,
            &[
                "A::B { x, .. } | A::C(ref y) § if x",
                "A::B § Dead;",
                "1..=3 § -> A",
            ],
        );
        check(
            ty,
            &[
                "Map<A, fn(B) -> C> § = x",
                "&'static mut dyn for<'a> Fn(&'a A) § , next",
                "unsafe extern \"C\" fn(u8) -> u8 § = f",
                "Signal<'_> § commands A;",
            ],
        );
    }
}
