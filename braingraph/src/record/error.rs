use alloc::string::String;
use core::fmt;

use crate::graph::Field;
use crate::suggest;

/// Why a field or a board could not be read, written or added. Nothing was changed.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// No field has this name.
    #[non_exhaustive]
    UnknownField {
        /// The name that was asked for.
        name: String,
        /// The one that was probably meant.
        nearest: Option<&'static str>,
    },
    /// No board has this name.
    #[non_exhaustive]
    UnknownBoard {
        /// The name that was asked for.
        name: String,
        /// The one that was probably meant.
        nearest: Option<String>,
    },
    /// A board of this name is there already.
    #[non_exhaustive]
    DuplicateBoard {
        /// The name.
        name: String,
    },
    /// The board is of another type than was asked for.
    #[non_exhaustive]
    WrongType {
        /// The board's name.
        name: String,
        /// Its real type.
        actual: &'static str,
    },
    /// The field cannot be written, as its block has no `#[brain(serde)]`.
    #[non_exhaustive]
    ReadOnly {
        /// The field's name.
        name: String,
    },
    /// The value does not fit the field.
    #[non_exhaustive]
    BadValue {
        /// The field's name.
        name: String,
        /// What is wrong with the value.
        message: String,
    },
}

impl Error {
    #[inline]
    pub(super) fn unknown_field(name: &str, fields: &[Field]) -> Self {
        Self::UnknownField {
            name: name.into(),
            nearest: suggest::nearest(name, fields.iter().map(|field| field.name)),
        }
    }
}

impl fmt::Display for Error {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut unknown = |what, name, nearest: Option<&str>| {
            write!(f, "there is no {what} `{name}`")?;
            nearest.map_or(Ok(()), |nearest| write!(f, ": did you mean `{nearest}`?"))
        };
        match self {
            Self::UnknownField { name, nearest } => unknown("field", name, *nearest),
            Self::UnknownBoard { name, nearest } => unknown("board", name, nearest.as_deref()),
            Self::DuplicateBoard { name } => write!(f, "there is a board `{name}` already"),
            Self::WrongType { name, actual } => {
                write!(f, "the board `{name}` is of the type `{actual}`")
            }
            Self::ReadOnly { name } => write!(
                f,
                "`{name}` cannot be set by name: add `#[brain(serde)]` to its block"
            ),
            Self::BadValue { name, message } => write!(f, "bad value for `{name}`: {message}"),
        }
    }
}

impl core::error::Error for Error {}
