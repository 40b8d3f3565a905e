//! Signals: which patterns the present one fits, and which Rust raises more.

use proc_macro2::{Delimiter, TokenTree};

use super::machine::{Exit, Machine, Run};
use super::operands::{names, only_binds};
use crate::ir::lower::Source;
use crate::ir::{Access, Program};
use crate::model::Model;
use crate::tokens::{is_punct, label};

enum Raises {
    Nothing,
    /// These signals, whenever it runs.
    Surely(Vec<usize>),
    Perhaps,
}

pub struct Signals<'a> {
    /// The text of each signal that some fragment surely raises.
    pub raised: Vec<String>,
    by_fragment: Vec<Raises>,
    sources: &'a [Source<'a>],
}

impl<'a> Signals<'a> {
    pub fn new(model: &Model, program: &Program, sources: &'a [Source<'a>]) -> Self {
        let (raised, by_fragment) = (Vec::new(), Vec::new());
        let mut signals = Self {
            raised,
            by_fragment,
            sources,
        };
        let out = model.declarations.out.as_ref().map(ToString::to_string);
        for (fragment, source) in program.fragments.iter().zip(sources) {
            let found = match &out {
                Some(out) if fragment.access == Access::Write => signals.read(*source, out),
                _ => Raises::Nothing,
            };
            signals.by_fragment.push(found);
        }
        signals
    }

    fn read(&mut self, source: Source, out: &str) -> Raises {
        let (code, mut found) = (source.code(), Vec::new());
        let names = names(&code.label);
        let mentions = names
            .iter()
            .filter(|name| **name == out.trim_start_matches("r#"))
            .count();
        if mentions == 0 {
            return Raises::Nothing;
        }
        let mut tokens = Vec::from_iter(code.tokens.clone());
        if let [TokenTree::Group(block)] = &tokens[..]
            && block.delimiter() == Delimiter::Brace
        {
            tokens = Vec::from_iter(block.stream());
        }
        for statement in tokens.split(|token| is_punct(token, ';')) {
            if let [
                TokenTree::Ident(name),
                _,
                TokenTree::Ident(method),
                TokenTree::Group(signal),
            ] = statement
                && name == out
                && method == "raise"
            {
                let text = label::expression(&signal.stream());
                let known = self.raised.iter().position(|it| *it == text);
                found.push(known.unwrap_or(self.raised.len()));
                self.raised.extend(known.is_none().then_some(text));
            }
        }
        if found.len() == mentions && !names.contains(&"return") {
            Raises::Surely(found)
        } else {
            Raises::Perhaps
        }
    }

    fn pattern(&self, id: usize) -> &'a str {
        &self.sources[id].code().label
    }
}

impl Machine<'_> {
    pub fn may_raise(&mut self) {
        if self.is_waiting == Some(false) {
            self.is_waiting = None;
        }
    }

    /// Notes what a fragment that has run has raised.
    pub fn raise(&mut self, fragment: usize) -> Run {
        match (&self.signals.by_fragment[fragment], &mut self.steady) {
            (Raises::Nothing, _) => {}
            (_, None) => self.may_raise(),
            (Raises::Surely(signals), Some(steady)) => steady.queue.extend(signals),
            (Raises::Perhaps, Some(_)) => return Err(Exit::Abandon),
        }
        Ok(())
    }

    pub fn signals_wait(&mut self) -> bool {
        if let Some(steady) = &self.steady {
            return !steady.queue.is_empty();
        }
        // If it is embedded, its host may have raised some.
        let is_waiting = self.is_waiting == Some(true) || self.fork(2) == 0;
        *self.is_waiting.insert(is_waiting)
    }

    /// Whether the present signal fits the pattern that is this fragment.
    pub fn fits(&mut self, id: usize) -> Run<bool> {
        let pattern = self.signals.pattern(id);
        self.spend(2 + self.heard.len())?;
        if let Some(steady) = &self.steady {
            let signal = &self.signals.raised[steady.signal];
            let mut answer = Ok(false);
            for case in pattern.split(" | ") {
                match surely_fits(signal, case) {
                    Some(true) => return Ok(true),
                    Some(false) => {}
                    None => answer = Err(Exit::Abandon),
                }
            }
            return answer;
        }
        for &(earlier, fitted) in &self.heard {
            let earlier = self.signals.pattern(earlier);
            if earlier == pattern {
                return Ok(fitted);
            }
            if fitted && are_apart(earlier, pattern) {
                return Ok(false);
            }
        }
        let fits = self.fork(2) == 0;
        self.heard.push((id, fits));
        Ok(fits)
    }
}

/// A path or a number, and what follows it.
fn head(text: &str) -> (&str, &str) {
    text.split_at(text.find([' ', '(']).unwrap_or(text.len()))
}

/// Whether the two name different variants of one enum, or are different small numbers.
fn are_apart(one: &str, other: &str) -> bool {
    fn kind(text: &str) -> Option<(&str, &str)> {
        let path = head(text).0;
        let (owner, name) = path.rsplit_once("::").unwrap_or(("", path));
        // A name in capitals is a constant, which may equal anything.
        let is_variant = name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase);
        let is_number = text.parse::<u32>().is_ok_and(|it| it.to_string() == text);
        ((is_variant || is_number) && !text.contains('|')).then_some((owner, name))
    }
    matches!((kind(one), kind(other)), (Some(one), Some(other)) if one.0 == other.0 && one.1 != other.1)
}

fn surely_fits(signal: &str, pattern: &str) -> Option<bool> {
    let (path, fields) = head(pattern);
    if only_binds(pattern) && !pattern.contains(['(', ':'])
        || path == head(signal).0 && only_binds(fields)
    {
        return Some(true);
    }
    are_apart(signal, pattern).then_some(false)
}
