//! `#[brain(…)]` below the header, and `#[serde(…)]` on a field.

use proc_macro2::{Span, TokenTree};
use quote::ToTokens;
use syn::meta::ParseNestedMeta;
use syn::parse::ParseBuffer;
use syn::spanned::Spanned;
use syn::{Attribute, LitStr};

use super::parser::Parser;
use super::tree::{Field, Notes};
use crate::suggest;
use crate::tokens::label;

impl Parser<'_> {
    /// `#[brain(…)]` on a state, a field, a variable or a routine.
    pub fn item_options(&mut self, attribute: &Attribute, notes: &mut Notes) {
        let result = attribute.parse_nested_meta(|option| {
            if option.path.is_ident("was") {
                return self.old_name(&option, &mut notes.was);
            }
            let (word, span) = name_of(&option);
            let message = format!(
                "unknown option `{word}`: below the header there is only `was = \"OldName\"`"
            );
            self.error(span, message);
            skip_value(&option)
        });
        self.parsed(result);
    }

    /// `#[serde(…)]` on a field that the macro writes the serde code for.
    pub fn serde_options(&mut self, attribute: &Attribute, field: &mut Field) {
        let result = attribute.parse_nested_meta(|option| {
            let (word, span) = name_of(&option);
            match &*word {
                "skip" => field.skip = true,
                "alias" => self.old_name(&option, &mut field.notes.was)?,
                "with" => {
                    let path = text(&option, "path::to::module")?.parse()?;
                    let twice = "`with` is given twice: remove one";
                    self.once(&mut field.with, Some(path), span, twice);
                }
                _ => {
                    self.error(span, unsupported(&word));
                    skip_value(&option)?;
                }
            }
            Ok(())
        });
        self.parsed(result);
    }

    /// The value of `was` or `alias`.
    pub fn old_name(&mut self, option: &ParseNestedMeta, was: &mut Vec<LitStr>) -> syn::Result<()> {
        let name = text(option, "OldName")?;
        if name.value().trim().is_empty() {
            self.error(name.span(), "an old name cannot be blank");
        } else {
            was.push(name);
        }
        Ok(())
    }
}

pub fn name_of(option: &ParseNestedMeta) -> (String, Span) {
    let word = label::ty(&option.path.to_token_stream());
    (word, option.path.span())
}

/// The string after `=`.
pub fn text(option: &ParseNestedMeta, example: &str) -> syn::Result<LitStr> {
    option.value().and_then(ParseBuffer::parse).map_err(|_| {
        let (word, span) = name_of(option);
        syn::Error::new(span, format!("expected `{word} = \"{example}\"`"))
    })
}

pub fn skip_value(option: &ParseNestedMeta) -> syn::Result<()> {
    while !option.input.is_empty() && !option.input.peek(syn::Token![,]) {
        option.input.parse::<TokenTree>()?;
    }
    Ok(())
}

fn unsupported(word: &str) -> String {
    let mend = match word {
        "default" => "a field that is missing already takes the value after its `=`".to_owned(),
        "rename" => "rename the field, and keep the old name with `alias`".to_owned(),
        "serialize_with" | "deserialize_with" => "name a module for both with `with`".to_owned(),
        _ => suggest::advice(word, &["skip", "alias", "with"], "options"),
    };
    format!("a field of a brain does not take `#[serde({word})]`: {mend}")
}
