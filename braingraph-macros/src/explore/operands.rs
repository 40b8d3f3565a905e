//! Which operands of a brain's conditions ask the same thing, as far as their text shows.

use std::collections::BTreeMap;

use crate::ir::lower::Source;
use crate::ir::{Piece, Program};
use crate::model::complements::canonical;
use crate::model::{ConditionId, Logic, Model};
use crate::tokens::label;

/// A fact, and whether it is true.
pub type Literal = (usize, bool);

#[derive(Clone, Copy)]
pub enum Operand {
    True,
    /// It may differ at each reading, as `rand::random()` does.
    Unsteady,
    /// It is true when the fact has this value.
    Fact(usize, bool),
}

/// What operands such as `a > b`, `b < a` and `a <= b` all ask.
pub struct Fact {
    pub text: String,
    /// Whether it reads a variable or a signal's binding, which a transition may change.
    pub is_local: bool,
    /// How many operands ask it.
    pub uses: usize,
}

pub struct Operands {
    pub facts: Vec<Fact>,
    /// For each condition, its operands.
    pub of: Vec<Vec<Operand>>,
    /// For each condition, whether it can go either way whatever else is true.
    pub stands_alone: Vec<bool>,
}

impl Operands {
    pub fn new(model: &Model, program: &Program, sources: &[Source]) -> Self {
        let declared = &model.declarations;
        let mut roots = Vec::new();
        roots.extend(model.usable_context().map(|it| it.name.to_string()));
        for record in [&declared.blackboard, &declared.params] {
            roots.extend(record.as_ref().map(|it| it.name.to_string()));
        }
        let (mut facts, mut ids) = (Vec::new(), BTreeMap::new());
        let mut of = vec![Vec::new(); model.conditions.len()];
        for fragment in &program.fragments {
            let Piece::Condition(id) = fragment.piece else {
                continue;
            };
            let condition = &model.conditions[id];
            // Each name that means something only here, and what tells it from its namesakes.
            let mut scope = Vec::new();
            for &variable in &fragment.variables {
                let name = model.variables[variable].name.to_string();
                scope.push((name.replace("r#", ""), variable.to_string(), true));
            }
            if let Some(pattern) = fragment.pattern {
                bind(&sources[pattern.0].code().label, "on", true, &mut scope);
            }
            for (index, text) in condition.operands.iter().enumerate() {
                let binding = find_let(&condition.logic, index);
                let (text, sense) = match &binding {
                    Some((pattern, value)) if is_any_some(pattern) => {
                        (format!("{value}.is_some()"), true)
                    }
                    Some(_) => (text.clone(), true),
                    None => canonical(text),
                };
                let (mut key, mut is_local) = (text.clone(), false);
                for (name, meaning, changes) in &scope {
                    if names(&text).contains(&&**name) {
                        key = format!("{key} @{meaning}");
                        is_local |= changes;
                    }
                }
                let is_foreign = |it: &str| !roots.iter().any(|root| root == it);
                let is_unsteady = text == "false"
                    || text.contains('{') && binding.is_none()
                    || key == text
                        && text.contains('(')
                        && names(&text).into_iter().all(is_foreign);
                if let Some((pattern, _)) = &binding {
                    bind(pattern, &key, is_local, &mut scope);
                }
                of[id].push(if text == "true" {
                    Operand::True
                } else if is_unsteady {
                    Operand::Unsteady
                } else {
                    let fact = *ids.entry(key).or_insert(facts.len());
                    if fact == facts.len() {
                        let uses = 0;
                        facts.push(Fact {
                            text,
                            is_local,
                            uses,
                        });
                    }
                    facts[fact].uses += 1;
                    Operand::Fact(fact, sense)
                });
            }
        }
        let mut stands_alone = Vec::new();
        for (operands, condition) in of.iter().zip(&model.conditions) {
            let is_alone = |it: &Operand| match *it {
                Operand::True => false,
                Operand::Unsteady => true,
                Operand::Fact(fact, _) => facts[fact].uses == 1,
            };
            stands_alone.push(condition.queries.is_empty() && operands.iter().all(is_alone));
        }
        Self {
            facts,
            of,
            stands_alone,
        }
    }

    /// The facts that a condition reads.
    pub fn facts_of(&self, id: ConditionId) -> Vec<usize> {
        let mut facts = Vec::new();
        for operand in &self.of[id] {
            if let Operand::Fact(fact, _) = operand {
                facts.push(*fact);
            }
        }
        facts
    }
}

/// Adds the names in a pattern to `scope`.
fn bind(pattern: &str, value: &str, is_local: bool, scope: &mut Vec<(String, String, bool)>) {
    for name in names(pattern) {
        if !name.starts_with(char::is_uppercase) {
            scope.push((name.to_owned(), format!("{pattern} = {value}"), is_local));
        }
    }
}

/// The pattern and the value of the operand at `at`, if it is a `let`.
fn find_let(logic: &Logic, at: usize) -> Option<(String, String)> {
    match logic {
        Logic::Let {
            index,
            pattern,
            value,
            ..
        } if *index == at => Some((label::expression(pattern), label::expression(value))),
        Logic::And(left, right) => find_let(left, at).or_else(|| find_let(right, at)),
        _ => None,
    }
}

fn is_any_some(pattern: &str) -> bool {
    pattern.strip_prefix("Some(").is_some_and(only_binds)
}

/// Whether a part of a pattern is made of bindings alone, and so fits anything.
pub fn only_binds(part: &str) -> bool {
    let is_binding = |name: &&str| {
        name.starts_with(|it: char| it.is_lowercase() || it == '_')
            && !["true", "false"].contains(name)
    };
    !part.contains(['"', '\'', '[']) && names(part).iter().all(is_binding)
}

/// The names and numbers in a piece of Rust.
pub fn names(text: &str) -> Vec<&str> {
    let (bytes, mut names, mut start, mut at) = (text.as_bytes(), Vec::new(), 0, 0);
    while at <= bytes.len() {
        if at == bytes.len()
            || !matches!(bytes[at], b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | 128..)
        {
            if start < at {
                names.push(&text[start..at]);
            }
            start = at + 1;
        }
        at += 1;
    }
    names
}
