//! Saving, loading and the debugger's edits, for a brain whose type is not known to be saved.

use alloc::string::String;

use erased_serde::Serialize;

use super::tree::Tree;
use super::{
    Saved, Value, ValueError, capture, drop_arguments, refusal, restore, set_variable,
    stage_arguments,
};

/// A saved brain of any type.
pub trait Editable {
    /// What its save holds in `saved_brain`.
    fn to_tree(&self) -> Result<Value, ValueError>;

    /// Becomes the brain that such a tree holds. The error is a whole message.
    fn load_tree(&mut self, tree: &Tree) -> Result<(), String>;

    /// See [`set_variable`].
    fn edit_variable(
        &mut self,
        hosts: &[usize],
        state: usize,
        position: usize,
        value: &dyn Serialize,
    ) -> Result<(), String>;

    /// See [`stage_arguments`].
    fn stage(&mut self, target: usize, arguments: &[(&str, &dyn Serialize)]) -> Result<(), String>;

    /// See [`drop_arguments`].
    fn unstage(&mut self);
}

impl<B: Saved> Editable for B {
    fn to_tree(&self) -> Result<Value, ValueError> {
        Value::of(&capture::capture(self)?)
    }

    fn load_tree(&mut self, tree: &Tree) -> Result<(), String> {
        let save = tree.read().map_err(|reason| refusal(B::GRAPH, &reason))?;
        *self = restore::load(save, tree.form)?;
        Ok(())
    }

    fn edit_variable(
        &mut self,
        hosts: &[usize],
        state: usize,
        position: usize,
        value: &dyn Serialize,
    ) -> Result<(), String> {
        set_variable(self, hosts, state, position, &value)
    }

    fn stage(&mut self, target: usize, arguments: &[(&str, &dyn Serialize)]) -> Result<(), String> {
        stage_arguments(self, target, arguments.iter().copied())
    }

    fn unstage(&mut self) {
        drop_arguments(self);
    }
}
