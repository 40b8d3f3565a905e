//! What all parts of the parser share: reporting a mistake, and getting past it.

use std::fmt::Display;

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};

use super::configuration::Configuration;
use super::keywords::at_line;
use super::routine::Enclosing;
use super::tree::{Change, Declarations, Routine, Signature, Variant};
use crate::diagnostics::Levels;
use crate::tokens::{self, Cursor};
use crate::{Diagnostics, suggest};

pub struct Parser<'a> {
    pub diagnostics: &'a mut Diagnostics,
    pub configuration: &'a mut Configuration,
    /// Whether this place is compiled out.
    pub is_discarding: bool,
    pub compiled_out: Vec<String>,
    pub declarations: Declarations,
    pub routines: Vec<Routine>,
    pub compiled_out_routines: Vec<String>,
    /// `Some` in a `routine!`.
    pub exported: Option<Signature>,
    pub enclosing: Option<Enclosing>,
    pub variants: Vec<Variant>,
    /// `Some` in a variant.
    pub changes: Option<Vec<Change>>,
    pub skipped: Vec<String>,
    /// Whether so much is missing that compiling the user's Rust would only add noise.
    pub gave_up: bool,
    /// The compiler's lint attributes on the states and the rule around this place.
    pub lint_levels: TokenStream,
    pub levels: Levels,
    /// Whether the header has `#[brain(serde)]`, so that `#[serde(…)]` is for the macro to read.
    pub reads_serde: bool,
    pub states: usize,
    pub state_depth: usize,
    pub step_depth: usize,
    pub loop_depth: usize,
}

impl<'a> Parser<'a> {
    pub fn new(configuration: &'a mut Configuration, diagnostics: &'a mut Diagnostics) -> Self {
        Self {
            diagnostics,
            configuration,
            is_discarding: false,
            compiled_out: Vec::new(),
            levels: Levels::default(),
            declarations: Declarations::default(),
            routines: Vec::new(),
            compiled_out_routines: Vec::new(),
            exported: None,
            enclosing: None,
            variants: Vec::new(),
            changes: None,
            skipped: Vec::new(),
            gave_up: false,
            lint_levels: TokenStream::new(),
            reads_serde: false,
            states: 0,
            state_depth: 0,
            step_depth: 0,
            loop_depth: 0,
        }
    }

    pub fn error(&mut self, span: Span, message: impl Display) {
        self.diagnostics.error(span, message);
    }

    /// Reports what should come next, unless this place has its error already.
    pub fn expected(&mut self, input: &mut Cursor, what: impl Display) {
        if input.blame() {
            let after = if input.is_empty() { "after this, " } else { "" };
            self.error(input.span(), format!("{after}expected {what}"));
        }
    }

    /// Reports that a limit is passed, once.
    pub fn past_limit(&mut self, span: Span, message: impl Display) {
        if !std::mem::replace(&mut self.gave_up, true) {
            self.error(span, message);
        }
    }

    /// The `;` after a line of a body.
    pub fn semicolon(&mut self, input: &mut Cursor) {
        let next_is_line = input.at_operator("#") || at_line(input);
        self.terminator(input, next_is_line);
    }

    /// A `;`. Without one, what follows is read on only if it `starts_anew`.
    pub fn terminator(&mut self, input: &mut Cursor, starts_anew: bool) {
        if input.eat_operator(";") {
            return;
        }
        if input.at_operator(",") {
            self.expected(input, "`;` in place of `,`");
            input.skip(1);
        } else if !input.is_empty() && !starts_anew {
            self.expected(input, "`;`");
            self.skip_line(input);
        } else if input.blame() {
            self.error(input.previous_span(), "missing `;` after this");
        }
    }

    /// The braces that must come next.
    pub fn braces(&mut self, input: &mut Cursor, example: &str) -> Option<Group> {
        let group = input.eat_group(Delimiter::Brace);
        if group.is_none() {
            self.expected(input, format!("braces, as in `{example}`"));
            self.skip_line(input);
        }
        group
    }

    /// The name that must come next.
    pub fn name(&mut self, input: &mut Cursor, what: &str) -> Option<Ident> {
        let next = input.rest().first().cloned();
        let is_name = next.is_some_and(|token| syn::parse2::<Ident>(token.into()).is_ok());
        if !is_name {
            self.expected(input, what);
            return None;
        }
        input.eat_ident()
    }

    /// Takes one of `keywords`. If the next word `must_be` one, a misspelling is taken too.
    pub fn keyword(
        &mut self,
        input: &mut Cursor,
        keywords: &[&'static str],
        must_be: bool,
    ) -> Option<&'static str> {
        let word = input.word()?;
        let exact = keywords.iter().copied().find(|&keyword| keyword == word);
        // A capitalised word is more likely a type or a state: `Signal` is no slip for `signals`.
        let is_slip = |keyword: &&str| {
            !word.starts_with(char::is_uppercase) || keyword.eq_ignore_ascii_case(&word)
        };
        let keyword = exact.or_else(|| {
            suggest::keyword(&word, keywords).filter(|keyword| must_be && is_slip(keyword))
        })?;
        if exact.is_none() {
            let message = format!("unknown keyword `{word}`: did you mean `{keyword}`?");
            self.error(input.span(), message);
        }
        input.skip(1);
        Some(keyword)
    }

    /// Fills `place`, which only one line may do.
    pub fn once<T>(&mut self, place: &mut Option<T>, value: Option<T>, span: Span, mend: &str) {
        if place.is_none() {
            *place = value;
        } else if value.is_some() {
            self.error(span, mend);
        }
    }

    /// Skips through the next `;` or braces.
    pub fn skip_line(&mut self, input: &mut Cursor) {
        let rest = input.rest();
        let is_end = |at: usize| {
            tokens::is_punct(&rest[at], ';')
                || tokens::delimiter(&rest[at..]) == Some(Delimiter::Brace)
                    && tokens::operator(&rest[at + 1..]).is_none_or(|next| next == "#")
        };
        let length = (0..rest.len())
            .position(is_end)
            .map_or(rest.len(), |at| at + 1);
        self.skip_tokens(input.take(length));
    }

    pub fn skip_tokens(&mut self, tokens: TokenStream) {
        for token in tokens {
            match token {
                TokenTree::Ident(ident) => self.skipped.push(ident.to_string()),
                TokenTree::Group(group) => self.skip_tokens(group.stream()),
                _ => {}
            }
        }
    }
}
