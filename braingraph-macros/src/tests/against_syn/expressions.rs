use proc_macro2::{Span, TokenStream};
use syn::{BinOp, Expr, UnOp};

use super::{nest, text};
use crate::model::{Code, Condition, Logic};
use crate::tokens::shape::Shape;

const OPERANDS: &[&str] = &[
    "a",
    "c.f(a && b)",
    "t.0.a",
    "v[a || b]?",
    "c.next().await",
    "c.state",
    "()",
    "(a,)",
    "(a, b && c)",
    "[a && b]",
    "\"a && b\"",
    "1.5",
    "::a::B",
    "f::<A, Vec<B>>()",
    "c.f::<{ a && b }>()",
    "<A as B<C>>::f()",
    "<<A>::B>::C",
    "f::<&&A, fn() -> B>()",
    "m!(a && b)",
    "m! { a || b }",
    "K { a }",
    "K::<A> { a }",
    "K { a }.b",
    "{ a && b }",
    "unsafe { a }",
    "const { a }",
    "async move { a }",
    "'x: { a }",
    "'x: loop { a }",
    "if a && b { c } else { d }",
    "if a { b } else if c || d { e } else { f }",
    "if let K { a } | L = b && c { d } else { e }",
    "if { a } && b { c } else { d }",
    "match a || b { _ => c }",
    "match || a { _ => b }",
    "while a && b {}",
    "for a in b..c {}",
    "|| a",
    "|a| a",
    "|a: &&A, (b | c)| a",
    "move || a",
    "async move |a| a",
    "|a| -> bool { a }",
    "return a",
    "break 'x a",
    "&raw const a",
    "a as u8",
    "a as *const B<C>",
    "a as b::C<D, E>",
    "a as &'static B",
    "a as fn(B) -> C",
    "a as <B as C>::D",
    "a as _",
];

/// An operator after one of these would act on a `!` or a range, so the walk does not look for it.
const OPEN_ENDED: &[&str] = &["return", "..", "a..", "..b"];

const FRAMES: &[&str] = &[
    "§",
    "(§)",
    "!§",
    "!!§",
    "!(§)",
    "-§",
    "*§",
    "&§",
    "&&§",
    "&mut §",
    "x && §",
    "§ && x",
    "x || §",
    "§ || x",
    "x&&§",
    "x || § && y",
    "x && § || y",
    "x & §",
    "§ | x",
    "§ == x",
    "x != §",
    "x < §",
    "§ > x",
    "x << §",
    "§ + x",
    "§ as u8",
    "x = §",
    "§ |= x",
    "x..§",
    "..=§",
    "|x| §",
    "(§).f()",
    "x && let Some(y) = §",
];

/// The logic with all its grouping shown, and each operand as its label and its code.
fn described(logic: &Logic, labels: &[String]) -> String {
    let part = |logic| described(logic, labels);
    match logic {
        Logic::Operand {
            index,
            negated,
            tokens,
            ..
        } => operand(*negated, &labels[*index], &text(tokens)),
        Logic::Query { .. } | Logic::Let { .. } => unreachable!("only the builder makes these"),
        Logic::Not(inner) => format!("not {}", part(inner)),
        Logic::And(left, right) => format!("({} and {})", part(left), part(right)),
        Logic::Or(left, right) => format!("({} or {})", part(left), part(right)),
    }
}

fn operand(negated: bool, label: &str, code: &str) -> String {
    if negated {
        format!("not `{label}` as `{code}`")
    } else {
        assert_eq!(label, code);
        format!("`{label}`")
    }
}

fn split_by_walk(source: &str) -> String {
    let tokens: TokenStream = source.parse().unwrap();
    let condition = Condition::new(Code {
        label: text(&tokens),
        tokens,
        first: Span::call_site(),
        last: Span::call_site(),
        lint_levels: TokenStream::new(),
    });
    described(&condition.logic, &condition.operands)
}

fn split_by_syn(written: &Expr) -> String {
    let (mut core, mut negated) = (written, false);
    loop {
        core = match core {
            Expr::Paren(inner) => &inner.expr,
            Expr::Unary(unary) if matches!(unary.op, UnOp::Not(_)) => {
                negated = !negated;
                &unary.expr
            }
            _ => break,
        };
    }
    let (binary, join) = match core {
        Expr::Binary(binary) if matches!(binary.op, BinOp::And(_)) => (binary, "and"),
        Expr::Binary(binary) if matches!(binary.op, BinOp::Or(_)) => (binary, "or"),
        _ => {
            return operand(
                negated,
                &text(core),
                &text(if negated { written } else { core }),
            );
        }
    };
    let (left, right) = (split_by_syn(&binary.left), split_by_syn(&binary.right));
    format!(
        "{}({left} {join} {right})",
        if negated { "not " } else { "" }
    )
}

fn shape_by_syn(expr: &Expr) -> Shape {
    let length = |expr: &Expr| quote::quote!(#expr).into_iter().count();
    match expr {
        Expr::Assign(_) => Shape::Assignment,
        Expr::Binary(binary) => match binary.op {
            BinOp::And(_) => Shape::And(length(&binary.left)),
            BinOp::Or(_) => Shape::Or(length(&binary.left)),
            _ => Shape::Infix,
        },
        Expr::Cast(_) | Expr::Range(_) => Shape::Infix,
        Expr::Closure(_) | Expr::RawAddr(_) | Expr::Reference(_) | Expr::Unary(_) => Shape::Prefix,
        Expr::Struct(_) => Shape::Struct,
        _ => Shape::Other,
    }
}

#[test]
fn an_expression_has_the_shape_and_the_operands_that_syn_finds() {
    let mut compared = 0;
    let mut sources = nest(&["§", "!(§)", "x && § || y"], &nest(FRAMES, OPERANDS));
    sources.extend(nest(FRAMES, &nest(FRAMES, &["a", "K { a }"])));
    sources.extend(nest(&["§", "!§", "x && §", "x || (§) && y"], OPEN_ENDED));
    for source in sources {
        // Not every frame takes every operand.
        let Ok(expr) = syn::parse_str::<Expr>(&source) else {
            continue;
        };
        let tokens = Vec::from_iter(source.parse::<TokenStream>().unwrap());
        assert_eq!(Shape::of(&tokens), shape_by_syn(&expr), "{source}");
        assert_eq!(split_by_walk(&source), split_by_syn(&expr), "{source}");
        compared += 1;
    }
    assert!(compared > 6_000, "only {compared} were expressions");
}

#[test]
fn half_typed_code_is_split_as_it_will_be_when_whole() {
    for source in [
        "a && c.§",
        "c.§ && a",
        "!c.§ || a",
        "!(a || c.§) && b",
        "a && f(c.§)",
        "a && c.§ < 3",
        "a || !§",
        "a && b == §",
        "(a > §) && b",
        "a && B::§",
    ] {
        let whole = syn::parse_str(&source.replace('§', "typed")).unwrap();
        let expected = split_by_syn(&whole)
            .replace(" typed", "")
            .replace("typed", "");
        let found = split_by_walk(&source.replace('§', " "));
        assert_eq!(
            found.replace(' ', ""),
            expected.replace(' ', ""),
            "{source}"
        );
    }
}
