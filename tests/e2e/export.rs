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
    diagrams.extend([shaded::<Keeper>(), shaded::<Names>()]);
    let oversized = Oversized::GRAPH.mermaid().without_comments();
    println!(
        "{}",
        json!({ "diagrams": diagrams, "oversized": oversized })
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
    for rule in graph.rules {
        texts.push(rule.label);
        texts.extend(rule.target.map(|target| target.label));
        texts.extend(
            rule.arms
                .iter()
                .flat_map(|arm| [arm.label, arm.target.label]),
        );
    }
    for state in graph.states {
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
        texts.extend(state.embedded().into_iter().flat_map(source));
    }
    for step in graph.steps {
        texts.push(step.label);
        texts.extend(step.kind.arms().iter().map(|arm| arm.label));
        texts.extend(step.kind.arms().iter().filter_map(|arm| arm.cooldown));
    }
    texts.retain(|text| !text.is_empty());
    texts
}
