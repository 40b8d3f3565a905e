//! Reads a page or a snapshot. It refuses what it does not know, since a guess could mislead.

mod boxes;
mod diagrams;
mod lines;

use std::fmt::{self, Display, Formatter};

use super::description::Description;

/// Why a page or a snapshot cannot be compared with a brain.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unreadable {
    /// It holds no Mermaid diagram of a brain.
    NoDiagram,
    /// An earlier version of this library wrote it.
    OlderForm,
    /// It holds the markers of a merge conflict.
    #[non_exhaustive]
    Conflict {
        /// The line of the first, from 1.
        line: usize,
    },
    /// It is not as this library writes it.
    #[non_exhaustive]
    Damaged {
        /// The line, from 1.
        line: usize,
        /// What is wrong there.
        problem: &'static str,
    },
}

impl Display for Unreadable {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoDiagram => f.write_str("it holds no Mermaid diagram of a brain"),
            Self::OlderForm => f.write_str("it is in the form that an earlier version wrote"),
            Self::Conflict { line } => write!(f, "it has a merge conflict at line {line}"),
            Self::Damaged { line, problem } => write!(f, "it is damaged at line {line}: {problem}"),
        }
    }
}

impl std::error::Error for Unreadable {}

pub(super) fn description(text: &str) -> Result<Description, Unreadable> {
    let mut reader = boxes::Reader::new();
    for diagram in diagrams::find(text)? {
        reader.diagram(&diagram)?;
    }
    reader.finish()
}
