//! Writes the diagrams that the end-to-end checks draw, as JSON on standard output.

#[allow(dead_code, unused_imports, reason = "the Rust tests use the rest")]
#[path = "../tests/diagrams/brains/mod.rs"]
mod brains;

use std::fs;
use std::time::Duration;

use braingraph::coverage::{Coverage, Item};
use braingraph::graph::Graph;
use braingraph::prelude::*;
use braingraph::review;
use enemies::brains::{GRAPHS, Hound};
use serde_json::{Value, json};

use brains::{Frames, Guard, Keeper, Labels, Lookout, Names, Oversized, Twins, Villager, World};

fn main() {
    let fixtures = [
        Lookout::GRAPH,
        Twins::GRAPH,
        Keeper::GRAPH,
        Frames::GRAPH,
        Names::GRAPH,
        Labels::GRAPH,
        Guard::GRAPH,
        Villager::GRAPH,
    ];

    let mut diagrams = Vec::new();
    diagrams.extend(GRAPHS.map(|graph| plain(graph, "")));
    diagrams.extend(fixtures.map(|graph| plain(graph, "-fixture")));
    diagrams.extend(
        Hound::GRAPH.dependencies()[1..]
            .iter()
            .map(|it| plain(it, "")),
    );
    diagrams.extend([Hound::GRAPH, Twins::GRAPH, Names::GRAPH, Guard::GRAPH].map(expanded));
    diagrams.extend([shaded::<Keeper>(), shaded::<Names>()]);
    let oversized = Oversized::GRAPH.mermaid().expanded().without_comments();
    let pages = GRAPHS.map(page);
    println!(
        "{}",
        json!({ "diagrams": diagrams, "pages": pages, "oversized": oversized })
    );
}

fn plain(graph: &Graph, suffix: &str) -> Value {
    json!({
        "name": format!("{}{suffix}", graph.name),
        "mermaid": graph.mermaid().to_string(),
        "dot": graph.dot().to_string(),
        "source": source(graph),
        "missed": [],
    })
}

fn expanded(graph: &Graph) -> Value {
    json!({
        "name": format!("{}-expanded", graph.name),
        "mermaid": graph.mermaid().expanded().to_string(),
        "dot": graph.dot().expanded().to_string(),
        "source": whole_source(graph),
        "missed": [],
    })
}

fn page(graph: &Graph) -> Value {
    let dir = tempfile::tempdir().expect("a directory can be made");
    review::update(graph, &dir).expect("the page can be written");
    json!({
        "name": graph.name,
        "markdown": fs::read_to_string(review::path(graph, &dir)).expect("the page can be read"),
        "source": source(graph),
    })
}

/// The coverage of one tick.
fn shaded<B: Think<World>>() -> Value {
    let mut coverage = Coverage::new(B::GRAPH);
    B::default()
        .with(&B::Params::default())
        .observe(&mut coverage)
        .tick(&mut World::default(), Duration::ZERO);
    let missed = coverage.missed().filter(Item::is_state);
    json!({
        "name": format!("{}-coverage", B::GRAPH.name),
        "mermaid": coverage.mermaid().to_string(),
        "dot": coverage.dot().to_string(),
        "source": whole_source(B::GRAPH),
        "missed": missed.map(|item| item.state.name).collect::<Vec<_>>(),
    })
}

fn whole_source(graph: &Graph) -> Vec<&'static str> {
    let inner = graph.dependencies().into_iter().flat_map(source);
    source(graph).into_iter().chain(inner).collect()
}

/// The text that a picture must show, straight from the tables and so never escaped.
fn source(graph: &Graph) -> Vec<&'static str> {
    let mut texts = Vec::new();
    match graph.exported {
        Some(routine) => texts.push(routine.name),
        None => texts.extend(graph.states[1..].iter().map(|state| state.name)),
    }
    for rule in graph.rules {
        texts.push(rule.label);
        texts.extend(rule.target.map(|target| target.label));
        texts.extend(
            rule.arms
                .iter()
                .flat_map(|arm| [arm.label, arm.target.label]),
        );
    }
    for state in graph.states.iter().filter(|_| graph.exported.is_none()) {
        texts.extend(state.cooldown);
        texts.extend(state.initial.iter().map(|line| line.label));
        for &index in state.arguments.iter().chain(state.lets) {
            let variable = &graph.variables[index];
            texts.extend(
                [variable.name, variable.ty]
                    .into_iter()
                    .chain(variable.value),
            );
        }
        let initial = state.initial.iter().filter_map(|line| line.condition);
        let conditions = initial.chain(state.gate);
        texts.extend(conditions.map(|index| graph.conditions[index].label));
        texts.extend(state.embedded().map(|graph| graph.name));
    }
    for step in graph.steps {
        // A block's statements have a line each, and its braces are not drawn.
        texts.extend(step.label.split(['{', '}', ';']).map(str::trim));
        texts.extend(step.kind.arms().iter().map(|arm| arm.label));
        texts.extend(step.kind.arms().iter().filter_map(|arm| arm.cooldown));
    }
    texts.retain(|text| !text.is_empty());
    texts
}
