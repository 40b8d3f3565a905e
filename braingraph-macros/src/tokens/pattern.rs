//! The outline of a pattern: enough to tell what it binds, and what it covers.

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};

use super::token::{ends_with_macro_name, is_punct, operator, stream};
use super::{extent, label};

#[cfg_attr(test, derive(Debug, PartialEq))]
pub enum Pattern {
    /// `_`.
    Wild,
    /// `..`.
    Rest,
    /// A lone name, and what follows its `@`.
    Name(Ident, Option<Box<Pattern>>),
    Or(Vec<Pattern>),
    /// The label of a path, and the patterns in its parentheses.
    TupleStruct(String, Vec<Pattern>),
    /// The label of a path, and the fields in its braces.
    Struct(String, Vec<(String, Pattern)>),
    /// The label of anything else, and the patterns in it.
    Other(String, Vec<Pattern>),
}

impl Pattern {
    pub fn new(tokens: &TokenStream) -> Self {
        Self::alternatives(&Vec::from_iter(tokens.clone()))
    }

    /// Every lone name, at any depth.
    pub fn names(&self) -> Vec<Ident> {
        let mut names = Vec::new();
        self.add_names(&mut names);
        names
    }

    fn add_names(&self, names: &mut Vec<Ident>) {
        match self {
            Self::Wild | Self::Rest => {}
            Self::Name(name, inner) => {
                names.push(name.clone());
                if let Some(inner) = inner {
                    inner.add_names(names);
                }
            }
            Self::Or(parts) | Self::TupleStruct(_, parts) | Self::Other(_, parts) => {
                for part in parts {
                    part.add_names(names);
                }
            }
            Self::Struct(_, fields) => {
                for (_, field) in fields {
                    field.add_names(names);
                }
            }
        }
    }

    fn alternatives(tokens: &[TokenTree]) -> Self {
        match &separated(tokens, '|')[..] {
            [only] => Self::single(only),
            [] => Self::Other(String::new(), Vec::new()),
            cases => Self::Or(each(cases, Self::single)),
        }
    }

    fn single(tokens: &[TokenTree]) -> Self {
        let other = |parts| Self::Other(text(tokens), parts);
        match tokens {
            [TokenTree::Ident(word), rest @ ..] if word == "ref" || word == "mut" => {
                Self::single(rest)
            }
            [TokenTree::Ident(word)] if word == "_" => Self::Wild,
            [TokenTree::Ident(word)] if word == "true" || word == "false" => other(Vec::new()),
            [TokenTree::Ident(name)] => Self::Name(name.clone(), None),
            [TokenTree::Ident(name), at, rest @ ..] if is_punct(at, '@') => {
                Self::Name(name.clone(), Some(Box::new(Self::single(rest))))
            }
            _ if is_rest(tokens) => Self::Rest,
            [and, rest @ ..] if is_punct(and, '&') => other(vec![Self::single(rest)]),
            [TokenTree::Group(group)] => {
                let inner = Vec::from_iter(group.stream());
                let is_round = group.delimiter() == Delimiter::Parenthesis;
                match separated(&inner, ',')[..] {
                    // Parentheses with no comma make no tuple, unless they hold `..`.
                    [only] if is_round && only.len() == inner.len() && !is_rest(only) => {
                        Self::alternatives(only)
                    }
                    ref parts => other(each(parts, Self::alternatives)),
                }
            }
            [path @ .., TokenTree::Group(group)] if !ends_with_macro_name(path) => {
                if group.delimiter() == Delimiter::Brace {
                    Self::Struct(text(path), Self::fields(group))
                } else {
                    Self::TupleStruct(text(path), Self::list(group))
                }
            }
            _ => other(Vec::new()),
        }
    }

    fn list(group: &Group) -> Vec<Self> {
        let tokens = Vec::from_iter(group.stream());
        each(&separated(&tokens, ','), Self::alternatives)
    }

    fn fields(group: &Group) -> Vec<(String, Self)> {
        let tokens = Vec::from_iter(group.stream());
        let mut fields = Vec::new();
        for mut field in separated(&tokens, ',') {
            while let [hash, _, rest @ ..] = field
                && is_punct(hash, '#')
            {
                field = rest;
            }
            match field {
                [name, colon, pattern @ ..] if is_punct(colon, ':') => {
                    fields.push((name.to_string(), Self::alternatives(pattern)));
                }
                [.., TokenTree::Ident(name)] => {
                    fields.push((name.to_string(), Self::single(field)));
                }
                _ => {}
            }
        }
        fields
    }
}

/// What stands between the `separator`s, but for those in `<…>`. No part is empty.
fn separated(tokens: &[TokenTree], separator: char) -> Vec<&[TokenTree]> {
    let mut parts = Vec::new();
    let (mut start, mut at) = (0, 0);
    while start < tokens.len() {
        if at < tokens.len() && !is_punct(&tokens[at], separator) {
            at += extent::angles(&tokens[at..]).max(1);
            continue;
        }
        if start < at {
            parts.push(&tokens[start..at]);
        }
        at += 1;
        start = at;
    }
    parts
}

fn each(parts: &[&[TokenTree]], read: fn(&[TokenTree]) -> Pattern) -> Vec<Pattern> {
    parts.iter().map(|part| read(part)).collect()
}

fn is_rest(tokens: &[TokenTree]) -> bool {
    tokens.len() == 2 && operator(tokens) == Some("..")
}

fn text(tokens: &[TokenTree]) -> String {
    label::expression(&stream(tokens))
}
