//! A large brain's chart, cut into an overview and a chart for each large top state.
//!
//! Each line and each arrow lands in one chart at most, so an edit shows once on the page.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::chart::{Arrow, Node, Role};
use super::id::Id;
use super::mermaid::Mermaid;
use super::{Everything, walk};
use crate::graph::{Graph, StateKind};

// Only states are counted, so that no edit of a rule or a step can cut a page anew.
/// A brain with fewer states than this is drawn whole.
const LARGE_BRAIN: usize = 9;
/// A top state with fewer states than this inside it stays in the overview.
const LARGE_STATE: usize = 2;

/// One diagram of a page.
pub(crate) struct Section {
    /// In Markdown. The first diagram has none.
    pub heading: Option<String>,
    pub diagram: Mermaid,
}

#[inline]
pub(crate) fn sections(graph: &Graph) -> Vec<Section> {
    let first = |chart| Section {
        heading: None,
        diagram: Mermaid::of(chart),
    };
    let mut overview = walk::chart(graph, &Everything).collapsed();
    let is_large = |top: &Node| top.all().len() > LARGE_STATE;
    if graph.states[1..].len() < LARGE_BRAIN || !overview.children.iter().any(is_large) {
        return [first(overview)].into();
    }

    let (routines, tops) = (overview.children.drain(..)).partition(|it| it.role == Role::Routine);
    overview.children = tops;
    let mut sections = Vec::new();
    let mut top_of = BTreeMap::new();
    for top in overview.children.iter_mut().filter(|top| is_large(top)) {
        top_of.extend(top.all().iter().map(|it| (it.id.clone(), top.id.clone())));
        let title = format!("{} (see below)", top.name);
        let stub = Node::new(top.id.clone(), &top.name, title, Role::State);
        let mut inside = core::mem::replace(top, stub);
        top.arrows.extend(take_leaving_arrows(&mut inside));
        // No arrow joins the regions of a parallel state, and side by side they are too wide.
        let is_parallel = (graph.state_named(&top.name))
            .is_some_and(|state| matches!(state.kind, StateKind::Parallel));
        let diagram = Mermaid::of(inside);
        sections.push(Section {
            heading: Some(format!("`{}`", top.name)),
            diagram: if is_parallel {
                diagram.stacked()
            } else {
                diagram
            },
        });
    }
    aim_at_tops(&mut overview, &top_of);

    let mut list = Node::new(overview.id.clone(), "", String::new(), Role::Root);
    list.children = routines;
    if list.has_children() {
        take_leaving_arrows(&mut list);
        sections.push(Section {
            heading: Some("Routines".into()),
            diagram: Mermaid::of(list).stacked(),
        });
    }
    sections.insert(0, first(overview));
    sections
}

/// Removes the arrows that end outside `chart`, and gives them.
#[inline]
fn take_leaving_arrows(chart: &mut Node) -> Vec<Arrow> {
    let inside: BTreeSet<_> = chart.all().iter().map(|node| node.id.clone()).collect();
    let mut leaving = Vec::new();
    visit(chart, &mut |node| {
        let leaves = |arrow: &Arrow| !inside.contains(&arrow.to);
        leaving.extend(node.arrows.iter().filter(|it| leaves(it)).cloned());
        node.arrows.retain(|arrow| !leaves(arrow));
    });
    leaving
}

/// Makes each arrow into a large state end at that state.
#[inline]
fn aim_at_tops(overview: &mut Node, top_of: &BTreeMap<Id, Id>) {
    let top = |id: &Id| top_of.get(id).unwrap_or(id).clone();
    visit(overview, &mut |node| {
        node.initial = node.initial.iter().map(top).collect();
        let aimed = |arrow: &Arrow| Arrow {
            to: top(&arrow.to),
            label: arrow.label.clone(),
        };
        node.arrows = node.arrows.iter().map(aimed).collect();
    });
}

#[inline]
fn visit(node: &mut Node, change: &mut dyn FnMut(&mut Node)) {
    change(node);
    for child in &mut node.children {
        visit(child, change);
    }
}
