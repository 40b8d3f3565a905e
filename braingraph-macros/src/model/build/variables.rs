//! Declaring variables, and finding where a result is assigned.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::{GenericArgument, LitStr, PathArguments, Type};

use super::Builder;
use crate::model::{Code, Sink, Variable, VariableId};
use crate::{suggest, syntax, tokens};

impl Builder<'_> {
    /// Adds it to the table. The caller says where its scope begins.
    pub fn variable(&mut self, tree: syntax::Variable) -> VariableId {
        for literal in &tree.was {
            let old = literal.value();
            let others = self.scope.iter().map(|&id| &self.model.variables[id]);
            let mut names = others.clone().map(|it| &it.name).chain([&tree.name]);
            let message = if names.any(|name| name.unraw() == old) {
                format!(
                    "`{old}` is the present name of a variable, so it cannot be an old name too"
                )
            } else if let Some(owner) = others
                .clone()
                .find(|it| it.was.contains(&old) && it.name != tree.name)
            {
                format!(
                    "`{old}` is already an old name of `{}`: remove one",
                    owner.name
                )
            } else {
                continue;
            };
            self.diagnostics.error(literal.span(), message);
        }
        let mut ty = self.stored_type(tree.ty);
        if self.model.header.serde.is_some() && holds_str(&ty) {
            self.diagnostics.error_on(&ty,
                "a save cannot load a `&'static str`: use an enum or an index, or keep a `String` in the blackboard",
            );
            self.model.is_sound = false;
            ty = syn::parse_quote!(());
        }
        let variable = Variable {
            ty,
            name: tree.name,
            is_mut: tree.is_mut,
            value: tree.value,
            was: tree.was.iter().map(LitStr::value).collect(),
        };
        self.model.variables.push(variable);
        self.model.variables.len() - 1
    }

    /// Declares the arguments and the `let`s of a state, and leaves them in scope.
    pub fn state_variables(
        &mut self,
        arguments: Vec<syntax::Variable>,
        lets: Vec<syntax::Variable>,
    ) -> [Vec<VariableId>; 2] {
        for (at, argument) in arguments.iter().enumerate() {
            let mut earlier = arguments[..at].iter().map(|it| &it.name);
            if let Some(first) =
                earlier.find(|it| *it != "_" && it.unraw() == argument.name.unraw())
            {
                self.duplicate("argument", &argument.name, first);
                self.model.is_sound = false;
            }
        }
        [arguments, lets].map(|trees| {
            let first = self.scope.len();
            for tree in trees {
                let id = self.variable(tree);
                self.scope.push(id);
            }
            self.scope[first..].to_vec()
        })
    }

    /// A type that the brain cannot hold is replaced, or the compiler would refuse it again.
    pub fn stored_type(&mut self, ty: Type) -> Type {
        let context = self.model.header.context.as_ref();
        let is_left_open = |before: &[TokenTree], word: &Ident| {
            word == "impl"
                || word == "_" && !before.last().is_some_and(|it| tokens::is_punct(it, '\''))
        };
        if let Some(name) = context.and_then(|context| context.generic_in(&ty)) {
            self.diagnostics.error(name.span(), format!(
                "`{name}` is a generic of the header, which a variable or a result cannot name: use a concrete type"
            ));
        } else if let Some(word) = tokens::find_ident(ty.to_token_stream(), &is_left_open) {
            self.diagnostics.error(
                word.span(),
                format!(
                    "this is kept in the brain, so its type is written in full: replace `{word}`"
                ),
            );
        } else if borrows(ty.to_token_stream()) {
            self.diagnostics.error_on(&ty,
                "this is kept from tick to tick, so it cannot borrow: use an owned `Copy` type or `&'static`, or keep the value in the blackboard",
            );
        } else {
            return ty;
        }
        self.model.is_sound = false;
        syn::parse_quote!(())
    }

    pub fn sink(&mut self, tree: syntax::Sink) -> Option<Sink> {
        match tree {
            syntax::Sink::Let(variable) => Some(Sink::Let(self.variable(*variable))),
            syntax::Sink::Place(place) => {
                let sink = self.place(&place);
                // A declaration that was lost to a mistake may have been the one.
                sink.map_err(|error| {
                    self.diagnostics
                        .errors
                        .extend(self.model.is_sound.then_some(error));
                })
                .ok()
            }
        }
    }

    fn in_scope(&self, name: &Ident) -> Option<VariableId> {
        let mut scope = self.scope.iter().copied();
        scope.rfind(|&id| self.model.variables[id].name.unraw() == name.unraw())
    }

    fn place(&self, place: &Code) -> syn::Result<Sink> {
        let blackboard = self.model.declarations.blackboard.as_ref();
        match &Vec::from_iter(place.tokens.clone())[..] {
            [TokenTree::Ident(name)] => {
                let message = match self.in_scope(name) {
                    Some(id) if self.model.variables[id].is_mut => return Ok(Sink::Variable(id)),
                    Some(_) => format!("`{name}` cannot change: declare it as `mut {name}`"),
                    None => format!(
                        "`{name}` is no variable here: declare it, as in `let {name}: Type = …`"
                    ),
                };
                Err(syn::Error::new(name.span(), message))
            }
            [TokenTree::Ident(base), dot, TokenTree::Ident(name)]
                if tokens::is_punct(dot, '.')
                    && self.in_scope(base).is_none()
                    && blackboard.is_some_and(|it| it.name.unraw() == base.unraw()) =>
            {
                let fields = blackboard.into_iter().flat_map(|it| &it.fields);
                if let Some(field) = fields.clone().find(|it| it.name.unraw() == name.unraw()) {
                    return Ok(Sink::Field(name.clone(), field.ty.clone()));
                }
                let names: Vec<_> = fields.map(|it| it.name.to_string()).collect();
                let names: Vec<_> = names.iter().map(String::as_str).collect();
                let advice = suggest::advice(&name.to_string(), &names, "fields");
                Err(syn::Error::new(
                    name.span(),
                    format!("the blackboard has no field `{name}`: {advice}"),
                ))
            }
            _ => Err(syn::Error::new_spanned(
                &place.tokens,
                "a result goes into a `mut` variable or a direct field of the blackboard: take it with `let x: Type = …;`, and then assign `x`",
            )),
        }
    }
}

