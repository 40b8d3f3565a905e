//! What the language forbids.
//!
//! What a state holds is checked on the tree, which keeps all that was written. How states relate
//! is checked on the model, which knows what each name means.

mod arguments;
mod best;
mod completion;
mod declarations;
mod endings;
mod old_names;
mod shape;
mod targets;

use crate::model::Model;
use crate::{Diagnostics, syntax};

/// Also decides whether the tree is sound.
pub fn tree(tree: &mut syntax::Brain, diagnostics: &mut Diagnostics) {
    let mut checker = TreeChecker {
        skipped: &tree.skipped,
        compiled_out: &tree.compiled_out,
        diagnostics,
    };
    checker.root(&tree.root);
    tree.is_sound = declarations::are_sound(tree, diagnostics);
}

pub fn model(model: &Model, diagnostics: &mut Diagnostics) {
    targets::check(model, diagnostics);
    arguments::check(model, diagnostics);
    best::check(model, diagnostics);
    declarations::check_used(model, diagnostics);
    endings::check(model, diagnostics);
    old_names::check(model, diagnostics);
}

pub fn blackboard(header: &syntax::Header, record: &syntax::Fields, diagnostics: &mut Diagnostics) {
    old_names::header(header, &record.notes, diagnostics);
    old_names::fields(record, diagnostics);
}

struct TreeChecker<'a> {
    skipped: &'a [String],
    compiled_out: &'a [String],
    diagnostics: &'a mut Diagnostics,
}

impl TreeChecker<'_> {
    /// Whether the parser skipped one of these words, and so may have lost what seems missing.
    fn may_have_lost(&self, words: &[&str]) -> bool {
        self.skipped.iter().any(|word| words.contains(&&**word))
    }
}
