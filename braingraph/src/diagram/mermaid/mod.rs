//! A chart as a Mermaid `stateDiagram-v2`.

mod escape;

use alloc::string::{String, ToString};
use core::fmt::{self, Display, Formatter};

use super::chart::{Chart, Edge, Line, Node, Role};
use super::{Reached, walk};
use crate::graph::Graph;

/// By default Mermaid refuses more UTF-16 units than this. Version 13 counts comments too.
const MAX_TEXT_SIZE: usize = 50_000;

/// A brain's diagram, which [`Display`] writes as Mermaid text.
///
/// Made by [`Graph::mermaid`].
#[derive(Debug, Clone)]
pub struct Mermaid(Chart);

impl Mermaid {
    #[inline]
    pub(crate) fn new(graph: &Graph, reached: &dyn Reached) -> Self {
        Self(walk::chart(graph, reached))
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
        let body = Body(&self.0).to_string();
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

struct Body<'a>(&'a Chart);

impl Display for Body<'_> {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Chart { root, edges } = self.0;
        write_contents(f, root, 1)?;
        // Inside a frame, an edge would pull in the states that it names.
        edges.iter().try_for_each(|edge| write_edge(f, edge))?;

        let missed = root.missed_descendants();
        if !missed.is_empty() {
            writeln!(
                f,
                "  classDef missed fill:#d8d8d8,stroke:#c22,stroke-dasharray:4 3,color:#555"
            )?;
        }
        missed
            .iter()
            .try_for_each(|id| writeln!(f, "  class {id} missed"))
    }
}

#[inline]
fn write_node(f: &mut Formatter<'_>, node: &Node, depth: usize) -> fmt::Result {
    let (pad, id) = (indent(depth), &node.id);
    let title = escape::box_line(&node.title, id);
    if node.has_children() {
        writeln!(f, "{pad}state \"{title}\" as {id} {{")?;
        write_contents(f, node, depth + 1)?;
        return writeln!(f, "{pad}}}");
    }

    writeln!(f, "{pad}state \"{title}\" as {id}")?;
    write_lines(f, node, depth + 1)?;
    if node.role == Role::Final {
        writeln!(f, "{pad}{id} --> [*]")?;
    }
    Ok(())
}

#[inline]
fn write_contents(f: &mut Formatter<'_>, frame: &Node, depth: usize) -> fmt::Result {
    write_lines(f, frame, depth)?;
    // This comes before the children, since a state lands in the last frame that names it.
    if let Some(initial) = &frame.initial {
        writeln!(f, "{}[*] --> {initial}", indent(depth))?;
    }
    (frame.children.iter()).try_for_each(|child| write_node(f, child, depth))
}

#[inline]
fn write_lines(f: &mut Formatter<'_>, node: &Node, depth: usize) -> fmt::Result {
    let (pad, id) = (indent(depth), &node.id);
    node.lines.iter().try_for_each(|line| match line {
        // Unlike `id : text`, this form takes `::` and `;` as they are.
        Line::Drawn(text) => writeln!(f, "{pad}state \"{}\" as {id}", escape::box_line(text, id)),
        Line::Detail(text) => writeln!(f, "{pad}%% {}", escape::comment(text)),
    })
}

#[inline]
fn write_edge(f: &mut Formatter<'_>, edge: &Edge) -> fmt::Result {
    let Edge {
        from,
        to,
        labels,
        details,
    } = edge;
    write!(f, "  {from} --> {to}")?;
    if !labels.is_empty() {
        write!(f, " : {}", escape::edge_label(labels, &[from, to]))?;
    }
    writeln!(f)?;
    (details.iter()).try_for_each(|text| writeln!(f, "    %% {}", escape::comment(text)))
}

#[inline]
fn indent(depth: usize) -> String {
    "  ".repeat(depth)
}
