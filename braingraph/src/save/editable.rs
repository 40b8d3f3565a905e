//! The debugger's edits, for a brain whose type is not known to be saved.

use alloc::string::String;

use erased_serde::Serialize;

use super::{Saved, drop_arguments, set_variable, stage_arguments};

/// A saved brain of any type.
pub trait Editable {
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
