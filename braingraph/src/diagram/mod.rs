//! Diagrams of a brain, as text for Mermaid and for Graphviz.
//!
//! A diagram has two readers: a program that draws it, and a reviewer who reads its diff. So the
//! text holds all that decides how the brain behaves, with what would crowd the picture in
//! comment lines, and nothing else: no doc comments, source lines or layout.
//!
//! ```
//! # use braingraph::prelude::*;
//! brain! {
//!     Door(pushed: &mut bool);
//!     initial Shut;
//!     state Shut { when *pushed => Open; }
//!     state Open { after 2s => Shut; }
//! }
//!
//! assert!(Door::GRAPH.mermaid().to_string().contains("after 2s => Shut"));
//! assert!(Door::GRAPH.dot().to_string().starts_with("digraph"));
//! ```

// Every function in this module is `#[inline]`, so that only a crate that draws compiles it.
// One that is not would have all that it calls compiled in each user's clean build.
//
// tables -> `walk` -> `chart` -> for a page, `sections` -> `mermaid` or `dot`
mod chart;
mod dot;
mod id;
mod mermaid;
mod outline;
mod reached;
#[cfg(feature = "review")]
mod sections;
mod statements;
mod walk;

pub use dot::Dot;
pub use mermaid::Mermaid;
pub(crate) use reached::Reached;
#[cfg(feature = "review")]
pub(crate) use sections::{Section, sections};

use self::reached::Everything;
use crate::graph::Graph;

impl Graph {
    /// The brain as a Mermaid `stateDiagram-v2`, which GitHub draws in a `mermaid` code fence.
    ///
    /// An embedded brain or a `routine!` is one line in it, unless it is [`Mermaid::expanded`].
    #[inline]
    pub fn mermaid(&self) -> Mermaid {
        Mermaid::new(self, &Everything).collapsed()
    }

    /// The brain as a Graphviz `digraph`.
    #[inline]
    pub fn dot(&self) -> Dot {
        Dot::new(self, &Everything).collapsed()
    }
}
