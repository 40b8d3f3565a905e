//! Why a value could not be written or read, and where in it.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display};

#[derive(Debug)]
pub struct Error {
    /// Keys and indices, innermost first.
    path: Vec<String>,
    message: String,
}

impl Error {
    pub fn new(message: impl Display) -> Self {
        Self {
            path: Vec::new(),
            message: message.to_string(),
        }
    }

    /// Says that it arose in this field or item.
    #[must_use]
    pub fn inside(mut self, key: impl Display) -> Self {
        self.path.push(key.to_string());
        self
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((innermost, outer)) = self.path.split_first() {
            f.write_str("`")?;
            for key in outer.iter().rev() {
                write!(f, "{key}.")?;
            }
            write!(f, "{innermost}`: ")?;
        }
        f.write_str(&self.message)
    }
}

impl core::error::Error for Error {}

impl serde::ser::Error for Error {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(message)
    }
}

impl serde::de::Error for Error {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(message)
    }
}
