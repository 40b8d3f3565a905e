//! Applying `#[cfg(…)]` and `#[cfg_attr(…)]` to the attributes of one item.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote_spanned};
use syn::parse::Parser as _;
use syn::{Attribute, Meta};

use super::parser::Parser;
use crate::diagnostics::Level;
use crate::tokens;

/// What some attributes stand on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Header,
    Field,
    /// A line of a body, a step or an arm. None of these passes attributes on.
    Line,
}

impl Parser<'_> {
    /// The attributes that are in force, or `None` if their item is compiled out.
    pub fn configure(
        &mut self,
        attributes: Vec<Attribute>,
        place: Place,
    ) -> Option<Vec<Attribute>> {
        let is_cfg = |attribute: &Attribute| attribute.path().is_ident("cfg");
        for attribute in attributes.iter().filter(|attribute| is_cfg(attribute)) {
            match &arguments(attribute)[..] {
                [predicate] if self.holds(predicate, place == Place::Header) => {}
                [_] => return None,
                _ => self.malformed(
                    attribute,
                    "one predicate, as in `#[cfg(feature = \"cheats\")]`",
                ),
            }
        }
        let mut kept = Vec::new();
        for attribute in attributes
            .into_iter()
            .filter(|attribute| !is_cfg(attribute))
        {
            if attribute.path().is_ident("cfg_attr") {
                kept.extend(self.cfg_attr(attribute, place)?);
            } else {
                kept.push(attribute);
            }
        }
        Some(kept)
    }

    fn cfg_attr(&mut self, attribute: Attribute, place: Place) -> Option<Vec<Attribute>> {
        let arguments = arguments(&attribute);
        let Some((predicate, contents)) = arguments.split_first() else {
            self.malformed(&attribute, "`#[cfg_attr(predicate, attribute)]`");
            return Some(Vec::new());
        };
        if place != Place::Line && !contents.iter().any(is_for_the_macro) {
            return Some(vec![attribute]);
        }
        let mut inner = Vec::new();
        let span = attribute.pound_token.span;
        for content in contents {
            let parsed = Attribute::parse_outer.parse2(quote_spanned!(span=> #[#content]));
            inner.extend(self.parsed(parsed).unwrap_or_default());
        }
        if let Some(option) = inner.iter().find_map(crate_option) {
            let message = "`crate` cannot depend on a `cfg`: name a `use` that does";
            self.diagnostics.error_on(option, message);
            return Some(Vec::new());
        }
        if self.holds(predicate, false) {
            self.configure(inner, place)
        } else {
            Some(Vec::new())
        }
    }

    /// Inside what is compiled out, no answer matters.
    fn holds(&mut self, predicate: &TokenStream, decides_whole_block: bool) -> bool {
        !self.is_discarding && self.configuration.holds(predicate, decides_whole_block)
    }

    fn malformed(&mut self, attribute: &Attribute, what: &str) {
        self.diagnostics
            .error_on(attribute, format!("expected {what}"));
    }
}

/// What stands between the commas in its parentheses.
fn arguments(attribute: &Attribute) -> Vec<TokenStream> {
    let Meta::List(list) = &attribute.meta else {
        return Vec::new();
    };
    let all = Vec::from_iter(list.tokens.clone());
    let parts = all.split(|token| tokens::is_punct(token, ','));
    parts
        .filter(|part| !part.is_empty())
        .map(tokens::stream)
        .collect()
}

fn is_for_the_macro(content: &TokenStream) -> bool {
    tokens::word(&Vec::from_iter(content.clone())).is_some_and(|word| {
        matches!(&*word, "brain" | "serde" | "cfg" | "cfg_attr") || Level::named(&word).is_some()
    })
}

fn crate_option(attribute: &Attribute) -> Option<TokenStream> {
    let options = attribute
        .path()
        .is_ident("brain")
        .then(|| arguments(attribute))?;
    let mut names = options
        .into_iter()
        .filter_map(|option| option.into_iter().next());
    let name = names.find(|name| matches!(name, TokenTree::Ident(word) if word == "crate"));
    name.map(ToTokens::into_token_stream)
}
