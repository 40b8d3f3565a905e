use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;
use core::any::{Any, type_name};

use super::{Error, Record};
use crate::suggest;

/// The named blackboards that a level's brains share. Lend it to them through their context.
///
/// ```
/// use braingraph::blackboard;
/// use braingraph::record::Boards;
///
/// blackboard! { pub Squad { alarmed: bool } }
///
/// let mut boards = Boards::new();
/// boards.insert("east", Squad::default())?;
/// boards.get_mut::<Squad>("east")?.alarmed = true;
///
/// // A tool needs no types.
/// assert_eq!(format!("{:?}", boards.record("east")?.field("alarmed")?), "true");
/// # Ok::<(), braingraph::record::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Boards {
    boards: BTreeMap<String, Board>,
}

#[derive(Debug)]
struct Board {
    record: Box<dyn Record + Send + Sync>,
    type_name: &'static str,
}

// `#[inline]` leaves the code of the map to be compiled by the crates that have boards.
impl Boards {
    /// No boards.
    #[inline]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a board.
    ///
    /// # Errors
    ///
    /// [`Error::DuplicateBoard`] if the name is taken. The first board stays.
    pub fn insert<R: Record + Send + Sync>(&mut self, name: &str, board: R) -> Result<(), Error> {
        if self.boards.contains_key(name) {
            return Err(Error::DuplicateBoard { name: name.into() });
        }
        self.boards.insert(
            name.into(),
            Board {
                record: Box::new(board),
                type_name: type_name::<R>(),
            },
        );
        Ok(())
    }

    /// Drops a board, and says whether there was one.
    #[inline]
    pub fn remove(&mut self, name: &str) -> bool {
        self.boards.remove(name).is_some()
    }

    /// Every board with its name, in the order of the names.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (&str, &dyn Record)> {
        self.boards
            .iter()
            .map(|(name, board)| (&**name, &*board.record as _))
    }

    /// A board, whatever its type.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownBoard`].
    #[inline]
    pub fn record(&self, name: &str) -> Result<&dyn Record, Error> {
        Ok(&*self.board(name)?.record)
    }

    /// A board to change, whatever its type.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownBoard`].
    #[inline]
    pub fn record_mut(&mut self, name: &str) -> Result<&mut dyn Record, Error> {
        Ok(&mut *self.board_mut(name)?.record)
    }

    /// A board of the type `R`.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownBoard`] or [`Error::WrongType`].
    pub fn get<R: Record>(&self, name: &str) -> Result<&R, Error> {
        let Board { record, type_name } = self.board(name)?;
        (&**record as &dyn Any)
            .downcast_ref()
            .ok_or_else(|| wrong_type(name, type_name))
    }

    /// A board of the type `R`, to change.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownBoard`] or [`Error::WrongType`].
    pub fn get_mut<R: Record>(&mut self, name: &str) -> Result<&mut R, Error> {
        let Board { record, type_name } = self.board_mut(name)?;
        (&mut **record as &mut dyn Any)
            .downcast_mut()
            .ok_or_else(|| wrong_type(name, type_name))
    }

    #[inline]
    fn board(&self, name: &str) -> Result<&Board, Error> {
        self.boards.get(name).ok_or_else(|| Error::UnknownBoard {
            name: name.into(),
            nearest: suggest::nearest(name, self.boards.keys().map(String::as_str))
                .map(String::from),
        })
    }

    #[inline]
    fn board_mut(&mut self, name: &str) -> Result<&mut Board, Error> {
        // The suggestion reads the whole map, which a mutable borrow that is returned would forbid.
        self.board(name)?;
        self.boards
            .get_mut(name)
            .ok_or_else(|| Error::UnknownBoard {
                name: name.into(),
                nearest: None,
            })
    }
}

#[inline]
fn wrong_type(name: &str, actual: &'static str) -> Error {
    Error::WrongType {
        name: name.into(),
        actual,
    }
}
