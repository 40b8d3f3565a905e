//! From a program to Rust. What the brain does is decided already, and only spelled out here.
//!
//! Beside the public types, all is in one `const _` block. The program's fragments and functions
//! become methods of `__Code`: see `receiver`.
//!
//! The user's traits are in scope there. So a method with an everyday name is called by its path,
//! or on exactly the type of its `self`: else a trait for every type could take the call.

/// `quote!` with names that the user's code cannot see.
///
/// Join streams with `code!(#(#parts)*)`. `collect` compiles to over a thousand lines of LLVM IR
/// for each type of iterator, and every user's clean build pays for them.
macro_rules! code {
    ($($tokens:tt)*) => {
        ::quote::quote_spanned!(::proc_macro2::Span::mixed_site()=> $($tokens)*)
    };
}

mod arguments;
mod attributes;
mod body;
mod builtins;
mod calls;
mod condition;
mod embed;
mod fragments;
mod guest_checks;
mod inherent;
mod instance;
mod layout;
mod machine;
mod names;
mod places;
mod receiver;
mod record;
mod routine;
mod save;
mod signal;
mod signature;
mod tables;
mod types;
mod values;
mod variables;

use attributes::private_block;
use proc_macro2::TokenStream;
use record::FieldsType;
use signature::Signature;

use crate::ir::Program;
use crate::ir::lower::Source;
use crate::model::{Fields, Header, Model};

/// All of a brain. One that has errors never runs: its types, calls and fragments are there so
/// that the code around it compiles, and so that the editor keeps working.
pub fn brain(model: &Model, program: &Program, sources: &[Source<'_>]) -> TokenStream {
    let emitter = Emitter {
        model,
        program,
        sources,
        signature: Signature::new(model),
    };
    // The user's Rust comes first. An editor completes in it only if all that stands before
    // the cursor stays the same as the line is typed.
    let items = [
        emitter.machine(),
        emitter.calls(),
        emitter.type_impls(),
        emitter.tables(),
        emitter.instance_impl(),
    ];
    let saves = emitter.save_impls();

    let mut output = private_block(&model.header, &code!(#(#items)* #saves));
    output.extend(emitter.types());
    output
}

/// A blackboard that belongs to no brain.
pub fn blackboard(header: &Header, record: &Fields) -> TokenStream {
    let record = FieldsType {
        header,
        record,
        name: header.name.clone(),
        summary: "A blackboard, made by `blackboard!`.".to_owned(),
        is_params: false,
        is_sound: true,
    };
    let mut output = private_block(header, &record.impls(&record.table()));
    output.extend(record.definition());
    output
}

struct Emitter<'a> {
    /// For the names, the types and the tables.
    model: &'a Model,
    program: &'a Program,
    /// The tokens of each fragment.
    sources: &'a [Source<'a>],
    signature: Signature,
}
