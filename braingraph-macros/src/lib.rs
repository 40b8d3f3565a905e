//! The `brain!` macro. Use it through the `braingraph` crate.
//!
//! A block passes through stages, and each knows nothing of those after it:
//!
//! | Stage | Does |
//! |---|---|
//! | `tokens` | Finds where pieces of Rust end, and prints them as labels. |
//! | `syntax` | Parses the block into a tree, going on after each mistake. |
//! | `model` | Flattens the tree into tables, and resolves names. |
//! | `checks` | Reports what the language forbids. |
//! | `lints` | Warns of what is allowed, but is likely a mistake. |
//! | `codegen` | Emits the types, the static tables and the code that runs. |

mod checks;
mod codegen;
mod diagnostics;
mod lints;
mod model;
mod suggest;
mod syntax;
#[cfg(test)]
mod tests;
mod tokens;

use diagnostics::Diagnostics;
use proc_macro2::TokenStream;

// The macros' documentation is on their re-exports, where its examples can run.
#[expect(missing_docs)]
#[proc_macro]
pub fn brain(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    with_diagnostics(input, expand)
}

#[expect(missing_docs)]
#[proc_macro]
pub fn blackboard(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    with_diagnostics(input, |input, diagnostics| {
        let parsed = syntax::parse_blackboard(input, diagnostics);
        parsed
            .map(|(header, record)| {
                checks::blackboard(&header, &record, diagnostics);
                codegen::blackboard(&header, &record)
            })
            .unwrap_or_default()
    })
}

fn with_diagnostics(
    input: proc_macro::TokenStream,
    expand: fn(TokenStream, &mut Diagnostics) -> TokenStream,
) -> proc_macro::TokenStream {
    let mut diagnostics = Diagnostics::default();
    let mut output = expand(input.into(), &mut diagnostics);
    output.extend(diagnostics.into_tokens());
    output.into()
}

fn expand(input: TokenStream, diagnostics: &mut Diagnostics) -> TokenStream {
    let Some(mut tree) = syntax::parse(input, diagnostics) else {
        return TokenStream::new();
    };
    checks::tree(&mut tree, diagnostics);
    let model = model::build(tree, diagnostics);
    checks::model(&model, diagnostics);

    if diagnostics.has_errors() {
        return codegen::outline(&model);
    }
    lints::run(&model, diagnostics);
    codegen::brain(&model)
}
