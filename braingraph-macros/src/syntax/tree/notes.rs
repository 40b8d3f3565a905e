//! What the macro keeps of attributes.

use proc_macro2::TokenStream;
use syn::{Attribute, Expr, ExprLit, Lit, LitStr};

use crate::diagnostics::{Level, Levels};

/// What the macro itself reads in the attributes of the header, a state, a rule or a field.
#[derive(Clone, Default)]
pub struct Notes {
    pub docs: Vec<Attribute>,
    /// What decides the level of the macro's warnings here, with all that is set around it.
    pub levels: Levels,
    /// The names that it had before, which saves and params files may still use.
    pub was: Vec<LitStr>,
    /// The attributes that set the compiler's lints, below the header.
    pub lint_levels: TokenStream,
}

impl Notes {
    pub fn old_names(&self) -> Vec<String> {
        self.was.iter().map(LitStr::value).collect()
    }

    /// The text of the doc comment.
    pub fn doc(&self) -> String {
        let line = |attribute: &Attribute| match &attribute.meta.require_name_value().ok()?.value {
            Expr::Lit(ExprLit {
                lit: Lit::Str(text),
                ..
            }) => Some(text.value().trim().to_owned()),
            _ => None,
        };
        let lines: Vec<_> = self.docs.iter().filter_map(line).collect();
        lines.join("\n")
    }
}

/// Whether it is `#[allow(…)]` or one of its kin.
pub fn is_lint_level(attribute: &Attribute) -> bool {
    let name = attribute.path().get_ident();
    name.is_some_and(|name| Level::named(&name.to_string()).is_some())
}
