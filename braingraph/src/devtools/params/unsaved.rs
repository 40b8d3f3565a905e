//! The edits to kinds' params that the debugger has made, and has not saved.

use alloc::collections::BTreeMap;
use std::path::PathBuf;

use super::file;
use super::param::{Param, stored};
use crate::devtools::error::{Error, Result};
use crate::record::Record;
use crate::std_prelude::*;
use crate::view::ShownGame;

#[derive(Debug, Default)]
pub struct Unsaved(BTreeMap<String, Vec<Edit>>);

#[derive(Debug)]
pub struct Edit {
    /// What the kind had before the first edit, or at the last save.
    pub saved: Param,
    pub edited: Param,
    /// What its file gave at the first edit, to notice that someone has changed it there.
    pub in_file: Option<Param>,
}

impl Unsaved {
    pub fn of(&self, kind: &str) -> &[Edit] {
        self.0.get(kind).map_or(&[], |edits| edits)
    }

    pub fn clear(&mut self, kind: &str) {
        self.0.remove(kind);
    }

    /// Changes a kind's params, and notes what has changed.
    pub fn edit<T>(
        &mut self,
        game: &mut ShownGame<'_>,
        kind: &str,
        change: impl FnMut(&mut dyn Record) -> Result<T>,
    ) -> Result<T> {
        let read = |game: &mut ShownGame<'_>| read_kind(game, kind, |it| Param::all(it));
        let before = read(game).unwrap_or_default();
        let result = change_kind(game, kind, change);
        let in_file = file_of(game, kind).and_then(|path| {
            let bytes = file::bytes(&path).ok()?.unwrap_or_default();
            let load = |it: &mut dyn Record| file::load(stored(it)?, &path, &bytes);
            read_kind(game, kind, load).ok()
        });

        let edits = self.0.entry(kind.into()).or_default();
        for (before, edited) in before.into_iter().zip(read(game).unwrap_or_default()) {
            match edits.iter_mut().find(|it| it.saved.name == edited.name) {
                Some(edit) => edit.edited = edited,
                None => edits.push(Edit {
                    in_file: in_file.as_ref().and_then(|it| before.among(it)).cloned(),
                    saved: before,
                    edited,
                }),
            }
        }
        edits.retain(|it| !it.edited.equals(&it.saved));
        result
    }

    /// Drops the edits of params that the game has since given another value.
    ///
    /// A game that reloads a file sets all its params, and even a save makes it do so. So an edit
    /// that is merely back at its saved value is made again.
    pub fn review(&mut self, game: &mut ShownGame<'_>) {
        self.0.retain(|kind, edits| {
            // A lone brain may be away for a while.
            let Ok(now) = read_kind(game, kind, |it| Param::all(it)) else {
                return !edits.is_empty();
            };
            edits.retain(|edit| {
                edit.edited.is_in(&now)
                    || edit.saved.is_in(&now)
                        && file_of(game, kind).is_some()
                        && change_kind(game, kind, |it| edit.edited.put(it)).is_ok()
            });
            !edits.is_empty()
        });
    }
}

/// The file that the game has named for a kind.
pub fn file_of(game: &mut ShownGame<'_>, kind: &str) -> Option<PathBuf> {
    let mut file = None;
    game.params_files(|it, path| {
        if it == kind {
            file = Some(path.into());
        }
    });
    file
}

/// Lends a kind's params to a caller that changes nothing.
pub fn read_kind<T>(
    game: &mut ShownGame<'_>,
    kind: &str,
    mut read: impl FnMut(&mut dyn Record) -> Result<T>,
) -> Result<T> {
    let mut result = None;
    game.sources(|source| {
        if result.is_none() {
            result = source.params_to_show(kind).map(&mut read);
        }
    });
    result.unwrap_or_else(|| Err(gone(kind)))
}

/// Lone brains of one kind may each have a copy. The result is the first one's.
fn change_kind<T>(
    game: &mut ShownGame<'_>,
    kind: &str,
    mut change: impl FnMut(&mut dyn Record) -> Result<T>,
) -> Result<T> {
    let mut first = None;
    game.sources(|source| {
        if let Some(params) = source.params(kind) {
            first.get_or_insert(change(params).inspect(|_| source.edited()));
        }
    });
    first.unwrap_or_else(|| Err(gone(kind)))
}

fn gone(kind: &str) -> Error {
    Error::invalid(format_args!("the kind `{kind}` has gone"))
}
