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
//! | `ir` | Says what the brain does, as plain data, and makes that smaller and faster. |
//! | `emit` | Writes the types, the static tables and the code that runs. |

mod checks;
mod diagnostics;
mod emit;
mod ir;
mod lints;
mod model;
mod suggest;
mod syntax;
#[cfg(test)]
mod tests;
mod tokens;

use diagnostics::Diagnostics;
use proc_macro2::TokenStream;
use syntax::Configuration;

// The macros' documentation is on their re-exports, where its examples can run.
#[expect(missing_docs)]
#[proc_macro]
pub fn brain(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    run("brain", input.into(), expand).into()
}

#[expect(missing_docs)]
#[proc_macro]
pub fn routine(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    run("routine", input.into(), expand_routine).into()
}

#[expect(missing_docs)]
#[proc_macro]
pub fn blackboard(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    run("blackboard", input.into(), expand_blackboard).into()
}

/// Expands a call of the macro `name`, or passes it on to have a `cfg` decided.
fn run(
    name: &str,
    input: TokenStream,
    expand: fn(TokenStream, &mut Configuration, &mut Diagnostics) -> TokenStream,
) -> TokenStream {
    let (mut configuration, input) = Configuration::split(input);
    let mut diagnostics = Diagnostics::default();
    let mut output = expand(input.clone(), &mut configuration, &mut diagnostics);
    configuration.next_calls(name, &input).unwrap_or_else(|| {
        output.extend(diagnostics.into_tokens());
        output
    })
}

fn expand_blackboard(
    input: TokenStream,
    configuration: &mut Configuration,
    diagnostics: &mut Diagnostics,
) -> TokenStream {
    let Some((header, fields)) = syntax::parse_blackboard(input, configuration, diagnostics) else {
        return TokenStream::new();
    };
    checks::blackboard(&header, &fields, diagnostics);
    emit::blackboard(&header, &fields)
}

fn expand(
    input: TokenStream,
    configuration: &mut Configuration,
    diagnostics: &mut Diagnostics,
) -> TokenStream {
    let tree = syntax::parse(input, configuration, diagnostics);
    tree.map_or_else(TokenStream::new, |tree| compile(tree, diagnostics))
}

fn expand_routine(
    input: TokenStream,
    configuration: &mut Configuration,
    diagnostics: &mut Diagnostics,
) -> TokenStream {
    let tree = syntax::parse_routine(input, configuration, diagnostics);
    tree.map_or_else(TokenStream::new, |tree| compile(tree, diagnostics))
}

fn compile(mut tree: syntax::Brain, diagnostics: &mut Diagnostics) -> TokenStream {
    checks::tree(&mut tree, diagnostics);
    let model = model::build(tree, diagnostics);
    checks::model(&model, diagnostics);

    let (mut program, sources) = if diagnostics.has_errors() {
        ir::lower::outline(&model)
    } else {
        lints::run(&model, diagnostics);
        ir::lower::brain(&model)
    };
    ir::passes::run(&mut program, model.states.len());
    emit::brain(&model, &program, &sources)
}