/// Whether a type leaves a lifetime open. From a function's type on, the function may supply it.
fn borrows(ty: TokenStream) -> bool {
    let tokens = Vec::from_iter(ty);
    for (at, token) in tokens.iter().enumerate() {
        let next = tokens.get(at + 1);
        let is_open = match token {
            TokenTree::Ident(word)
                if matches!(&*word.to_string(), "fn" | "Fn" | "FnMut" | "FnOnce") =>
            {
                return false;
            }
            // An array's length is an expression.
            TokenTree::Punct(punct) if punct.as_char() == ';' => return false,
            // A lifetime from a `macro_rules!` is in a group of its own.
            TokenTree::Punct(punct) if punct.as_char() == '&' => {
                !next.is_some_and(|it| it.to_string().starts_with('\''))
            }
            TokenTree::Punct(punct) if punct.as_char() == '\'' => {
                next.is_some_and(|it| it.to_string() == "_")
            }
            // Braces hold a constant, and a macro gives its input a meaning of its own.
            TokenTree::Group(group) => {
                group.delimiter() != Delimiter::Brace
                    && !tokens::ends_with_macro_name(&tokens[..at])
                    && borrows(group.stream())
            }
            _ => false,
        };
        if is_open {
            return true;
        }
    }
    false
}

/// Whether it is a `&str`, or a tuple, array or `Option` with one. The user's own types may load one.
fn holds_str(ty: &Type) -> bool {
    match ty {
        Type::Reference(to) => matches!(&*to.elem, Type::Path(it) if it.path.is_ident("str")),
        Type::Tuple(tuple) => tuple.elems.iter().any(holds_str),
        Type::Array(array) => holds_str(&array.elem),
        Type::Group(group) => holds_str(&group.elem),
        Type::Path(named) => named.path.segments.last().is_some_and(|last| {
            last.ident == "Option"
                && matches!(&last.arguments, PathArguments::AngleBracketed(it)
                    if matches!(it.args.first(), Some(GenericArgument::Type(inner)) if holds_str(inner)))
        }),
        _ => false,
    }
}
