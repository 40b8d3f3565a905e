//! The `brain!` macro. Use it through the `braingraph` crate.
//!
//! A block passes through stages, and each knows nothing of those after it:
//!
//! | Stage | Does |
//! |---|---|
//! | `tokens` | Finds where pieces of Rust end, and prints them as labels. |
//! | `syntax` | Parses the block into a tree, going on after each mistake. Each variant becomes a tree of its own. |
//! | `model` | Flattens the tree into tables, and resolves names. |
//! | `checks` | Reports what the language forbids. |
//! | `ir` | Says what the brain does, as plain data, and makes that smaller and faster. |
//! | `explore` | Plays that program with the user's Rust left open. |
//! | `lints` | Warns of what is allowed, but is likely a mistake. |
//! | `emit` | Writes the types, the static tables and the code that runs. |

mod checks;
mod diagnostics;
mod emit;
mod explore;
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

/// The brain, and then each of its variants.
fn compile(tree: syntax::Brain, diagnostics: &mut Diagnostics) -> TokenStream {
    let mut output = TokenStream::new();
    let models = analyse(tree, diagnostics);
    for (index, model) in models.iter().enumerate() {
        let (mut program, sources) = if diagnostics.has_errors() {
            ir::lower::outline(model)
        } else {
            ir::lower::brain(model)
        };
        match index {
            _ if diagnostics.has_errors() => {}
            0 => lints::run(model, &program, &sources, diagnostics),
            _ => {
                let mut found = Diagnostics::of_variant(&model.header.name);
                lints::run(model, &program, &sources, &mut found);
                diagnostics.merge_variant(found, [&models[0].header.name, &model.header.name]);
            }
        }
        ir::passes::run(&mut program, model.states.len());
        output.extend(emit::brain(model, &program, &sources));
    }
    output
}

/// The models of the brain and of its variants, with their errors reported.
fn analyse(mut tree: syntax::Brain, diagnostics: &mut Diagnostics) -> Vec<model::Model> {
    let variants = tree.split_variants(diagnostics);
    let mut models = vec![checked_model(tree, diagnostics)];
    for tree in variants {
        let mut found = Diagnostics::of_variant(&tree.header.name);
        let model = checked_model(tree, &mut found);
        diagnostics.merge_variant(found, [&models[0].header.name, &model.header.name]);
        models.push(model);
    }
    models
}

fn checked_model(mut tree: syntax::Brain, diagnostics: &mut Diagnostics) -> model::Model {
    checks::tree(&mut tree, diagnostics);
    let model = model::build(tree, diagnostics);
    checks::model(&model, diagnostics);
    model
}
