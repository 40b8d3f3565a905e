//! A chart as a Graphviz `digraph`.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};

use super::chart::{Chart, Edge, Node, Role};
use super::id::Id;
use super::{Reached, walk};
use crate::graph::Graph;

const MISSED: &str = r##", style="rounded,dashed,filled", fillcolor="#d8d8d8", color="#cc2222""##;

/// A brain's diagram, which [`Display`] writes in Graphviz's DOT language.
///
/// Made by [`Graph::dot`].
#[derive(Debug, Clone)]
pub struct Dot(Chart);

impl Dot {
    #[inline]
    pub(crate) fn new(graph: &Graph, reached: &dyn Reached) -> Self {
        Self(walk::chart(graph, reached))
    }
}

impl Display for Dot {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Chart { root, edges } = &self.0;
        writeln!(f, "digraph \"{}\" {{", escape(&root.title))?;
        writeln!(
            f,
            "  graph [compound=true, nodesep=0.6, fontname=Helvetica, style=rounded]"
        )?;
        writeln!(f, "  node [fontname=Helvetica, shape=box, style=rounded]")?;
        writeln!(f, "  edge [fontname=Helvetica, fontsize=11]")?;

        let mut writer = Writer {
            f,
            frames: BTreeSet::new(),
            initial: Vec::new(),
        };
        writer.contents(root, 1)?;
        // Inside a cluster, an edge would pull in the states that it names.
        for edge in core::mem::take(&mut writer.initial) {
            writer.edge(&edge, Tail::Dot)?;
        }
        edges
            .iter()
            .try_for_each(|edge| writer.edge(edge, Tail::Border))?;
        writeln!(f, "}}")
    }
}

/// Edges can only join nodes, so each frame holds a node with its id: the dot where entry begins.
///
/// Pinning that dot to the top with `rank` looks better, but makes Graphviz lose labels.
struct Writer<'a, 'f> {
    f: &'a mut Formatter<'f>,
    frames: BTreeSet<&'a Id>,
    initial: Vec<Edge>,
}

/// Where an edge from a frame begins.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tail {
    Dot,
    Border,
}

impl<'a> Writer<'a, '_> {
    #[inline]
    fn node(&mut self, node: &'a Node, depth: usize) -> fmt::Result {
        let (pad, id, title) = ("  ".repeat(depth), &node.id, escape(&node.title));
        if node.has_children() {
            writeln!(self.f, "{pad}subgraph \"cluster {id}\" {{")?;
            let look = if node.missed { MISSED } else { "" };
            writeln!(self.f, "{pad}  graph [label=\"{title}\"{look}]")?;
            self.contents(node, depth + 1)?;
            return writeln!(self.f, "{pad}}}");
        }

        let look = match node.role {
            Role::State => "",
            Role::Final => ", peripheries=2",
            Role::Pseudo => ", style=\"rounded,dashed\"",
        };
        write!(self.f, "{pad}\"{id}\" [label=\"{title}\\n")?;
        for line in node.drawn_lines() {
            write!(self.f, "{}\\l", escape(line))?;
        }
        let shade = if node.missed { MISSED } else { "" };
        writeln!(self.f, "\"{look}{shade}]")?;
        self.comments(node.details(), depth + 1)
    }

    #[inline]
    fn contents(&mut self, frame: &'a Node, depth: usize) -> fmt::Result {
        self.frames.insert(&frame.id);
        self.comments(frame.details(), depth)?;
        let look = if frame.initial.is_none() {
            "style=invis"
        } else {
            "style=filled, width=0.15"
        };
        let (pad, id) = ("  ".repeat(depth), &frame.id);
        writeln!(self.f, "{pad}\"{id}\" [shape=point, {look}]")?;
        self.initial.extend(frame.initial.iter().map(|to| Edge {
            from: frame.id.clone(),
            to: to.clone(),
            labels: Vec::new(),
            details: Vec::new(),
        }));
        frame
            .children
            .iter()
            .try_for_each(|child| self.node(child, depth))
    }

    #[inline]
    fn edge(&mut self, edge: &Edge, tail: Tail) -> fmt::Result {
        let Edge {
            from,
            to,
            labels,
            details,
        } = edge;
        let labels: Vec<_> = labels.iter().map(|label| escape(label)).collect();
        let label = format!("label=\"{}\"", labels.join("\\n"));
        let (ltail, lhead) = (
            format!("ltail=\"cluster {from}\""),
            format!("lhead=\"cluster {to}\""),
        );
        let leaves_frame = tail == Tail::Border && self.frames.contains(from);

        let arrow = match (leaves_frame, self.frames.contains(to)) {
            (false, false) => format!("\"{from}\" -> \"{to}\" [{label}]"),
            (false, true) => format!("\"{from}\" -> \"{to}\" [{label}, {lhead}]"),
            // The part that is inside the frame is cut off, so it needs more length.
            (true, false) => format!("\"{from}\" -> \"{to}\" [{label}, {ltail}, minlen=2]"),
            // Graphviz cannot clip a loop to a cluster, and piles up the labels between two
            // clusters. Both are mended by going through a point outside.
            (true, true) => {
                let bend = format!("\"{from} to {to}\"");
                format!(
                    "{bend} [shape=point, width=0]; \
                     \"{from}\" -> {bend} [{label}, {ltail}, dir=none]; \
                     {bend} -> \"{to}\" [{lhead}]"
                )
            }
        };
        writeln!(self.f, "  {arrow}")?;
        self.comments(details.iter().map(String::as_str), 2)
    }

    fn comments<'t>(
        &mut self,
        mut texts: impl Iterator<Item = &'t str>,
        depth: usize,
    ) -> fmt::Result {
        let pad = "  ".repeat(depth);
        texts.try_for_each(|text| writeln!(self.f, "{pad}// {}", spell_out_controls(text)))
    }
}

/// Text to stand between double quotes.
#[inline]
fn escape(text: &str) -> String {
    let text = spell_out_controls(text)
        .replace('\\', "\\\\")
        .replace('"', "\\\"");
    // Graphviz decodes HTML entities even in a plain label. Each of them ends in `;`.
    let mut parts = text.split('&');
    let mut escaped = String::from(parts.next().unwrap_or_default());
    for part in parts {
        let after_name = part.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '#');
        escaped += if after_name.starts_with(';') {
            "&amp;"
        } else {
            "&"
        };
        escaped += part;
    }
    escaped
}

#[inline]
fn spell_out_controls(text: &str) -> String {
    let spell = |c: char| {
        if c.is_control() {
            format!("{}", c.escape_default())
        } else {
            c.into()
        }
    };
    text.chars().map(spell).collect()
}
