//! The parts of one line: a title, a field, a rule or a target.

use std::string::String;
use std::vec::Vec;

use crate::review::change::description::{Field, Rule, State, Target};
use crate::review::change::tokens::{is_word, outer_matches, tokens};

/// The text that Mermaid draws for `text`.
pub(super) fn unescaped(text: &str) -> String {
    let text = text.replace("<br>", "");
    let mut parts = text.split('#');
    let mut plain = String::from(parts.next().unwrap_or_default());
    for part in parts {
        let escape = (part.split_once(';'))
            .filter(|(digits, _)| digits.bytes().all(|it| it.is_ascii_digit()))
            .and_then(|(digits, rest)| Some((char::from_u32(digits.parse().ok()?)?, rest)));
        let (c, rest) = escape.unwrap_or(('#', part));
        plain.push(c);
        plain.push_str(rest);
    }
    plain
}

/// Such as `Hurt(by: Entity) (committed, cooldown 12s)`.
pub(super) fn title(text: &str) -> Option<State> {
    let (head, mut marks) = match outer_matches(text, " ").first() {
        Some(&at) => (
            &text[..at],
            text[at..].strip_prefix(" (")?.strip_suffix(')')?,
        ),
        None => (text, ""),
    };
    let mut take = |mark: &str| {
        let rest = marks.strip_prefix(mark);
        marks = rest.map_or(marks, |rest| rest.trim_start_matches(", "));
        rest.is_some()
    };
    let (committed, parallel) = (take("committed"), take("parallel"));
    let cooldown = marks.strip_prefix("cooldown ");
    let name = name(head)?;
    (marks.is_empty() || cooldown.is_some()).then(|| State {
        name: name.into(),
        arguments: head[name.len()..].into(),
        committed,
        parallel,
        cooldown: cooldown.map(String::from),
        ..State::default()
    })
}

/// The name in `Name` or `Name(…)`.
pub(super) fn name(text: &str) -> Option<&str> {
    let name = text.split('(').next()?;
    // Not `is_word`, since a name may hold combining marks.
    let is_in_name = |c: char| is_word(c) || c == '#' || !c.is_ascii() && !c.is_whitespace();
    (!name.is_empty() && name.chars().all(is_in_name)).then_some(name)
}

/// Such as `forget: Duration = 3s`.
pub(super) fn field(kind: &'static str, text: &str) -> Option<Field> {
    let (name, rest) = text.split_once(": ")?;
    let is_after_type = |&at: &usize| {
        let ty = &rest[..at];
        ty.matches('<').count() + ty.matches("->").count() == ty.matches('>').count()
    };
    let equals = outer_matches(rest, " = ").into_iter().find(is_after_type);
    Some(Field {
        kind,
        name: name.into(),
        ty: rest[..equals.unwrap_or(rest.len())].into(),
        default: equals.map(|at| rest[at + 3..].into()),
        parts: Vec::new(),
    })
}

/// Such as `when c.sees() => Combat`, or the head of a `best`.
pub(super) fn rule(text: &str) -> Option<Rule> {
    let mut rule = Rule {
        trigger: text.into(),
        ..Rule::default()
    };
    if rule.keyword() != "best" {
        let (trigger, result) = split_at_arrow(text)?;
        rule.trigger = trigger.into();
        if result != "{…}" {
            rule.targets.push(target(result, "")?);
        }
    }
    let keywords = ["on", "when", "after", "done", "failed", "best"];
    keywords.contains(&rule.keyword()).then_some(rule)
}

/// Such as `bb.hunger if c.food() => Eat`.
pub(super) fn arm(text: &str) -> Option<Target> {
    let (score, result) = split_at_arrow(text)?;
    target(result, score)
}

/// Such as `Search(at) if c.heard()`.
pub(super) fn initial(text: &str) -> Option<Target> {
    match outer_matches(text, " if ").first() {
        Some(&at) => target(&text[..at], &text[at + 4..]),
        None => target(text, ""),
    }
}

/// The state that a step goes to, if it is a `goto`.
pub(super) fn goto(step: &str) -> Option<String> {
    let path = step
        .trim_start_matches(['›', '·', ' '])
        .strip_prefix("goto ")?;
    tokens(path)
        .first()
        .filter(|word| word.starts_with(is_word))?;
    Some(target(path, "")?.state)
}

fn split_at_arrow(text: &str) -> Option<(&str, &str)> {
    let &at = outer_matches(text, " => ").last()?;
    Some((&text[..at], &text[at + 4..]))
}

fn target(text: &str, choice: &str) -> Option<Target> {
    let before_name = [" ", "."]
        .iter()
        .flat_map(|it| outer_matches(text, it))
        .max();
    Some(Target {
        state: name(&text[before_name.map_or(0, |at| at + 1)..])?.into(),
        text: text.into(),
        choice: choice.into(),
    })
}
