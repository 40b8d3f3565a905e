//! Doc comments and attributes.

use proc_macro2::{Delimiter, Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::parse::Parser as _;
use syn::punctuated::Punctuated;
use syn::{Attribute, Meta, Token};

use super::conditional::Place;
use super::parser::Parser;
use super::tree::{Notes, is_lint_level};
use crate::diagnostics::{Level, Levels, Lint};
use crate::suggest;
use crate::tokens::{self, Cursor};

impl Parser<'_> {
    /// The attributes that come next: the macro's own, and the rest. `None` if they compile their
    /// item out.
    pub fn attributes(
        &mut self,
        input: &mut Cursor,
        place: Place,
    ) -> Option<(Notes, Vec<Attribute>)> {
        let written = self.written_attributes(input);
        let mut notes = Notes {
            levels: self.levels.clone(),
            ..Notes::default()
        };
        let mut rest = Vec::new();
        for attribute in self.configure(written, place)? {
            let path = attribute.path();
            let level = path
                .get_ident()
                .and_then(|word| Level::named(&word.to_string()));
            if path.is_ident("doc") {
                notes.docs.push(attribute);
            } else if path.is_ident("expect") && place == Place::Line {
                self.diagnostics
                    .error_on(path, "`expect` is not supported here: use `allow`");
            } else if let Some(level) = level {
                rest.extend(self.lint_level(attribute, level, &mut notes.levels));
            } else {
                rest.push(attribute);
            }
        }
        Some((notes, rest))
    }

    fn written_attributes(&mut self, input: &mut Cursor) -> Vec<Attribute> {
        let mut attributes = Vec::new();
        while input.at_operator("#") {
            if tokens::delimiter(input.ahead(1)) != Some(Delimiter::Bracket) {
                self.error(
                    input.span(),
                    "expected an attribute `#[…]`, or a comment with `///`",
                );
                let is_inner = tokens::operator(input.ahead(1)) == Some("!");
                input.skip(if is_inner { 3 } else { 1 });
                input.blame();
                continue;
            }
            let parsed = Attribute::parse_outer.parse2(input.take(2));
            attributes.extend(self.parsed(parsed).unwrap_or_default());
        }
        attributes
    }

    /// Reads the attributes of a line, a step or an arm, and then the thing itself with `parse`.
    /// If it is compiled out, `parse` sees `is_discarding`, and the result is `None`.
    pub fn annotated<T>(
        &mut self,
        input: &mut Cursor,
        parse: impl FnOnce(&mut Self, &mut Cursor, Notes) -> T,
    ) -> Option<T> {
        let Some((mut notes, rest)) = self.attributes(input, Place::Line) else {
            self.discard(|parser| parse(parser, input, Notes::default()));
            return None;
        };
        for attribute in &rest {
            self.line_attribute(attribute, &mut notes);
        }
        let outer = (self.lint_levels.clone(), self.levels.clone());
        self.lint_levels.extend(notes.lint_levels.clone());
        self.levels = notes.levels.clone();
        let parsed = parse(self, input, notes);
        (self.lint_levels, self.levels) = outer;
        Some(parsed)
    }

    /// Parses what is compiled out, to find its end. As in Rust, its syntax must still be right.
    pub fn discard<T>(&mut self, parse: impl FnOnce(&mut Self) -> T) -> T {
        let declarations = std::mem::take(&mut self.declarations);
        let outer = (declarations, self.states, self.is_discarding);
        self.is_discarding = true;
        let parsed = parse(self);
        (self.declarations, self.states, self.is_discarding) = outer;
        parsed
    }

    fn line_attribute(&mut self, attribute: &Attribute, notes: &mut Notes) {
        let path = attribute.path();
        if path.is_ident("brain") {
            self.item_options(attribute, notes);
        } else if is_lint_level(attribute) {
            attribute.to_tokens(&mut notes.lint_levels);
        } else {
            let name = tokens::label::ty(&path.to_token_stream());
            let known = [
                "allow", "warn", "deny", "forbid", "cfg", "cfg_attr", "brain",
            ];
            let mend = match suggest::keyword(&name, &known) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => "below the header there are only doc comments, `cfg`, lint levels such as \
                         `allow`, and `brain(was)`"
                    .to_owned(),
            };
            self.diagnostics
                .error_on(path, format!("unexpected attribute `{name}`: {mend}"));
        }
    }

    /// For a line that has no name of its own in a save.
    pub fn refuse_old_names(&mut self, notes: &Notes) {
        if let Some(name) = notes.was.first() {
            self.error(
                name.span(),
                "remove `was`: it goes on the header, a state, a field, a variable or a routine",
            );
        }
    }

    pub fn parsed<T>(&mut self, result: syn::Result<T>) -> Option<T> {
        result
            .map_err(|error| self.diagnostics.errors.push(error))
            .ok()
    }

    /// Notes what bears on the macro's own warnings, and gives back what is left for the compiler.
    fn lint_level(
        &mut self,
        mut attribute: Attribute,
        level: Level,
        levels: &mut Levels,
    ) -> Option<Attribute> {
        let entries = attribute.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated);
        let forgives_slips = !attribute.path().is_ident("allow");
        let mut kept = TokenStream::new();
        let mut keeps_a_lint = false;
        for entry in self.parsed(entries)? {
            if let Some(name) = entry
                .require_path_only()
                .ok()
                .and_then(syn::Path::get_ident)
            {
                if let Some(lint) = self.own_lint(name, forgives_slips) {
                    levels.set_own(lint, level, name.span());
                    continue;
                }
                levels.set_compilers(name, level);
            }
            keeps_a_lint |= matches!(entry, Meta::Path(_));
            kept.extend(quote!(#entry,));
        }
        if let Meta::List(list) = &mut attribute.meta {
            list.tokens = kept;
        }
        keeps_a_lint.then_some(attribute)
    }

    /// A slip that is forgiven is left to the compiler, which warns of an unknown lint.
    fn own_lint(&mut self, ident: &Ident, forgives_slips: bool) -> Option<Lint> {
        // The compiler's own lints that could pass for a misspelling of ours.
        const LOOKALIKES: [&str; 4] = [
            "dead_code",
            "unreachable_code",
            "unreachable_pub",
            "unreachable_patterns",
        ];

        let word = ident.to_string();
        if LOOKALIKES.contains(&&*word) {
            return None;
        }
        let name = suggest::keyword(&word, &Lint::ALL.map(Lint::name))?;
        if name != word {
            if forgives_slips {
                return None;
            }
            self.error(
                ident.span(),
                format!("unknown warning `{word}`: did you mean `{name}`?"),
            );
        }
        Lint::ALL.into_iter().find(|lint| lint.name() == name)
    }
}
