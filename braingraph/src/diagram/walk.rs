//! The one walk from a brain's tables to its chart.
//!
//! A new last rule may cost three changed lines: its label, its effect, and either a pseudo-state
//! that it is the first to use or the old line of an edge that it joins. That is why rules are
//! numbered within their state, even a lone one, and why history is a word in the label.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::Reached;
use super::chart::{Chart, Edge, Line, Node, Role};
use super::id::Id;
use super::outline::outline;
use crate::graph::{Graph, History, Initial, Rule, State, StateKind, StepKind};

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
    fn root(&self, edges: &mut Vec<Edge>) -> Node {
        let mut root = self.node(self.graph.root(), edges);
        root.lines
            .splice(0..0, declarations(self.graph).map(Line::Detail));
        root
    }

    fn node(&self, state: &State, edges: &mut Vec<Edge>) -> Node {
        let role = if state.is_final() {
            Role::Final
        } else {
            Role::State
        };
        let mut node = Node::new(self.id(state), title(state), role);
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

    /// One `initial` line is an arrow from the dot. Several get a box, where their order shows.
    fn add_initial(&self, state: &State, frame: &mut Node, edges: &mut Vec<Edge>) {
        let target = |line: &Initial| &self.graph.states[line.target];
        if state.initial.len() < 2 {
            frame.initial = state.initial.first().map(|line| self.id(target(line)));
            return;
        }

        let mut choice = Node::new(frame.id.initial(), "initial".into(), Role::Pseudo);
        let mut arrows = Vec::new();
        for (number, line) in (1..).zip(state.initial) {
            let name = target(line).name;
            choice.lines.push(Line::Drawn(match line.condition {
                Some(index) => {
                    format!("{number}. {name} if {}", self.graph.conditions[index].label)
                }
                None => format!("{number}. {name}"),
            }));
            edge_between(&mut arrows, choice.id.clone(), self.id(target(line)));
        }
        edges.extend(arrows);
        frame.initial = Some(choice.id.clone());
        frame.children.push(choice);
    }

    /// What a state does that is no transition: its gate, its sequence and its reactions.
    fn lines(&self, state: &State) -> Vec<Line> {
        let mut lines = Vec::new();
        if let Some(gate) = state.gate {
            lines.push(Line::Drawn(format!(
                "gate {}",
                self.graph.conditions[gate].label
            )));
        }
        if let StateKind::Sequence(steps) = state.kind {
            lines.extend(outline(self.graph, steps));
        }
        for rule in self.graph.rules_of(state) {
            if rule.target.is_none() {
                lines.push(Line::Drawn(self.label(rule)));
                lines.extend(self.effect(rule).map(Line::Detail));
            }
        }
        lines
    }

    fn edges(&self, state: &State) -> Vec<Edge> {
        let mut gotos: Vec<_> = (self.graph.steps.iter())
            .filter_map(|step| match step.kind {
                StepKind::Goto(target) if step.state == state.index => Some(target),
                _ => None,
            })
            .collect();
        gotos.sort_unstable();
        gotos.dedup();
        let gotos = gotos
            .into_iter()
            .map(|target| (target, "goto".into(), None));
        let rules = (self.graph.rules_of(state).iter())
            .filter_map(|rule| Some((rule.target?.state, self.label(rule), self.effect(rule))));

        let mut edges: Vec<Edge> = Vec::new();
        for (target, label, effect) in gotos.chain(rules) {
            let (from, to) = self.ends(state, &self.graph.states[target]);
            let edge = edge_between(&mut edges, from, to);
            edge.labels.push(label);
            edge.details.extend(effect);
        }
        edges
    }

    /// Where the arrow of a transition begins and ends.
    ///
    /// An arrow between a frame and its own contents cannot be read, so a pseudo-state stands in.
    fn ends(&self, state: &State, target: &State) -> (Id, Id) {
        let (from, to) = (self.id(state), self.id(target));
        if state.index == target.index {
            (from, to)
        } else if target.contains(state.index) {
            (from, to.restart())
        } else if state.contains(target.index) || self.is_pierced(state) {
            (from.any(), to)
        } else {
            (from, to)
        }
    }

    /// Whether an `initial` arrow from outside crosses the state's frame.
    ///
    /// Mermaid 11 leaves no room for labels at the border of a frame that is crossed. Rules cross
    /// frames too, but if they counted, one new rule would redraw others.
    fn is_pierced(&self, state: &State) -> bool {
        (self.graph.ancestors(state))
            .flat_map(|outer| outer.initial)
            .any(|line| state.descendants.contains(&line.target))
    }

    fn label(&self, rule: &Rule) -> String {
        let result = match rule.target.map(|target| target.history) {
            None => " => {…}",
            Some(None) => "",
            Some(Some(History::Shallow)) => " => history",
            Some(Some(History::Deep)) => " => deep history",
        };
        let mark = if self.reached.rule(self.graph, rule) {
            ""
        } else {
            "✗ "
        };
        format!("{mark}{}. {}{result}", self.number(rule), rule.label)
    }

    fn effect(&self, rule: &Rule) -> Option<String> {
        Some(format!("{}. does {}", self.number(rule), rule.effect?))
    }

    fn number(&self, rule: &Rule) -> usize {
        rule.index - self.graph.states[rule.state].rules.start + 1
    }
}

/// Finds or adds the one edge with these ends. Mermaid 11 draws only one loop on a state, and lets
/// the labels of twin edges overlap.
fn edge_between(edges: &mut Vec<Edge>, from: Id, to: Id) -> &mut Edge {
    let found = edges
        .iter()
        .position(|edge| edge.from == from && edge.to == to);
    let index = found.unwrap_or(edges.len());
    if found.is_none() {
        edges.push(Edge {
            from,
            to,
            labels: Vec::new(),
            details: Vec::new(),
        });
    }
    &mut edges[index]
}

/// Whether the state is drawn around other boxes, which leaves it no room for lines.
fn is_frame(state: &State) -> bool {
    state.parent.is_none() || !state.descendants.is_empty() || state.embedded().is_some()
}

fn title(state: &State) -> String {
    let marks = match (state.committed, matches!(state.kind, StateKind::Parallel)) {
        (false, false) => "",
        (true, false) => " (committed)",
        (false, true) => " (parallel)",
        (true, true) => " (committed, parallel)",
    };
    format!("{}{marks}", state.name)
}

fn blocks(state: &State) -> impl Iterator<Item = String> {
    let blocks = [
        ("enter", state.enter),
        ("tick", state.tick),
        ("exit", state.exit),
    ];
    blocks.into_iter().filter_map(|(keyword, block)| {
        let block = block?;
        let space = if block.starts_with('(') { "" } else { " " };
        Some(format!("{keyword}{space}{block}"))
    })
}

/// All that a block declares beside its root state.
fn declarations(graph: &Graph) -> impl Iterator<Item = String> {
    let settings = [
        ("brain", Some(graph.header)),
        ("id", (graph.id != graph.name).then_some(graph.id)),
        ("signals", graph.signals),
        ("commands", graph.commands),
        ("random", graph.random),
    ];
    let settings =
        (settings.into_iter()).filter_map(|(keyword, text)| Some(format!("{keyword} {}", text?)));

    let params = graph.params.iter().map(|field| ("param", field));
    let blackboard = graph.blackboard.iter().map(|field| ("blackboard", field));
    let fields = params
        .chain(blackboard)
        .map(|(keyword, field)| match field.default {
            Some(default) => format!("{keyword} {}: {} = {default}", field.name, field.ty),
            None => format!("{keyword} {}: {}", field.name, field.ty),
        });
    settings.chain(fields)
}
