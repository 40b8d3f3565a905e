//! Whether one pattern matches all that another does, as far as their text shows.

use crate::tokens::pattern::Pattern;

pub fn covers(wide: &Pattern, narrow: &Pattern) -> bool {
    match (core(wide), core(narrow)) {
        (wide, _) if matches_anything(wide) => true,
        (wide, Pattern::Or(cases)) => cases.iter().all(|case| covers(wide, case)),
        (Pattern::Or(cases), narrow) => cases.iter().any(|case| covers(case, narrow)),
        (Pattern::Struct(path, wide), Pattern::Struct(other, narrow)) if path == other => {
            wide.iter().all(|(name, field)| {
                let twin = narrow.iter().find(|(other, _)| other == name);
                matches_anything(field) || twin.is_some_and(|(_, twin)| covers(field, twin))
            })
        }
        (Pattern::TupleStruct(path, wide), Pattern::TupleStruct(other, narrow))
            if path == other =>
        {
            let has_rest =
                |parts: &[Pattern]| parts.iter().any(|part| matches!(part, Pattern::Rest));
            let mut pairs = wide.iter().zip(narrow);
            wide.iter().all(matches_anything)
                || !has_rest(wide)
                    && !has_rest(narrow)
                    && pairs.all(|(wide, narrow)| covers(wide, narrow))
        }
        (Pattern::Name(wide, _), Pattern::Name(narrow, _)) => wide == narrow,
        (Pattern::Other(wide, _), Pattern::Other(narrow, _)) => wide == narrow,
        _ => false,
    }
}

/// The pattern without its `name @`.
fn core(pattern: &Pattern) -> &Pattern {
    match pattern {
        Pattern::Name(_, Some(inner)) => core(inner),
        _ => pattern,
    }
}

/// A capitalised name is taken for a variant or a constant, and any other for a binding.
fn matches_anything(pattern: &Pattern) -> bool {
    match core(pattern) {
        Pattern::Wild | Pattern::Rest => true,
        Pattern::Name(name, _) => !name.to_string().starts_with(char::is_uppercase),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wider_pattern_covers_a_narrower_one() {
        let pattern = |text: &str| Pattern::new(&text.parse().unwrap());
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
