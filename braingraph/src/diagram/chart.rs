//! What a diagram shows, in no particular format. None of its text is escaped yet.

use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::vec::Vec;

use super::id::Id;

/// A box. If it has children, a frame is drawn around it and them.
///
/// A whole diagram is one node, whose frame is the page.
#[derive(Debug, Clone)]
pub(super) struct Node {
    pub id: Id,
    /// The title of its frame.
    pub name: String,
    /// The title of its box.
    pub title: String,
    pub role: Role,
    /// Whether it is written in another block, and so is drawn only in an expanded diagram.
    pub is_dependency: bool,
    /// Whether coverage never reached it.
    pub missed: bool,
    pub lines: Vec<Line>,
    /// Where the arrows from its frame's dot go.
    pub initial: BTreeSet<Id>,
    /// A sorted set, so that an edit of one rule moves no other rule's arrow.
    pub arrows: BTreeSet<Arrow>,
    pub children: Vec<Node>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// The root of a brain.
    Root,
    State,
    Final,
    Routine,
}

#[derive(Debug, Clone)]
pub(super) enum Line {
    /// Shown in the box.
    Drawn(String),
    /// Kept in a comment, for the diff.
    Detail(String),
    /// A comment that belongs to the rule above it.
    Effect(String),
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Arrow {
    pub to: Id,
    /// A word, or nothing. The rule itself is a line in the box where the arrow begins.
    pub label: String,
}

impl Node {
    #[inline]
    pub fn new(id: Id, name: &str, title: String, role: Role) -> Self {
        Self {
            id,
            name: name.into(),
            title,
            role,
            is_dependency: false,
            missed: false,
            lines: Vec::new(),
            initial: BTreeSet::new(),
            arrows: BTreeSet::new(),
            children: Vec::new(),
        }
    }

    #[inline]
    pub fn has_children(&self) -> bool {
        !self.children.is_empty()
    }

    /// A root with nothing to show needs no box.
    #[inline]
    pub fn has_box(&self) -> bool {
        self.role != Role::Root || self.lines.iter().any(|line| matches!(line, Line::Drawn(_)))
    }

    /// The comments that stand before the box, and the lines that follow its title.
    ///
    /// A root's declarations and blocks stay where they are, whether or not it has a box.
    #[inline]
    pub fn split_lines(&self) -> (&[Line], &[Line]) {
        let leads = |line: &&Line| self.role == Role::Root && matches!(line, Line::Detail(_));
        (self.lines).split_at(self.lines.iter().take_while(leads).count())
    }

    /// This node and all inside it, in written order.
    #[inline]
    pub fn all(&self) -> Vec<&Self> {
        let inner = self.children.iter().flat_map(Self::all);
        core::iter::once(self).chain(inner).collect()
    }

    /// The same without embedded brains and `routine!`s.
    #[inline]
    pub fn collapsed(&self) -> Self {
        let own = self.children.iter().filter(|child| !child.is_dependency);
        Self {
            missed: self.missed,
            lines: self.lines.clone(),
            initial: self.initial.clone(),
            arrows: self.arrows.clone(),
            children: own.map(Self::collapsed).collect(),
            ..Self::new(self.id.clone(), &self.name, self.title.clone(), self.role)
        }
    }
}
