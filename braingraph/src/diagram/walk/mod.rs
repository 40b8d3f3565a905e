//! The one walk from a brain's tables to its chart.
//!
//! A new last rule may cost three changed lines: its label, its effect, and either a pseudo-state
//! that it is the first to use or the old line of an edge that it joins. That is why rules are
//! numbered within their state, even a lone one, and why history is a word in the label.

mod arrows;
mod routines;
mod text;

use alloc::format;
use alloc::vec::Vec;

use self::text::{blocks, declarations};
use super::Reached;
use super::chart::{Chart, Edge, Line, Node, Role};
use super::id::Id;
use crate::graph::{Graph, State, StateKind};

#[inline]
pub(super) fn chart(graph: &Graph, reached: &dyn Reached) -> Chart {
    let mut edges = Vec::new();
    let brain = Brain {
        graph,
        reached,
        host: Id::default(),
    };
    let root = brain.root(&mut edges);
    Chart { root, edges }
}

/// One appearance of a brain in the chart.
struct Brain<'a> {
    graph: &'a Graph,
    reached: &'a dyn Reached,
    /// The state that embeds it, or the empty id.
    host: Id,
}

impl Brain<'_> {
    #[inline]
    fn root(&self, edges: &mut Vec<Edge>) -> Node {
        let mut root = self.node(self.graph.root(), edges);
        root.lines
            .splice(0..0, declarations(self.graph).map(Line::Detail));
        root.lines.extend(self.external_routines());
        let routines = self.graph.routines.iter();
        root.children
            .extend(routines.map(|routine| self.routine(routine)));
        root
    }

    #[inline]
    fn node(&self, state: &State, edges: &mut Vec<Edge>) -> Node {
        let role = if state.is_final() {
            Role::Final
        } else {
            Role::State
        };
        let mut node = Node::new(self.id(state), self.title(state), role);
        node.missed = !self.reached.state(self.graph, state);
        self.add_initial(state, &mut node, edges);
        node.lines.extend(blocks(state).map(Line::Detail));

        let outgoing = self.edges(state);
        let lines = self.lines(state);
        if is_frame(state) {
            let any = node.id.any();
            if !lines.is_empty() || outgoing.iter().any(|edge| edge.from == any) {
                let any = Node::new(any, "any state".into(), Role::Pseudo);
                node.children.push(Node { lines, ..any });
            }
        } else {
            node.lines.extend(lines);
        }

        let first_inner_edge = edges.len() + outgoing.len();
        edges.extend(outgoing);
        for child in self.graph.children(state) {
            node.children.push(self.node(child, edges));
        }
        if let StateKind::Embed(embed) = &state.kind {
            let brain = Brain {
                graph: embed.graph,
                reached: self.reached,
                host: node.id.clone(),
            };
            let title = match embed.params {
                Some(params) => format!("embed {}({params})", embed.graph.name),
                None => format!("embed {}", embed.graph.name),
            };
            node.children.push(Node {
                title,
                ..brain.root(edges)
            });
        }

        let restart = node.id.restart();
        if edges[first_inner_edge..]
            .iter()
            .any(|edge| edge.to == restart)
        {
            let title = format!("restart {}", state.name);
            node.children.push(Node::new(restart, title, Role::Pseudo));
        }
        node
    }

    #[inline]
    fn id(&self, state: &State) -> Id {
        let id = match state.parent {
            Some(_) => self.host.state(state.name),
            None if self.host == Id::default() => return Id::default(),
            None => self.host.embedded_root(),
        };
        if self.reached.state(self.graph, state) {
            id
        } else {
            id.for_styling()
        }
    }
}

/// Whether the state is drawn around other boxes, which leaves it no room for lines.
#[inline]
fn is_frame(state: &State) -> bool {
    state.parent.is_none() || !state.descendants.is_empty() || state.embedded().is_some()
}
