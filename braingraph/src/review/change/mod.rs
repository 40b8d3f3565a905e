//! What changed between an earlier text of a brain and the brain as it is.

// text -> `read` -> `description` -> `renames`, `comparison` -> `sentences` and `picture`
mod comparison;
mod cover;
mod description;
mod flow;
mod markdown;
mod picture;
mod read;
mod renames;
mod sentences;
mod tokens;

use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

pub(super) use markdown::code;
pub use read::Unreadable;

use self::comparison::Comparison;
use crate::graph::Graph;

/// How a brain differs from an earlier page or snapshot of it.
///
/// Made by [`compare`](super::compare) and [`compare_file`](super::compare_file).
#[derive(Debug, Clone)]
pub struct Change {
    name: &'static str,
    sentences: Vec<String>,
    /// The part of the Markdown that follows the sentences.
    picture: String,
}

impl Change {
    pub(super) fn new(graph: &Graph, old_text: &str) -> Result<Self, Unreadable> {
        let old = read::description(old_text)?;
        let new = read::description(&graph.mermaid().to_string())?;
        let (name, mut sentences, mut picture) = (graph.name, Vec::new(), String::new());
        if old != new {
            let renames = renames::find(&old, &new);
            let old = renames::apply(&renames, old);
            let comparison = Comparison::new(&old, &new, &renames);
            (sentences, picture) = (sentences::all(&comparison), picture::markdown(&comparison));
            if sentences.is_empty() {
                sentences.push("Its text changed in a way that only the diff shows.".into());
            }
        }
        Ok(Self {
            name,
            sentences,
            picture,
        })
    }

    /// Whether the brain is as the earlier text describes it.
    pub fn is_empty(&self) -> bool {
        self.sentences.is_empty()
    }

    /// What changed and what follows from it, as one line of Markdown for each matter.
    ///
    /// The wording is for people, and may differ in a later version.
    pub fn sentences(&self) -> &[String] {
        &self.sentences
    }

    /// A heading, the sentences and a Mermaid diagram of what changed. It is empty if nothing did.
    pub fn markdown(&self) -> String {
        if self.is_empty() {
            return String::new();
        }
        let (name, sentences) = (code(self.name), self.sentences.join("\n- "));
        format!("### {name} changed\n\n- {sentences}\n\n{}", self.picture)
    }
}
