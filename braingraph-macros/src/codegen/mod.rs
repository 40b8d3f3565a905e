//! From the model to Rust.
//!
//! Beside the public types, all is in one `const _` block. The code that runs is a set of small
//! methods on a wrapper of `runtime::Run`, named for a state, rule or step: `enter_chase_5`,
//! `search_chase_5`, `fire_3`. A brain gets only those that it needs.

/// `quote!` with names that the user's code cannot see.
macro_rules! code {
    ($($tokens:tt)*) => {
        ::quote::quote_spanned!(::proc_macro2::Span::mixed_site()=> $($tokens)*)
    };
}

mod calls;
mod completion;
mod embed;
mod entry;
mod exit;
mod fragments;
mod layout;
mod machine;
mod names;
mod search;
mod sequence;
mod signal;
mod signature;
mod sweep;
mod tables;
mod transition;
mod types;

use layout::Layout;
use proc_macro2::TokenStream;
use signature::Signature;

use crate::model::Model;

/// All of a brain that has no errors.
pub fn brain(model: &Model) -> TokenStream {
    Generator::new(model, true).generate()
}

/// The types, the calls and the user's Rust of a brain that has errors. It never runs: it is
/// there so that the code around it compiles, and so that the editor keeps working.
pub fn outline(model: &Model) -> TokenStream {
    Generator::new(model, false).generate()
}

struct Generator<'a> {
    model: &'a Model,
    layout: Layout,
    signature: Signature,
    /// Whether the model passed its checks, so that code may rely on them.
    is_valid: bool,
}

impl<'a> Generator<'a> {
    fn new(model: &'a Model, is_valid: bool) -> Self {
        Self {
            model,
            layout: Layout::new(model),
            signature: Signature::new(model),
            is_valid,
        }
    }

    fn generate(&self) -> TokenStream {
        let krate = self.crate_path();
        let shared = self.model.header.shared_attributes().map(relaxed);
        let types = self.types();
        let type_impls = self.type_impls();
        let tables = self.tables();
        let calls = self.calls();
        let machine = self.machine();
        // The user's Rust comes first. An editor completes in it only if all that stands before
        // the cursor stays the same as the line is typed.
        code! {
            #(#shared)*
            const _: () = {
                use #krate::{graph as __graph, runtime as __runtime};

                #machine
                #calls
                #type_impls
                #tables
            };

            #types
        }
    }
}

/// `expect` as `allow`. A header's attribute goes on several items, and not all would meet it.
fn relaxed(attribute: &syn::Attribute) -> TokenStream {
    match &attribute.meta {
        syn::Meta::List(syn::MetaList { path, tokens, .. }) if path.is_ident("expect") => {
            code!(#[allow(#tokens)])
        }
        _ => code!(#attribute),
    }
}
