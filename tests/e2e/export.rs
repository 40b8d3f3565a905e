//! Writes the diagrams that the end-to-end checks draw, as JSON on standard output.

#[allow(dead_code, unused_imports, reason = "the Rust tests use the rest")]
#[path = "../tests/diagrams/brains/mod.rs"]
mod brains;

use std::time::Duration;

use braingraph::coverage::{Coverage, Item};
use braingraph::graph::Graph;
use braingraph::prelude::*;
use enemies::brains::GRAPHS;
use serde_json::{Value, json};

use brains::{Frames, Keeper, Labels, Lookout, Names, Oversized, Twins, World};

fn main() {
    let fixtures = [
        Lookout::GRAPH,
        Twins::GRAPH,
        Keeper::GRAPH,
        Frames::GRAPH,
        Names::GRAPH,
        Labels::GRAPH,
    ];

    let mut diagrams = Vec::new();
    diagrams.extend(GRAPHS.map(plain));
    diagrams.extend(fixtures.map(plain));
    diagrams.extend([shaded::<Keeper>(), shaded::<Names>()]);
    let oversized = Oversized::GRAPH.mermaid().without_comments();
    println!(
        "{}",
        json!({ "diagrams": diagrams, "oversized": oversized })
    );
}

fn plain(graph: &Graph) -> Value {
    json!({
        "name": graph.name,
        "mermaid": graph.mermaid().to_string(),
        "dot": graph.dot().to_string(),
        "source": source(graph),
        "missed": [],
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
        "source": source(B::GRAPH),
        "missed": missed.map(|item| item.state.name).collect::<Vec<_>>(),
    })
}

/// The text that a picture must show, straight from the tables and so never escaped.
fn source(graph: &Graph) -> Vec<&'static str> {
    let mut texts = Vec::new();
    texts.extend(graph.states[1..].iter().map(|state| state.name));
    texts.extend(graph.rules.iter().map(|rule| rule.label));
    for state in graph.states {
        let initial = state.initial.iter().filter_map(|line| line.condition);
        let conditions = initial.chain(state.gate);
        texts.extend(conditions.map(|index| graph.conditions[index].label));
        texts.extend(state.embedded().into_iter().flat_map(source));
    }
    for step in graph.steps {
        texts.push(step.label);
        texts.extend(step.kind.arms().iter().map(|arm| arm.label));
    }
    texts
}
