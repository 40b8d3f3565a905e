//! `variant`, and the lines `replace` and `extend` in it.

use std::mem::{replace, take};

use proc_macro2::{Delimiter, TokenTree};

use super::conditional::Place;
use super::keywords::STATES;
use super::parser::Parser;
use super::tree::{Change, Notes, State, Variant};
use crate::tokens::{self, Cursor};

/// Whether a variant is ahead, after its attributes and its visibility.
pub fn at_variant(input: &Cursor) -> bool {
    let mut rest = input.rest();
    while let [hash, TokenTree::Group(group), after @ ..] = rest
        && tokens::is_punct(hash, '#')
        && group.delimiter() == Delimiter::Bracket
    {
        rest = after;
    }
    if tokens::word(rest).is_some_and(|word| word == "pub") {
        let is_restricted = tokens::delimiter(&rest[1..]) == Some(Delimiter::Parenthesis);
        rest = &rest[1 + usize::from(is_restricted)..];
    }
    tokens::word(rest).is_some_and(|word| word == "variant")
}

impl Parser<'_> {
    /// A whole variant. Its attributes are those of a header.
    pub fn variant(&mut self, input: &mut Cursor) {
        match self.attributes(input, Place::Field) {
            Some((notes, attributes)) => self.configured_variant(input, notes, attributes),
            None => self
                .discard(|parser| parser.configured_variant(input, Notes::default(), Vec::new())),
        }
    }

    fn configured_variant(
        &mut self,
        input: &mut Cursor,
        mut notes: Notes,
        attributes: Vec<syn::Attribute>,
    ) {
        let visibility = self.visibility(input);
        let keyword = input.span();
        input.skip(1);
        let misplaced = if self.exported.is_some() {
            Some("a `routine!` has no variants: write another `routine!`")
        } else if self.state_depth > 0 || self.changes.is_some() {
            Some("a variant stands in the root of its base: move it out")
        } else {
            None
        };
        if let Some(message) = misplaced {
            self.error(keyword, message);
            return self.skip_line(input);
        }
        let Some(name) = self.name(input, "a name, as in `pub variant Elite { … }`") else {
            return self.skip_line(input);
        };
        let Some(body) = self.braces(input, &format!("variant {name} {{ … }}")) else {
            return;
        };
        let reads_serde = self.reads_serde;
        let header = self.named(attributes, visibility, name.clone(), &mut notes);
        self.reads_serde = reads_serde;
        notes.levels.is_in_variant = true;

        let levels = replace(&mut self.levels, notes.levels.clone());
        let base = (
            take(&mut self.declarations),
            take(&mut self.routines),
            take(&mut self.states),
        );
        let mut root = State::new(name, notes);
        self.changes = Some(Vec::new());
        self.state_body(&mut Cursor::inside(&body), &mut root);
        let variant = Variant {
            header,
            root,
            declarations: take(&mut self.declarations),
            routines: take(&mut self.routines),
            changes: self.changes.take().unwrap_or_default(),
        };
        (self.declarations, self.routines, self.states) = base;
        self.levels = levels;
        if !self.is_discarding {
            self.variants.push(variant);
        }
    }

    /// What follows `replace` or `extend`.
    pub fn change(&mut self, input: &mut Cursor, keyword: &str, notes: Notes) {
        if self.changes.is_none() || self.state_depth > 0 {
            if self.exported.is_none() {
                self.error(input.previous_span(), format!("`{keyword}` stands directly in a `variant`: move it there, or remove the word"));
            }
            return self.skip_line(input);
        }
        let replaces = keyword == "replace";
        let change = if replaces && input.eat_word("routine") {
            let count = self.routines.len();
            self.routine(input, notes);
            let routine = self.routines.drain(count..).next_back();
            routine.map(|it| Change::ReplaceRoutine(Box::new(it)))
        } else if let Some(word) = self.keyword(input, &STATES, true) {
            let wrap = if replaces {
                Change::Replace
            } else {
                Change::Extend
            };
            self.state(input, word, notes).map(Box::new).map(wrap)
        } else {
            let what = if replaces {
                "`state` or `routine`"
            } else {
                "`state`"
            };
            self.expected(input, format!("{what} after `{keyword}`"));
            return self.skip_line(input);
        };
        if let Some(changes) = self.changes.as_mut().filter(|_| !self.is_discarding) {
            changes.extend(change);
        }
    }
}
