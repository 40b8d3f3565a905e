//! Doc comments and attributes.

use proc_macro2::{Delimiter, TokenStream};
use quote::{ToTokens, quote};
use syn::parse::Parser as _;
use syn::punctuated::Punctuated;
use syn::{Attribute, Meta, Token};

use super::parser::Parser;
use super::tree::{Notes, is_lint_level};
use crate::diagnostics::Lint;
use crate::suggest;
use crate::tokens::{self, Cursor};

impl Parser<'_> {
    /// The attributes that come next: the macro's own, and the rest.
    pub fn attributes(&mut self, input: &mut Cursor) -> (Notes, Vec<Attribute>) {
        let (mut notes, mut rest) = (Notes::default(), Vec::new());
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
            for attribute in self.parsed(parsed).unwrap_or_default() {
                if attribute.path().is_ident("doc") {
                    notes.docs.push(attribute);
                } else if attribute.path().is_ident("allow") {
                    rest.extend(self.allow(attribute, &mut notes.allowed));
                } else {
                    rest.push(attribute);
                }
            }
        }
        (notes, rest)
    }

    /// The attributes of a line in the body. Those that set the compiler's lints stay in force
    /// until the caller restores `lint_levels`.
    pub fn notes(&mut self, input: &mut Cursor) -> Notes {
        let (mut notes, rest) = self.attributes(input);
        for attribute in rest {
            let path = attribute.path();
            if path.is_ident("expect") {
                self.diagnostics
                    .error_on(path, "`expect` is not supported here: use `allow`");
            } else if path.is_ident("brain") {
                self.item_options(&attribute, &mut notes);
            } else if is_lint_level(&attribute) {
                attribute.to_tokens(&mut self.lint_levels);
                attribute.to_tokens(&mut notes.lint_levels);
            } else {
                let name = tokens::label::ty(&path.to_token_stream());
                let mend = match suggest::keyword(&name, &["allow"]) {
                    Some(_) => "did you mean `allow`?",
                    None => "below the header there are only doc comments and `#[allow(…)]`",
                };
                self.diagnostics
                    .error_on(path, format!("unexpected attribute `{name}`: {mend}"));
            }
        }
        notes
    }

    /// For a line that has no name of its own in a save.
    pub fn refuse_old_names(&mut self, notes: &Notes) {
        if let Some(name) = notes.was.first() {
            self.error(
                name.span(),
                "remove `was`: it goes on the header, a state or a field",
            );
        }
    }

    pub fn parsed<T>(&mut self, result: syn::Result<T>) -> Option<T> {
        result
            .map_err(|error| self.diagnostics.errors.push(error))
            .ok()
    }

    /// Moves the macro's own warnings to `allowed`, and gives back what is left for the compiler.
    fn allow(&mut self, mut attribute: Attribute, allowed: &mut Vec<Lint>) -> Option<Attribute> {
        let entries = attribute.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated);
        let mut kept = TokenStream::new();
        let mut keeps_a_lint = false;
        for entry in self.parsed(entries)? {
            if let Some(lint) = self.own_lint(&entry) {
                allowed.push(lint);
            } else {
                keeps_a_lint |= matches!(entry, Meta::Path(_));
                kept.extend(quote!(#entry,));
            }
        }
        if let Meta::List(list) = &mut attribute.meta {
            list.tokens = kept;
        }
        keeps_a_lint.then_some(attribute)
    }

    fn own_lint(&mut self, entry: &Meta) -> Option<Lint> {
        // The compiler's own lints that could pass for a misspelling of ours.
        const LOOKALIKES: [&str; 4] = [
            "dead_code",
            "unreachable_code",
            "unreachable_pub",
            "unreachable_patterns",
        ];

        let ident = entry.require_path_only().ok()?.get_ident()?;
        let word = ident.to_string();
        if LOOKALIKES.contains(&&*word) {
            return None;
        }
        let name = suggest::keyword(&word, &Lint::ALL.map(Lint::name))?;
        if name != word {
            self.error(
                ident.span(),
                format!("unknown warning `{word}`: did you mean `{name}`?"),
            );
        }
        Lint::ALL.into_iter().find(|lint| lint.name() == name)
    }
}
