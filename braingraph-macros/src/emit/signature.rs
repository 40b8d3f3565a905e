//! The generics and the types that a brain's impls are written for.
//!
//! An impl cannot leave a lifetime unnamed or say `impl Trait`, and a header can.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident};
use syn::visit_mut::{self, VisitMut};
use syn::{GenericParam, Generics, Lifetime, Type, TypeParamBound, parse_quote};

use crate::model::Model;
use crate::tokens;

pub struct Signature {
    /// The header's generics, and one for each thing that the context's type left unnamed.
    generics: Generics,
    pub context: TokenStream,
    /// Whether the context depends on a type or a constant, so that a bound on it can be assumed.
    pub is_generic: bool,
    pub signal: Option<Signal>,
}

pub struct Signal {
    pub lifetimes: Vec<GenericParam>,
    pub ty: Type,
    /// The type with every lifetime `'static`: all that a tick can raise.
    pub owned: Type,
    /// Whether it names a generic of the header.
    pub is_generic: bool,
}

impl Signature {
    pub fn new(model: &Model) -> Self {
        let Some(context) = model.usable_context() else {
            return Self {
                generics: parse_quote!(<__Context: ?::core::marker::Sized>),
                context: code!(__Context),
                is_generic: true,
                signal: None,
            };
        };
        let mut ty = context.ty.clone();
        if let Type::TraitObject(object) = &mut ty
            && !object
                .bounds
                .iter()
                .any(|bound| matches!(bound, TypeParamBound::Lifetime(_)))
        {
            object.bounds.push(parse_quote!('_));
        }
        let mut generics = context.generics.clone();
        generics.params.extend(Namer::run(&mut ty, Some("context")));

        let signal = model.declarations.signals.as_ref().map(|written| {
            let (mut ty, mut owned) = (written.clone(), written.clone());
            Namer::run(&mut owned, None);
            let names = generics.type_params().map(|param| &param.ident);
            let mut names = names.chain(generics.const_params().map(|param| &param.ident));
            Signal {
                lifetimes: Namer::run(&mut ty, Some("signal")),
                is_generic: names
                    .any(|name| tokens::mentions(&written.to_token_stream(), &name.to_string())),
                ty,
                owned,
            }
        });
        Self {
            is_generic: generics.params.len() > generics.lifetimes().count(),
            generics,
            context: ty.into_token_stream(),
            signal,
        }
    }

    /// The declared signal type, or else the generic that stands for a host's.
    pub fn signal_type(&self) -> TokenStream {
        self.signal
            .as_ref()
            .map_or_else(|| code!(__Signal), |signal| signal.ty.to_token_stream())
    }

    /// The generics that [`Self::signal_type`] names.
    pub fn signal_generics(&self) -> Vec<GenericParam> {
        match &self.signal {
            Some(signal) => signal.lifetimes.clone(),
            None => vec![parse_quote!(__Signal)],
        }
    }

    /// The declared signal type with lifetimes of its own, and those, for a `for<…>` to bind.
    pub fn any_signal(model: &Model) -> Option<(TokenStream, Vec<GenericParam>)> {
        let mut ty = model.declarations.signals.clone()?;
        let lifetimes = Namer::run(&mut ty, Some("any"));
        Some((ty.into_token_stream(), lifetimes))
    }

    /// What follows `impl`, and the `where` clause, each with some more of its kind.
    pub fn split(
        &self,
        params: &[GenericParam],
        bounds: &[TokenStream],
    ) -> (TokenStream, TokenStream) {
        let mut generics = self.generics.clone();
        generics.params.extend(params.iter().cloned());
        let written = generics
            .where_clause
            .iter()
            .flat_map(|clause| &clause.predicates);
        let clause = code!(where #(#written,)* #(#bounds,)*);
        (generics.split_for_impl().0.into_token_stream(), clause)
    }
}

/// Gives each unnamed part of a type a generic of its own, or with no prefix, `'static`.
struct Namer<'a> {
    prefix: Option<&'a str>,
    params: Vec<GenericParam>,
}

impl<'a> Namer<'a> {
    fn run(ty: &mut Type, prefix: Option<&'a str>) -> Vec<GenericParam> {
        let mut namer = Self {
            prefix,
            params: Vec::new(),
        };
        namer.visit_type_mut(ty);
        namer.params
    }

    fn lifetime(&mut self) -> Lifetime {
        let Some(prefix) = self.prefix else {
            return Lifetime::new("'static", Span::mixed_site());
        };
        let lifetime = Lifetime::new(
            &format!("'__{prefix}{}", self.params.len()),
            Span::mixed_site(),
        );
        self.params.push(parse_quote!(#lifetime));
        lifetime
    }
}

impl VisitMut for Namer<'_> {
    fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
        if lifetime.ident == "_" {
            *lifetime = self.lifetime();
        }
    }

    fn visit_type_mut(&mut self, ty: &mut Type) {
        // Elision in a function pointer means "any lifetime", and must stay.
        if !matches!(ty, Type::FnPtr(_)) {
            visit_mut::visit_type_mut(self, ty);
        }
        match ty {
            Type::Reference(reference) if reference.lifetime.is_none() => {
                reference.lifetime = Some(self.lifetime());
            }
            Type::ImplTrait(anonymous) if self.prefix == Some("context") => {
                let (name, bounds) = (
                    format_ident!("__Context{}", self.params.len()),
                    &anonymous.bounds,
                );
                self.params.push(parse_quote!(#name: #bounds));
                *ty = parse_quote!(#name);
            }
            _ => {}
        }
    }

    // A constant, such as an array's length, may leave its lifetimes unnamed.
    fn visit_expr_mut(&mut self, _: &mut syn::Expr) {}

    // Elision in `Fn(&T)` means "any lifetime" too.
    fn visit_parenthesized_generic_arguments_mut(
        &mut self,
        _: &mut syn::ParenthesizedGenericArguments,
    ) {
    }
}
