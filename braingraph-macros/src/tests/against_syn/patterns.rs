use syn::Pat;
use syn::parse::Parser;

use super::{nest, text};
use crate::tokens::pattern::Pattern;

const LEAVES: &[&str] = &[
    "_",
    "..",
    "a",
    "A",
    "r#a",
    "ref a",
    "mut a",
    "ref mut a",
    "true",
    "1",
    "-1",
    "'|'",
    "\"a, b\"",
    "1..=9",
    "a..=b",
    "a..",
    "..=b",
    "a::b",
    "::a::B",
    "A::<B, C>::D",
    "<A as B<C, D>>::E",
    "m!(a, b)",
    "m! { a }",
    "()",
    "[]",
    "A()",
    "A {}",
    "A { .. }",
    "A { a, ref b, mut c, .. }",
    "A { #[cfg(a)] b }",
];

const FRAMES: &[&str] = &[
    "§",
    "(§)",
    "(§,)",
    "(x, §)",
    "[§]",
    "[x, §, ..]",
    "&§",
    "&&§",
    "&mut §",
    "x @ §",
    "ref x @ §",
    "X | §",
    "§ | X",
    "| § | X",
    "X(§)",
    "X::Y(x, §,)",
    "X::<Y, Z>(§, ..)",
    "X { x: § }",
    "X { 0: §, y, .. }",
    "X::<Y> { x: §, }",
];

fn by_syn(pat: &Pat) -> Pattern {
    let other = |parts| Pattern::Other(text(pat), parts);
    match pat {
        Pat::Wild(_) => Pattern::Wild,
        Pat::Rest(_) => Pattern::Rest,
        Pat::Paren(inner) => by_syn(&inner.pat),
        Pat::Ident(name) => {
            let inner = name.subpat.as_ref().map(|(_, pat)| Box::new(by_syn(pat)));
            Pattern::Name(name.ident.clone(), inner)
        }
        Pat::Or(or) => Pattern::Or(or.cases.iter().map(by_syn).collect()),
        Pat::TupleStruct(tuple) => {
            Pattern::TupleStruct(text(&tuple.path), tuple.elems.iter().map(by_syn).collect())
        }
        Pat::Struct(record) => {
            let fields = record.fields.iter();
            let fields = fields.map(|field| (text(&field.member), by_syn(&field.pat)));
            Pattern::Struct(text(&record.path), fields.collect())
        }
        Pat::Reference(to) => other(vec![by_syn(&to.pat)]),
        Pat::Slice(slice) => other(slice.elems.iter().map(by_syn).collect()),
        Pat::Tuple(tuple) => other(tuple.elems.iter().map(by_syn).collect()),
        _ => other(Vec::new()),
    }
}

#[test]
fn a_pattern_has_the_outline_that_syn_finds() {
    let mut compared = 0;
    let mut sources = nest(&["§", "X(§, y)"], &nest(FRAMES, LEAVES));
    sources.extend(nest(FRAMES, &nest(FRAMES, &["a", "..", "A::<B, C>::D"])));
    for source in sources {
        // Not every frame takes every leaf.
        let Ok(pat) = Pat::parse_multi_with_leading_vert.parse_str(&source) else {
            continue;
        };
        assert_eq!(
            Pattern::new(&source.parse().unwrap()),
            by_syn(&pat),
            "{source}"
        );
        compared += 1;
    }
    assert!(compared > 2_000, "only {compared} were patterns");
}

#[test]
fn only_lone_names_are_bound() {
    let source =
        "all @ S::Hit { c, p: [first, .., &last], bb: low..=high, m: m!(no) } | S::No(ref x)";
    let names = Pattern::new(&source.parse().unwrap()).names();
    assert_eq!(names, ["all", "c", "first", "last", "x"]);
}
