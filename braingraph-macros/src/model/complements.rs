//! Operands that are each other's opposites, as far as their text shows.

use super::{Condition, Logic};

/// The two sides of a comparison, and its operator. A label has spaces around binary operators only.
pub fn comparison(text: &str) -> Option<(&str, &str, &str)> {
    let (bytes, mut depth, mut at) = (text.as_bytes(), 0, 0);
    while at < bytes.len() {
        let length = match bytes[at..] {
            [b'|', ..] if depth == 0 => return None,
            [b'"' | b'\'', ..] => return None,
            [b' ', b'<' | b'>', b' ', ..] => 1,
            [b' ', b'<' | b'>' | b'=' | b'!', b'=', b' ', ..] => 2,
            _ => 0,
        };
        match bytes[at] {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth -= 1,
            _ if length > 0 && depth == 0 => {
                return Some((
                    &text[..at],
                    &text[at + 1..=at + length],
                    &text[at + length + 2..],
                ));
            }
            _ => {}
        }
        at += 1;
    }
    None
}

/// The one spelling of an operand and its complement, and which of the two it is.
pub fn canonical(text: &str) -> (String, bool) {
    if let Some((left, operator, right)) = comparison(text) {
        return match operator {
            "<" | ">=" => (format!("{left} < {right}"), operator == "<"),
            ">" | "<=" => (format!("{right} < {left}"), operator == ">"),
            _ => (
                format!("{} == {}", left.min(right), left.max(right)),
                operator == "==",
            ),
        };
    }
    for (no, yes) in [(".is_none()", ".is_some()"), (".is_err()", ".is_ok()")] {
        // In `a & b.is_none()` the method is not asked of the whole.
        if let Some(value) = text
            .strip_suffix(no)
            .filter(|it| ![" & ", " | ", " ^ "].iter().any(|op| it.contains(op)))
        {
            return (format!("{value}{yes}"), false);
        }
    }
    (text.to_owned(), true)
}

/// Whether one of `conditions` is always true, as of `x` and `!x`.
pub fn cover_all(conditions: &[&Condition]) -> bool {
    const MOST_FACTS: usize = 8;

    let (mut facts, mut literals) = (Vec::new(), Vec::new());
    for condition in conditions {
        let mut own = Vec::new();
        for operand in &condition.operands {
            let (fact, sense) = canonical(operand);
            let known = facts.iter().position(|it| *it == fact);
            own.push((known.unwrap_or(facts.len()), sense));
            facts.extend(known.is_none().then_some(fact));
        }
        literals.push(own);
    }
    let is_covered = |values: usize| {
        (0..conditions.len()).any(|at| holds(&conditions[at].logic, &literals[at], values))
    };
    facts.len() <= MOST_FACTS && (0..1 << facts.len()).all(is_covered)
}

/// `values` has a bit for each fact. `literals` has each operand's fact, and the value that makes it true.
fn holds(logic: &Logic, literals: &[(usize, bool)], values: usize) -> bool {
    let holds = |part| holds(part, literals, values);
    match logic {
        Logic::Operand { index, negated, .. } | Logic::Query { index, negated, .. } => {
            let (fact, sense) = literals[*index];
            (values >> fact & 1 == usize::from(sense)) != *negated
        }
        Logic::Let { .. } => false,
        Logic::Not(inner) => !holds(inner),
        Logic::And(left, right) => holds(left) && holds(right),
        Logic::Or(left, right) => holds(left) || holds(right),
    }
}
