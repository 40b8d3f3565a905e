//! Tests of the whole macro, run outside the compiler.

mod against_syn;
mod exploring;
mod fuzz;
mod mistakes;
mod states;
mod steps;
mod variants;

use proc_macro2::TokenStream;
use quote::quote;

use crate::{Configuration, Diagnostics, expand, ir, model, syntax};

/// The brain that `docs/architecture.md` follows through every stage.
fn guard() -> TokenStream {
    quote! {
        pub Guard<C: Enemy>(c: &mut C);
        signals Signal;
        commands Ability;
        initial Watch;
        on Signal::Died => Dead;
        state Watch { when c.sees_player() => Strike; }
        state Strike { sequence { run Ability::Slash; wait 300ms; } done => Watch; }
        final state Dead;
    }
}

/// Read this snapshot to see what a block means.
#[test]
fn the_program_prints_as_text() {
    let mut diagnostics = Diagnostics::default();
    let tree = syntax::parse(guard(), &mut Configuration::default(), &mut diagnostics).unwrap();
    let model = model::build(tree, &mut diagnostics);
    let (mut program, _) = ir::lower::brain(&model);
    ir::passes::run(&mut program, model.states.len());
    insta::assert_snapshot!("program", program);
}

/// Read this snapshot to see what a block becomes.
#[test]
fn the_expansion_is_code_that_a_person_can_read() {
    let mut diagnostics = Diagnostics::default();
    let output = expand(guard(), &mut Configuration::default(), &mut diagnostics);
    assert!(diagnostics.into_tokens().is_empty());
    insta::assert_snapshot!(
        "expansion",
        prettyplease::unparse(&syn::parse2(output).unwrap())
    );
}
