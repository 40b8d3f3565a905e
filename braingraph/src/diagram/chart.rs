//! What a diagram shows, in no particular format. None of its text is escaped yet.

use alloc::string::String;
use alloc::vec::Vec;

use super::id::Id;

#[derive(Debug, Clone)]
pub(super) struct Chart {
    /// The brain. It is the page itself, so it gets no box.
    pub root: Node,
    /// The transitions of each state in turn.
    pub edges: Vec<Edge>,
}

/// A box. One with children has room for its title only, so its `lines` are all details.
#[derive(Debug, Clone)]
pub(super) struct Node {
    pub id: Id,
    pub title: String,
    pub role: Role,
    /// Whether coverage never reached it.
    pub missed: bool,
    pub lines: Vec<Line>,
    /// Where the arrow from its dot goes.
    pub initial: Option<Id>,
    pub children: Vec<Node>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    State,
    Final,
    /// No state, but a routine or a stand-in for the frame around it, which has no room for lines or loops.
    Pseudo,
}

#[derive(Debug, Clone)]
pub(super) enum Line {
    /// Shown in the box.
    Drawn(String),
    /// Kept in a comment, for the diff.
    Detail(String),
}

#[derive(Debug, Clone)]
pub(super) struct Edge {
    pub from: Id,
    pub to: Id,
    /// One for each transition. All those between the same two boxes share an edge.
    /// An edge for an `initial` line has none.
    pub labels: Vec<String>,
    /// Their effects, kept in comments.
    pub details: Vec<String>,
}

impl Node {
    #[inline]
    pub fn new(id: Id, title: String, role: Role) -> Self {
        Self {
            id,
            title,
            role,
            missed: false,
            lines: Vec::new(),
            initial: None,
            children: Vec::new(),
        }
    }

    #[inline]
    pub fn has_children(&self) -> bool {
        !self.children.is_empty()
    }

    /// The boxes that coverage never reached, at any depth inside this one.
    #[inline]
    pub fn missed_descendants(&self) -> Vec<&Id> {
        let mut ids = Vec::new();
        for child in &self.children {
            ids.extend(child.missed.then_some(&child.id));
            ids.extend(child.missed_descendants());
        }
        ids
    }

    #[inline]
    pub fn drawn_lines(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().filter_map(|line| match line {
            Line::Drawn(text) => Some(text.as_str()),
            Line::Detail(_) => None,
        })
    }

    #[inline]
    pub fn details(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().filter_map(|line| match line {
            Line::Detail(text) => Some(text.as_str()),
            Line::Drawn(_) => None,
        })
    }
}
