//! What generated items take over from the header, and from doc comments.

use proc_macro2::TokenStream;
use syn::punctuated::Punctuated;
use syn::{Attribute, Meta, MetaList, Path, Token};

use super::names::crate_path;
use crate::model::{Header, Notes};

/// The traits that a struct has without being asked, and those that the enum of states has.
pub const STRUCT_TRAITS: &[&str] = &["Clone", "Debug", "Default"];
pub const ENUM_TRAITS: &[&str] = &[
    "Clone",
    "Copy",
    "Debug",
    "Default",
    "PartialEq",
    "Eq",
    "Hash",
];

/// The user's doc comment, or else `fallback`, so that `missing_docs` has nothing to say.
pub fn docs(notes: &Notes, fallback: &str) -> TokenStream {
    match &notes.docs[..] {
        [] => code!(#[doc = #fallback]),
        docs => code!(#(#docs)*),
    }
}

/// The header's attributes for a type, without the derives of the traits that it has `implemented`.
pub fn passed_on(header: &Header, implemented: &[&str]) -> TokenStream {
    let is_new = |path: &&Path| {
        let name = path.segments.last().map(|segment| &segment.ident);
        !name.is_some_and(|name| implemented.iter().any(|other| name == other))
    };
    let attributes = header.attributes.iter().map(|attribute| {
        match attribute.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated) {
            Ok(derives) if attribute.path().is_ident("derive") => {
                let derives = derives.iter().filter(is_new);
                code!(#[derive(#(#derives),*)])
            }
            _ => relaxed(attribute),
        }
    });
    // Tools read these types by name, so what the program itself never reads is not dead.
    code!(#[allow(dead_code)] #(#attributes)*)
}

/// Hides `items` in a block that has the header's `cfg`s and lint levels, and short paths.
pub fn private_block(header: &Header, items: &TokenStream) -> TokenStream {
    let (krate, shared) = (crate_path(header), header.shared_attributes().map(relaxed));
    code! {
        #(#shared)*
        const _: () = {
            use ::core::option::Option::{None as __None, Some as __Some};
            use #krate::runtime::{events as __events, row as __row};
            use #krate::{graph as __graph, runtime as __runtime};

            #items
        };
    }
}

/// `expect` as `allow`. A header's attribute goes on several items, and not all would meet it.
fn relaxed(attribute: &Attribute) -> TokenStream {
    match &attribute.meta {
        Meta::List(MetaList { path, tokens, .. }) if path.is_ident("expect") => {
            code!(#[allow(#tokens)])
        }
        _ => code!(#attribute),
    }
}
