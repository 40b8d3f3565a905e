//! A new first rule, or a new target for it, adds and removes at most four lines in all.
//!
//! The cases are every kind of state by every kind of result, with and without earlier rules.
//! That is too many to compile, so all rules are compiled once and then put into copies of the
//! tables. `the_copies_are_what_the_macro_makes` keeps that honest.

use braingraph::graph::{Graph, Rule, State, StateKind};

use crate::brains::{Frames, Keeper, Signal, Twins, World};
use crate::{NO, YES, changed_lines, f, graph, page_of};

/// A rule of each trigger, as a reaction and as each kind of transition.
fn samples() -> &'static [Rule] {
    let graph = graph! {
        Subject(c: &mut World);
        signals Signal;
        initial A;
        state A {
            sequence { wait 1s; }
            on Signal::Calm => { f(1); }
            on Signal::Hit { damage } if damage > 1 => B { f(1); }
            when YES => B;
            when NO for 1s => history B { f(1); }
            after 1s if !NO => deep history B { f(1); }
            done => B;
        }
        state B { state B1 { after 1s => A; } }
    };
    graph.rules_of(&graph.states[1])
}

#[test]
fn in_any_state_to_any_target() {
    let mut worst = 0;
    for graph in [
        Keeper::GRAPH,
        Frames::GRAPH,
        Twins::GRAPH,
        enemies::brains::Guard::GRAPH,
    ] {
        let before = texts(graph);
        for state in graph.states.iter().filter(|state| !state.is_final()) {
            for sample in samples() {
                let grown = (graph.states[1..].iter())
                    .map(|target| texts(with_rule(graph, state, sample, target)));
                let grown: Vec<_> = grown.collect();
                for (index, after) in grown.iter().enumerate() {
                    worst = worst.max(assert_small_change(&before, after));
                    if sample.target.is_some() && index > 0 {
                        worst = worst.max(assert_small_change(&grown[index - 1], after));
                    }
                }
            }
        }
    }
    assert_eq!(worst, 4);
}

#[test]
fn the_copies_are_what_the_macro_makes() {
    macro_rules! subject {
        ($($rule:tt)*) => { graph! {
            Subject(c: &mut World);
            initial A;
            state A { $($rule)* after 1s => B; state A1 { when YES => B; } }
            state B { state B1 { after 1s => A; } }
        } };
    }
    let (before, after) = (subject!(), subject!(when NO for 1s => history B { f(1); }));
    let copy = with_rule(before, &before.states[1], &samples()[3], &before.states[3]);

    assert_eq!(copy.mermaid().to_string(), after.mermaid().to_string());
    assert_eq!(assert_small_change(&texts(before), &texts(after)), 2);
}

/// The snapshot, the page, and the DOT text without the bracket that closes each box.
fn texts(graph: &Graph) -> [String; 3] {
    let dot = graph.dot().to_string();
    let dot = dot.split_inclusive('\n').filter(|line| line.trim() != "]");
    [graph.mermaid().to_string(), page_of(graph), dot.collect()]
}

/// Gives the number of changed lines, in the text that has the most.
#[track_caller]
fn assert_small_change(before: &[String; 3], after: &[String; 3]) -> usize {
    let counts = before.iter().zip(after).map(|(before, after)| {
        let changed = changed_lines(before, after);
        assert!((1..=4).contains(&changed.len()), "{changed:#?}");
        changed.len()
    });
    counts.max().unwrap()
}

/// `graph` with `sample` as the first rule of `owner`, and aimed at `target` if it is a transition.
fn with_rule(graph: &Graph, owner: &State, sample: &Rule, target: &State) -> &'static Graph {
    let at = owner.rules.start;
    let mut rules: Vec<_> = graph.rules.iter().map(|rule| Rule { ..*rule }).collect();
    let mut new = Rule {
        state: owner.index,
        condition: None,
        ..*sample
    };
    if let Some(aim) = &mut new.target {
        aim.state = target.index;
    }
    rules.insert(at, new);
    for (index, rule) in rules.iter_mut().enumerate() {
        rule.index = index;
    }

    let states = graph.states.iter().map(|state| {
        let start = state.rules.start + usize::from(state.index > owner.index);
        let end = state.rules.end + usize::from(state.index >= owner.index);
        State {
            rules: start..end,
            descendants: state.descendants.clone(),
            kind: copy(&state.kind),
            ..*state
        }
    });
    Box::leak(Box::new(Graph {
        rules: rules.leak(),
        states: states.collect::<Vec<_>>().leak(),
        exported: None,
        ..*graph
    }))
}

fn copy(kind: &StateKind) -> StateKind {
    match kind {
        StateKind::Plain => StateKind::Plain,
        StateKind::Composite => StateKind::Composite,
        StateKind::Parallel => StateKind::Parallel,
        StateKind::Final => StateKind::Final,
        StateKind::Sequence(steps) => StateKind::Sequence(steps),
        StateKind::Embed(embed) => StateKind::Embed(braingraph::graph::Embed { ..*embed }),
        other => panic!("a new kind of state: {other:?}"),
    }
}
