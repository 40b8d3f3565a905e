//! The one walk from a brain's tables to its chart.
//!
//! A one-line edit may add and remove four lines. So a rule is one line in its state's box, where
//! its place shows its order, and one arrow. Nothing is numbered, and arrows join only boxes
//! that are there anyway.

mod arrows;
mod text;

use alloc::format;
use alloc::string::String;

use self::text::{blocks, declarations};
use super::Reached;
use super::chart::{Line, Node, Role};
use super::id::Id;
use super::outline::outline;
use crate::graph::{Graph, State, StateKind};

/// The expanded chart.
#[inline]
pub(super) fn chart(graph: &Graph, reached: &dyn Reached) -> Node {
    let brain = |graph| Brain {
        graph,
        reached,
        host: Id::default(),
    };
    let mut root = brain(graph).root();
    let routines = graph.dependencies().into_iter();
    for (index, routine) in routines.filter(|it| it.exported.is_some()).enumerate() {
        let mut node = brain(routine).root();
        let header = node.lines;
        node = node.children.swap_remove(0);
        node.lines.splice(0..0, header);
        node.is_dependency = true;
        // Two modules may each have a routine of this name, and so may the brain.
        if root.children.iter().any(|other| other.id == node.id) {
            node.id = node.id.state(&format!("n{index}"));
        }
        root.children.push(node);
    }
    root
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
    fn root(&self) -> Node {
        let graph = self.graph;
        let mut root = match (graph.exported, graph.states.last().map(|it| &it.kind)) {
            (Some(routine), Some(StateKind::Sequence(steps))) => {
                let mut root = Node::new(self.host.any(), graph.name, String::new(), Role::Root);
                (root.children).push(self.routine(routine.name, routine.name, steps));
                root
            }
            _ => self.node(graph.root()),
        };
        root.lines
            .splice(0..0, declarations(graph).map(Line::Detail));
        for routine in graph.routines {
            let mut node = self.routine(routine.name, routine.label, routine.steps);
            node.arrows
                .extend(self.gotos(Graph::ROOT, Some(routine.index)));
            root.children.push(node);
        }
        root
    }

    /// A `call` is one line, so the steps of a routine are written once, in a box of their own.
    #[inline]
    fn routine(&self, name: &str, label: &str, steps: &[usize]) -> Node {
        let title = format!("routine {label}");
        Node {
            lines: outline(self.graph, self.reached, steps),
            ..Node::new(self.host.routine(name), name, title, Role::Routine)
        }
    }

    #[inline]
    fn node(&self, state: &State) -> Node {
        let (role, title) = match state.parent {
            None => (Role::Root, "any state".into()),
            Some(_) if state.is_final() => (Role::Final, self.title(state)),
            Some(_) => (Role::State, self.title(state)),
        };
        let mut node = Node::new(self.id(state), state.name, title, role);
        node.missed = self.is_missed(state);
        node.lines.extend(blocks(state).map(Line::Detail));
        node.lines.extend(self.lines(state));
        node.initial = self.initial(state);
        node.arrows = self.arrows(state);
        let children = self.graph.children(state);
        node.children.extend(children.map(|child| self.node(child)));

        if let Some(graph) = state.embedded() {
            let brain = Brain {
                graph,
                reached: self.reached,
                host: node.id.clone(),
            };
            node.children.push(Node {
                name: format!("embed {}", graph.name),
                is_dependency: true,
                ..brain.root()
            });
        }
        node
    }

    #[inline]
    fn id(&self, state: &State) -> Id {
        match state.parent {
            None => self.host.any(),
            Some(_) if self.is_missed(state) => self.host.state(state.name).for_styling(),
            Some(_) => self.host.state(state.name),
        }
    }

    #[inline]
    fn is_missed(&self, state: &State) -> bool {
        state.parent.is_some() && !self.reached.state(self.graph, state)
    }
}
