//! A chart as a Mermaid `stateDiagram-v2`.

mod escape;

use alloc::string::{String, ToString};
use core::fmt::{self, Display, Formatter};

use super::chart::{Line, Node, Role};
use super::{Reached, walk};
use crate::graph::Graph;

/// By default Mermaid refuses more UTF-16 units than this. Version 13 counts comments too.
const MAX_TEXT_SIZE: usize = 50_000;

/// A brain's diagram, which [`Display`] writes as Mermaid text.
///
/// Made by [`Graph::mermaid`].
#[derive(Debug, Clone)]
pub struct Mermaid {
    chart: Node,
    is_expanded: bool,
    /// Whether boxes that no arrow joins stand one below the other.
    is_stacked: bool,
}

impl Mermaid {
    /// The expanded diagram.
    #[inline]
    pub(crate) fn new(graph: &Graph, reached: &dyn Reached) -> Self {
        Self::of(walk::chart(graph, reached))
    }

    #[inline]
    pub(super) fn of(chart: Node) -> Self {
        Self {
            chart,
            is_expanded: true,
            is_stacked: false,
        }
    }

    #[inline]
    pub(super) fn collapsed(mut self) -> Self {
        self.is_expanded = false;
        self
    }

    #[cfg(feature = "review")]
    #[inline]
    pub(super) fn stacked(mut self) -> Self {
        self.is_stacked = true;
        self
    }

    /// Draws each embedded brain in full inside its host, and each `routine!` as a box.
    #[inline]
    #[must_use]
    pub fn expanded(mut self) -> Self {
        self.is_expanded = true;
        self
    }

    /// The same picture in less text: without the `%%` lines, which only a diff shows.
    #[inline]
    pub fn without_comments(&self) -> String {
        drawn_lines(&self.to_string()).collect()
    }

    /// Whether every version of Mermaid takes the whole text, comments and all.
    #[cfg(feature = "review")]
    #[inline]
    pub(crate) fn fits(&self) -> bool {
        size(&self.to_string()) <= MAX_TEXT_SIZE
    }
}

impl Display for Mermaid {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        const HEADER: &str = "stateDiagram-v2\n";
        let mut body = if self.is_expanded {
            Body(&self.chart).to_string()
        } else {
            Body(&self.chart.collapsed()).to_string()
        };
        if self.is_stacked {
            body.insert_str(0, "  direction LR\n");
        }
        f.write_str(HEADER)?;
        if HEADER.len() + drawn_lines(&body).map(size).sum::<usize>() <= MAX_TEXT_SIZE {
            return f.write_str(&body);
        }

        // The picture says why it is missing, and the diff still shows every change.
        writeln!(
            f,
            "  state \"Too large for Mermaid. Draw GRAPH.dot() instead.\" as notice"
        )?;
        body.lines().try_for_each(|line| writeln!(f, "  %%{line}"))
    }
}

#[inline]
fn drawn_lines(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive('\n')
        .filter(|line| !line.trim_start().starts_with("%%"))
}

#[inline]
fn size(text: &str) -> usize {
    text.encode_utf16().count()
}

struct Body<'a>(&'a Node);

impl Display for Body<'_> {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_box(f, self.0, 1)?;
        write_children(f, self.0, 1)?;
        // Inside a frame, an arrow would pull in the states that it names.
        let nodes = self.0.all();
        nodes.iter().try_for_each(|node| write_arrows(f, node))?;

        if nodes.iter().any(|node| node.missed) {
            writeln!(
                f,
                "  classDef missed fill:#d8d8d8,stroke:#c22,stroke-dasharray:4 3,color:#555"
            )?;
        }
        let mut missed = nodes.iter().filter(|node| node.missed);
        missed.try_for_each(|node| writeln!(f, "  class {} missed", node.id))
    }
}

#[inline]
fn write_node(f: &mut Formatter<'_>, node: &Node, depth: usize) -> fmt::Result {
    if !node.has_children() {
        return write_box(f, node, depth);
    }
    let (pad, frame) = (indent(depth), node.id.frame());
    let name = escape::quoted(&node.name, &frame);
    writeln!(f, "{pad}state \"{name}\" as {frame} {{")?;
    // The box is not indented, so that a state's first child changes none of its lines.
    write_box(f, node, depth)?;
    write_children(f, node, depth + 1)?;
    writeln!(f, "{pad}}}")
}

#[inline]
fn write_children(f: &mut Formatter<'_>, node: &Node, depth: usize) -> fmt::Result {
    // These come before the children, since a state lands in the last frame that names it.
    for to in &node.initial {
        writeln!(f, "{}[*] --> {to}", indent(depth))?;
    }
    (node.children.iter()).try_for_each(|child| write_node(f, child, depth))
}

#[inline]
fn write_box(f: &mut Formatter<'_>, node: &Node, depth: usize) -> fmt::Result {
    let (pad, id) = (indent(depth), &node.id);
    let write_line = |f: &mut Formatter<'_>, pad: &str, line: &Line| match line {
        Line::Drawn(text) => writeln!(f, "{pad}{}", escape::box_line(text, id)),
        Line::Detail(text) => writeln!(f, "{pad}%% {}", escape::comment(text)),
        Line::Effect(text) => writeln!(f, "{pad}  %% {}", escape::comment(text)),
    };
    let (before, after) = node.split_lines();
    before.iter().try_for_each(|it| write_line(f, &pad, it))?;
    if node.has_box() {
        let title = escape::quoted(&node.title, id);
        writeln!(f, "{pad}state \"{title}\" as {id}")?;
    }
    (after.iter()).try_for_each(|line| write_line(f, &indent(depth + 1), line))?;
    if node.role == Role::Final {
        writeln!(f, "{pad}{id} --> [*]")?;
    }
    Ok(())
}

#[inline]
fn write_arrows(f: &mut Formatter<'_>, node: &Node) -> fmt::Result {
    let from = &node.id;
    for arrow in &node.arrows {
        write!(f, "  {from} --> {}", arrow.to)?;
        if !arrow.label.is_empty() {
            let label = escape::after_colon(&arrow.label, &[from, &arrow.to]);
            write!(f, " : {label}")?;
        }
        writeln!(f)?;
    }
    Ok(())
}

#[inline]
fn indent(depth: usize) -> String {
    "  ".repeat(depth)
}
