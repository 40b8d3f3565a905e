//! A chart as a Graphviz `digraph`.

use alloc::format;
use alloc::string::String;
use core::fmt::{self, Display, Formatter};

use super::chart::{Line, Node, Role};
use super::{Reached, walk};
use crate::graph::Graph;

const MISSED: &str = r##"style="rounded,dashed,filled", fillcolor="#d8d8d8", color="#cc2222", "##;

/// A brain's diagram, which [`Display`] writes in Graphviz's DOT language.
///
/// Made by [`Graph::dot`].
#[derive(Debug, Clone)]
pub struct Dot {
    chart: Node,
    is_expanded: bool,
}

impl Dot {
    /// The expanded diagram.
    #[inline]
    pub(crate) fn new(graph: &Graph, reached: &dyn Reached) -> Self {
        Self {
            chart: walk::chart(graph, reached),
            is_expanded: true,
        }
    }

    #[inline]
    pub(super) fn collapsed(mut self) -> Self {
        self.is_expanded = false;
        self
    }

    /// Draws each embedded brain in full inside its host, and each `routine!` as a box.
    #[inline]
    #[must_use]
    pub fn expanded(mut self) -> Self {
        self.is_expanded = true;
        self
    }
}

impl Display for Dot {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.is_expanded {
            write_chart(f, &self.chart)
        } else {
            write_chart(f, &self.chart.collapsed())
        }
    }
}

#[inline]
fn write_chart(f: &mut Formatter<'_>, root: &Node) -> fmt::Result {
    writeln!(f, "digraph \"{}\" {{", escape(&root.name))?;
    writeln!(
        f,
        "  graph [nodesep=0.6, fontname=Helvetica, style=rounded]"
    )?;
    writeln!(f, "  node [fontname=Helvetica, shape=box, style=rounded]")?;
    writeln!(f, "  edge [fontname=Helvetica, fontsize=11]")?;
    write_box(f, root, 1)?;
    write_children(f, root, 1)?;
    // Inside a cluster, an edge would pull in the states that it names.
    for node in root.all() {
        for arrow in &node.arrows {
            let (from, to, label) = (&node.id, &arrow.to, escape(&arrow.label));
            write!(f, "  \"{from}\" -> \"{to}\"")?;
            if !label.is_empty() {
                write!(f, " [label=\"{label}\"]")?;
            }
            writeln!(f)?;
        }
    }
    writeln!(f, "}}")
}

#[inline]
fn write_node(f: &mut Formatter<'_>, node: &Node, depth: usize) -> fmt::Result {
    if !node.has_children() {
        return write_box(f, node, depth);
    }
    let (pad, id, name) = ("  ".repeat(depth), node.id.frame(), escape(&node.name));
    writeln!(f, "{pad}subgraph \"cluster {id}\" {{ label=\"{name}\"")?;
    write_box(f, node, depth)?;
    write_children(f, node, depth + 1)?;
    writeln!(f, "{pad}}}")
}

#[inline]
fn write_children(f: &mut Formatter<'_>, node: &Node, depth: usize) -> fmt::Result {
    let (pad, dot) = ("  ".repeat(depth), node.id.frame());
    for to in &node.initial {
        let point = format!("\"{dot}\" [shape=point, style=filled, width=0.15]");
        writeln!(f, "{pad}{point} \"{dot}\" -> \"{to}\"")?;
    }
    (node.children.iter()).try_for_each(|child| write_node(f, child, depth))
}

/// The label is a sum of strings, so that each line of the box is a line of the text.
#[inline]
fn write_box(f: &mut Formatter<'_>, node: &Node, depth: usize) -> fmt::Result {
    let write_line = |f: &mut Formatter<'_>, pad: &str, line: &Line| match line {
        Line::Drawn(text) => writeln!(f, "{pad}+ \"{}\\l\"", escape(text)),
        Line::Detail(text) => writeln!(f, "{pad}// {}", spell_out_controls(text)),
        Line::Effect(text) => writeln!(f, "{pad}  // {}", spell_out_controls(text)),
    };
    let (pad, inner) = ("  ".repeat(depth), "  ".repeat(depth + 1));
    let (before, after) = node.split_lines();
    before.iter().try_for_each(|it| write_line(f, &pad, it))?;
    if !node.has_box() {
        return Ok(());
    }

    let look = match node.role {
        Role::State => "",
        Role::Final => "peripheries=2, ",
        Role::Root | Role::Routine => "style=\"rounded,dashed\", ",
    };
    let shade = if node.missed { MISSED } else { "" };
    let (id, title) = (&node.id, escape(&node.title));
    writeln!(f, "{pad}\"{id}\" [{look}{shade}label=\"{title}\\n\"")?;
    after.iter().try_for_each(|it| write_line(f, &inner, it))?;
    writeln!(f, "{pad}]")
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
