//! Whether one pattern matches all that another does, as far as their text shows.

use syn::{Member, Pat, Path};

pub fn covers(wide: &Pat, narrow: &Pat) -> bool {
    match (core(wide), core(narrow)) {
        (wide, _) if matches_anything(wide) => true,
        (wide, Pat::Or(narrow)) => narrow.cases.iter().all(|case| covers(wide, case)),
        (Pat::Or(wide), narrow) => wide.cases.iter().any(|case| covers(case, narrow)),
        (Pat::Struct(wide), Pat::Struct(narrow)) if same_path(&wide.path, &narrow.path) => {
            wide.fields.iter().all(|field| {
                let twin = narrow
                    .fields
                    .iter()
                    .find(|other| same_member(&other.member, &field.member));
                matches_anything(&field.pat)
                    || twin.is_some_and(|twin| covers(&field.pat, &twin.pat))
            })
        }
        (Pat::TupleStruct(wide), Pat::TupleStruct(narrow))
            if same_path(&wide.path, &narrow.path) =>
        {
            let has_rest = wide
                .elems
                .iter()
                .chain(&narrow.elems)
                .any(|pat| matches!(pat, Pat::Rest(_)));
            let mut pairs = wide.elems.iter().zip(&narrow.elems);
            wide.elems.iter().all(matches_anything)
                || !has_rest && pairs.all(|(wide, narrow)| covers(wide, narrow))
        }
        (wide, narrow) => text(wide) == text(narrow),
    }
}

/// The pattern without its parentheses or its `name @`.
fn core(pat: &Pat) -> &Pat {
    match pat {
        Pat::Paren(inner) => core(&inner.pat),
        Pat::Ident(binding) => binding
            .subpat
            .as_ref()
            .map_or(pat, |(_, inner)| core(inner)),
        _ => pat,
    }
}

/// A capitalised name is taken for a variant or a constant, and any other for a binding.
fn matches_anything(pat: &Pat) -> bool {
    match core(pat) {
        Pat::Wild(_) | Pat::Rest(_) => true,
        Pat::Ident(binding) => !binding.ident.to_string().starts_with(char::is_uppercase),
        _ => false,
    }
}

fn same_path(one: &Path, other: &Path) -> bool {
    text(one) == text(other)
}

fn same_member(one: &Member, other: &Member) -> bool {
    text(one) == text(other)
}

fn text(node: &impl quote::ToTokens) -> String {
    crate::tokens::label::expression(&node.to_token_stream())
}

#[cfg(test)]
mod tests {
    use syn::parse::Parser;

    use super::*;

    #[test]
    fn a_wider_pattern_covers_a_narrower_one() {
        let pattern = |text| Pat::parse_multi.parse_str(text).unwrap();
        for (wide, narrow) in [
            ("_", "S::A"),
            ("any", "Died"),
            ("S::A | S::B", "S::B"),
            ("S::Hit { .. }", "S::Hit { by: 3, .. }"),
            ("S::Hit { by }", "all @ S::Hit { by: 3 }"),
            ("S::Roll(..)", "S::Roll(1, _)"),
            ("S::Roll(1, _)", "S::Roll(1, 2)"),
        ] {
            assert!(
                covers(&pattern(wide), &pattern(narrow)),
                "{wide} covers {narrow}"
            );
            assert!(
                !covers(&pattern(narrow), &pattern(wide)),
                "{narrow} is within {wide}"
            );
        }
    }
}
