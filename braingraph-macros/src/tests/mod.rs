//! Tests of the whole macro, run outside the compiler.

mod against_syn;
mod fuzz;

use quote::quote;

use crate::{Configuration, Diagnostics, expand};

/// Read this snapshot to see what a block becomes.
#[test]
fn the_expansion_is_code_that_a_person_can_read() {
    let mut diagnostics = Diagnostics::default();
    let block = quote! {
        pub Guard<C: Enemy>(c: &mut C);
        signals Signal;
        commands Ability;
        initial Watch;
        on Signal::Died => Dead;
        state Watch { when c.sees_player() => Strike; }
        state Strike { sequence { run Ability::Slash; wait 300ms; } done => Watch; }
        final state Dead;
    };
    let output = expand(block, &mut Configuration::default(), &mut diagnostics);
    assert!(diagnostics.into_tokens().is_empty());
    insta::assert_snapshot!(
        "expansion",
        prettyplease::unparse(&syn::parse2(output).unwrap())
    );
}
