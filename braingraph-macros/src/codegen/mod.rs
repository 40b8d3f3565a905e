//! From the model to Rust.
//!
//! Beside the public types, all is in one `const _` block. The code that runs is a set of small
//! methods on `__Code` (see `receiver`), named for a state, rule or step: `enter_chase_5`,
//! `condition_2`, `fire_3`. A brain gets only those that it needs.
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

mod attributes;
mod calls;
mod completion;
mod condition;
mod embed;
mod entry;
mod exit;
mod fragments;
mod inherent;
mod instance;
mod layout;
mod lower;
mod machine;
mod names;
mod phase;
mod receiver;
mod record;
mod regions;
mod save;
mod search;
mod sequence;
mod signal;
mod signature;
mod sweep;
mod tables;
mod transition;
mod turn;
mod types;

use attributes::private_block;
use layout::Layout;
use proc_macro2::TokenStream;
use record::RecordType;
use signature::Signature;

use crate::model::{Fields, Header, Model};

/// All of a brain that has no errors.
pub fn brain(model: &Model) -> TokenStream {
    Generator::new(model, true).generate()
}

/// The types, the calls and the user's Rust of a brain that has errors. It never runs: it is
/// there so that the code around it compiles, and so that the editor keeps working.
pub fn outline(model: &Model) -> TokenStream {
    Generator::new(model, false).generate()
}

/// A blackboard that belongs to no brain.
pub fn blackboard(header: &Header, record: &Fields) -> TokenStream {
    let record = RecordType {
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
        // The user's Rust comes first. An editor completes in it only if all that stands before
        // the cursor stays the same as the line is typed.
        let items = [
            self.machine(),
            self.calls(),
            self.type_impls(),
            self.tables(),
        ];
        let saves = self.save_impls();

        let mut output = private_block(&self.model.header, &code!(#(#items)* #saves));
        output.extend(self.types());
        output
    }
}
