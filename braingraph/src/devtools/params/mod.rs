//! Editing params, knowing which edits are unsaved, and writing those to a params file.

// Each file uses only those before it: param, set, toml_value, document, lines, file, unsaved, save.
mod document;
mod file;
mod lines;
mod param;
mod save;
mod set;
mod toml_value;
mod unsaved;

pub(super) use param::{Param, nested};
pub(super) use save::{to_toml, write_file};
pub(super) use set::set_field;
pub(super) use unsaved::{Unsaved, file_of, read_kind};
