//! The header and the declarations, as they were written.

use proc_macro2::{Ident, Span, TokenStream};
use syn::{Attribute, Generics, LitStr, Path, Type};

use super::code::{Code, Duration};
use super::notes::{Notes, is_lint_level};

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

pub struct Context {
    pub name: Ident,
    /// The type behind the `&mut`.
    pub ty: Type,
    pub generics: Generics,
    /// The header from the brain's name on.
    pub label: String,
}

impl Header {
    /// The attributes that decide under which lints any item of the brain compiles.
    pub fn shared_attributes(&self) -> impl Iterator<Item = &Attribute> {
        self.attributes
            .iter()
            .filter(|attribute| is_lint_level(attribute))
    }
}

#[derive(Default)]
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
pub struct Fields {
    pub notes: Notes,
    pub name: Ident,
    pub fields: Vec<Field>,
}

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
