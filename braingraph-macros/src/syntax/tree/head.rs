//! The header and the declarations, as they were written.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Attribute, GenericParam, Generics, LitStr, Path, Type};

use super::code::{Code, Duration};
use super::notes::{Notes, is_lint_level};
use crate::tokens;

#[derive(Clone)]
pub struct Header {
    /// What is passed on to the generated types.
    pub attributes: Vec<Attribute>,
    pub id: Option<LitStr>,
    /// The names or ids that it had before.
    pub was: Vec<String>,
    pub crate_path: Option<Path>,
    /// Where `#[brain(serde)]` says so.
    pub serde: Option<Span>,
    pub visibility: TokenStream,
    pub name: Ident,
    /// `None` if it could not be parsed, and in a `blackboard!`.
    pub context: Option<Context>,
}

#[derive(Clone)]
pub struct Context {
    pub name: Ident,
    /// The type behind the `&mut`.
    pub ty: Type,
    pub generics: Generics,
    /// The header from the brain's name on.
    pub label: String,
}

impl Context {
    pub fn generic_names(&self) -> impl Iterator<Item = &Ident> {
        self.generics.params.iter().map(generic_name)
    }

    /// The first of the header's generics that `ty` names.
    pub fn generic_in(&self, ty: &Type) -> Option<Ident> {
        tokens::find_ident(
            ty.to_token_stream(),
            &|before: &[TokenTree], name: &Ident| {
                let is_member = matches!(before, [.., a, b] if tokens::is_punct(a, ':') && tokens::is_punct(b, ':'));
                let is_lifetime = before
                    .last()
                    .is_some_and(|last| tokens::is_punct(last, '\''));
                self.generics.params.iter().any(|generic| {
                    generic_name(generic) == name
                        && !is_member
                        && is_lifetime == matches!(generic, GenericParam::Lifetime(_))
                })
            },
        )
    }
}

fn generic_name(generic: &GenericParam) -> &Ident {
    match generic {
        GenericParam::Lifetime(param) => &param.lifetime.ident,
        GenericParam::Type(param) => &param.ident,
        GenericParam::Const(param) => &param.ident,
    }
}

impl Header {
    /// The attributes that decide under which lints any item of the brain compiles.
    pub fn shared_attributes(&self) -> impl Iterator<Item = &Attribute> {
        self.attributes
            .iter()
            .filter(|attribute| is_lint_level(attribute))
    }
}

#[derive(Clone, Default)]
pub struct Declarations {
    pub signals: Option<Type>,
    /// The name in `signals out: Type;`.
    pub out: Option<Ident>,
    pub commands: Option<Type>,
    pub params: Option<Fields>,
    pub blackboard: Option<Fields>,
    pub random: Option<Code>,
}

/// The params or the blackboard.
#[expect(
    clippy::struct_field_names,
    reason = "it is its fields, and the name that they go by"
)]
#[derive(Clone)]
pub struct Fields {
    pub notes: Notes,
    pub name: Ident,
    pub fields: Vec<Field>,
    /// The base's type, in a variant that adds no fields.
    pub alias_of: Option<Ident>,
}

#[derive(Clone)]
pub struct Field {
    pub notes: Notes,
    /// What is passed on to the struct's field.
    pub attributes: Vec<Attribute>,
    /// Empty means `pub`.
    pub visibility: TokenStream,
    /// Its old names, from `#[brain(was)]` and `#[serde(alias)]`.
    pub was: Vec<String>,
    /// Whether it has `#[serde(skip)]`.
    pub skip: bool,
    /// The module in `#[serde(with = "…")]`.
    pub with: Option<Path>,
    pub name: Ident,
    pub ty: Type,
    /// Any expression. It is held as a duration because it may be a unit literal.
    pub default: Option<Duration>,
}

impl Header {
    /// The path of the `braingraph` crate.
    pub fn library(&self) -> proc_macro2::TokenStream {
        let default = || quote::quote_spanned!(proc_macro2::Span::mixed_site()=> ::braingraph);
        let path = self.crate_path.as_ref();
        path.map_or_else(default, quote::ToTokens::to_token_stream)
    }
}
