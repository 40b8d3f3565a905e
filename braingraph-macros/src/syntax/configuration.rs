//! `#[cfg(…)]` and `#[cfg_attr(…)]`.
//!
//! A macro cannot evaluate a predicate. So at the first one that is undecided, it expands to two
//! calls of itself, one under the predicate and one under its negation. Each has the whole input,
//! after the answers so far: `@[true false] …`. The compiler keeps one of them.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use quote::quote;
use syn::Path;

use crate::tokens;

#[derive(Default)]
pub struct Configuration {
    /// One for each distinct predicate, in the order in which the parser meets them.
    answers: Vec<bool>,
    met: Vec<String>,
    question: Option<Question>,
    /// The header's `#[brain(crate = …)]`, through which the macro calls itself.
    pub crate_path: Option<Path>,
}

struct Question {
    predicate: TokenStream,
    /// Then nothing is called if it is false, as the path to the library may be gone too.
    decides_whole_block: bool,
}

impl Configuration {
    /// Takes the answers off the front of the macro's input.
    pub fn split(input: TokenStream) -> (Self, TokenStream) {
        let mut configuration = Self::default();
        let mut rest = input.clone().into_iter();
        match (rest.next(), rest.next()) {
            (Some(at), Some(TokenTree::Group(answers)))
                if tokens::is_punct(&at, '@') && answers.delimiter() == Delimiter::Bracket =>
            {
                let answers = answers.stream().into_iter();
                configuration.answers = answers.map(|word| word.to_string() == "true").collect();
                (configuration, rest.collect())
            }
            _ => (configuration, input),
        }
    }

    /// One that is undecided counts as true, in a parse whose result is not used.
    pub fn holds(&mut self, predicate: &TokenStream, decides_whole_block: bool) -> bool {
        let text = tokens::label::expression(predicate);
        let known = self.met.iter().position(|other| *other == text);
        let place = known.unwrap_or_else(|| {
            self.met.push(text);
            self.met.len() - 1
        });
        self.answers.get(place).copied().unwrap_or_else(|| {
            self.question.get_or_insert_with(|| Question {
                predicate: predicate.clone(),
                decides_whole_block,
            });
            true
        })
    }

    pub fn is_decided(&self) -> bool {
        self.question.is_none()
    }

    /// Drops the question of a block that has no header, and so no known path to the library.
    pub fn give_up(&mut self) {
        self.question = None;
    }

    /// The calls of the macro `name` that decide the next predicate, if one is undecided.
    pub fn next_calls(&self, name: &str, input: &TokenStream) -> Option<TokenStream> {
        let Question {
            predicate,
            decides_whole_block,
        } = self.question.as_ref()?;
        let path = self.crate_path.as_ref();
        let krate = path.map_or_else(|| quote!(::braingraph), |path| quote!(#path));
        let (name, answers) = (Ident::new(name, Span::call_site()), &self.answers);
        let call = |answer: bool| quote!(#krate::#name! { @[#(#answers)* #answer] #input });
        let (yes, no) = (call(true), call(false));
        let no = (!decides_whole_block).then(|| quote!(#[cfg(not(#predicate))] #no));
        Some(quote!(#[cfg(#predicate)] #yes #no))
    }
}
