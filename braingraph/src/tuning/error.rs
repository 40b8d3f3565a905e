use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::string::{String, ToString};

/// What is wrong with a params file, and where. It is shown as ``grunt.toml:3: key `forget`: …``.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error {
    path: PathBuf,
    line: Option<usize>,
    key: Option<String>,
    message: String,
}

impl Error {
    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The line, counted from one. None if the fault is the whole file's.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The key, with the tables around it, as in `perception.sight`.
    pub fn key(&self) -> Option<&str> {
        self.key.as_deref()
    }

    /// What is wrong, without where.
    pub fn message(&self) -> &str {
        &self.message
    }

    pub(crate) fn new(path: &Path, message: impl Display) -> Self {
        Self {
            path: path.into(),
            line: None,
            key: None,
            message: message.to_string(),
        }
    }

    /// Places it at a byte of the file.
    pub(super) fn at(self, text: impl AsRef<[u8]>, offset: usize) -> Self {
        let before = text.as_ref().iter().take(offset);
        Self {
            line: Some(1 + before.filter(|&&byte| byte == b'\n').count()),
            ..self
        }
    }

    pub(super) fn with_key(self, key: Option<String>) -> Self {
        Self { key, ..self }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.path.display())?;
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        if let Some(key) = &self.key {
            write!(f, ": key `{key}`")?;
        }
        write!(f, ": {}", self.message)
    }
}

impl std::error::Error for Error {}
