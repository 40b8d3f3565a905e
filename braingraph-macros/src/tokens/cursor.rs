//! A place in a list of tokens.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};

use super::token;

pub struct Cursor {
    tokens: Vec<TokenTree>,
    at: usize,
    /// What to point at if there are no tokens.
    around: Span,
    blamed: Option<usize>,
}

impl Cursor {
    pub fn new(tokens: TokenStream, around: Span) -> Self {
        Self {
            tokens: tokens.into_iter().collect(),
            at: 0,
            around,
            blamed: None,
        }
    }

    pub fn inside(group: &Group) -> Self {
        Self::new(group.stream(), group.span())
    }

    pub fn rest(&self) -> &[TokenTree] {
        self.ahead(0)
    }

    /// The rest, after the next `count` tokens.
    pub fn ahead(&self, count: usize) -> &[TokenTree] {
        self.tokens.get(self.at + count..).unwrap_or_default()
    }

    pub fn is_empty(&self) -> bool {
        self.rest().is_empty()
    }

    /// The span of the next token, or of the last if there is none.
    pub fn span(&self) -> Span {
        let next = self.rest().first();
        next.map_or_else(|| self.previous_span(), TokenTree::span)
    }

    pub fn previous_span(&self) -> Span {
        let previous = self.tokens[..self.at].last();
        previous.map_or(self.around, TokenTree::span)
    }

    /// Notes an error at this place, and says whether it is the first.
    pub fn blame(&mut self) -> bool {
        self.blamed.replace(self.at) != Some(self.at)
    }

    /// The next `count` tokens, or as many as there are.
    pub fn take(&mut self, count: usize) -> TokenStream {
        let start = self.at;
        self.skip(count);
        token::stream(&self.tokens[start..self.at])
    }

    pub fn skip(&mut self, count: usize) {
        self.at = self.tokens.len().min(self.at + count);
    }

    pub fn word(&self) -> Option<String> {
        token::word(self.rest())
    }

    pub fn at_word(&self, word: &str) -> bool {
        matches!(self.rest(), [TokenTree::Ident(ident), ..] if ident == word)
    }

    pub fn at_operator(&self, operator: &str) -> bool {
        token::operator(self.rest()) == Some(operator)
    }

    pub fn at_braces(&self) -> bool {
        token::delimiter(self.rest()) == Some(Delimiter::Brace)
    }

    pub fn eat_word(&mut self, word: &str) -> bool {
        let found = self.at_word(word);
        self.skip(usize::from(found));
        found
    }

    pub fn eat_operator(&mut self, operator: &str) -> bool {
        let found = self.at_operator(operator);
        if found {
            self.skip(operator.len());
        }
        found
    }

    pub fn eat_ident(&mut self) -> Option<Ident> {
        let [TokenTree::Ident(ident), ..] = self.rest() else {
            return None;
        };
        let ident = ident.clone();
        self.skip(1);
        Some(ident)
    }

    pub fn eat_group(&mut self, delimiter: Delimiter) -> Option<Group> {
        let group = match self.rest() {
            [TokenTree::Group(group), ..] if group.delimiter() == delimiter => group.clone(),
            _ => return None,
        };
        self.skip(1);
        Some(group)
    }
}
