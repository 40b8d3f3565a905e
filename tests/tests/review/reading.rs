//! Every text that the library writes is read back, and any other is refused or read without a panic.

use std::fs;

use braingraph::graph::Graph;
use braingraph::review::{self, Error, Unreadable, compare};
use enemies::brains::{GRAPHS, Guard};
use fastrand::Rng;

use crate::{brains, graph, page_of};

fn graphs() -> Vec<&'static Graph> {
    let mut graphs = Vec::from(GRAPHS);
    graphs.extend([
        brains::Twins::GRAPH,
        brains::Keeper::GRAPH,
        brains::Frames::GRAPH,
        brains::Names::GRAPH,
        brains::Labels::GRAPH,
        brains::Guard::GRAPH,
        brains::Villager::GRAPH,
    ]);
    let dependencies: Vec<_> = graphs
        .iter()
        .flat_map(|graph| graph.dependencies())
        .collect();
    graphs.extend(dependencies);
    graphs
}

#[test]
fn a_brain_does_not_differ_from_its_own_text_however_it_was_saved() {
    for graph in graphs().into_iter().chain([brains::Oversized::GRAPH]) {
        let bare = graph.mermaid().to_string();
        let snapshot = format!("---\nsource: tests/a.rs\nexpression: graph.mermaid()\n---\n{bare}");
        for text in [page_of(graph), snapshot, bare] {
            let windows = format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"));
            for text in [text, windows] {
                let change = compare(graph, &text).unwrap_or_else(|it| panic!("{it}:\n{text}"));
                assert_eq!(change.markdown(), "", "{text}");
            }
        }
    }
}

#[test]
fn the_committed_files_of_the_sample_enemies_are_read() {
    for graph in GRAPHS {
        let snapshot = format!(
            "../enemies/tests/snapshots/diagrams__{}.snap",
            graph.name.to_lowercase()
        );
        for file in [review::path(graph, "../docs/enemies"), snapshot.into()] {
            assert!(review::compare_file(graph, file).unwrap().is_empty());
        }
    }
}

/// Arrows between states, dots, the root's title and a plain `initial` only repeat what other lines say.
fn says_something(line: &str) -> bool {
    let is_arrow = line.split_whitespace().nth(1) == Some("-->");
    let is_dot = line.trim().starts_with("[*]");
    !(is_arrow && !line.ends_with("[*]")
        || is_dot
        || line.contains("\"any state\"")
        || line.contains("\"initial ") && !line.contains(" if "))
}

#[test]
fn no_line_can_go_unnoticed() {
    for graph in graphs() {
        let text = graph.mermaid().to_string();
        let lines: Vec<_> = text.lines().collect();
        for index in (0..lines.len()).filter(|&index| says_something(lines[index])) {
            let mut rest = lines.clone();
            let line = rest.remove(index);
            if let Ok(change) = compare(graph, &rest.join("\n")) {
                let markdown = change.markdown();
                assert!(
                    markdown.contains("```mermaid"),
                    "{} without {line}:\n{markdown}",
                    graph.name
                );
                assert!(
                    !markdown.contains("only the diff"),
                    "{} without {line}",
                    graph.name
                );
            }
        }
    }
}

#[test]
fn any_two_sample_enemies_differ() {
    for new in GRAPHS {
        for old in GRAPHS.iter().filter(|old| old.id != new.id) {
            assert!(crate::change(old, new).markdown().contains("```mermaid"));
        }
    }
}

const NUMBERED: &str = "stateDiagram-v2\n  %% brain Subject(c: &mut World)\n  [*] --> A\n  \
    state \"A\" as A\n  A --> A : 1. on Signal:#58;Hit\n";

#[test]
fn each_refusal_names_its_cause() {
    let page = page_of(Guard::GRAPH);
    let refusal = |text: &str| compare(Guard::GRAPH, text).unwrap_err().to_string();
    let line_of = |piece| page.lines().position(|line| line.contains(piece)).unwrap() + 1;

    assert_eq!(
        compare(Guard::GRAPH, NUMBERED).unwrap_err(),
        Unreadable::OlderForm
    );
    for text in ["", "# Notes\n", &Guard::GRAPH.dot().to_string()] {
        assert_eq!(refusal(text), "it holds no Mermaid diagram of a brain");
    }
    assert_eq!(
        refusal(&page.replace("  %% commands", "<<<<<<< HEAD\n  %% commands")),
        format!("it has a merge conflict at line {}", line_of("%% commands"))
    );
    for (text, piece, problem) in [
        (
            &page[..page.find("%% param").unwrap()],
            "```mermaid",
            "this fence is never closed",
        ),
        (
            &page[..page.find("## `Combat`").unwrap()],
            "Combat (see below)",
            "the diagram of this state is missing",
        ),
        (
            &page.replace("=> Dead", "=> Gone"),
            "=> Dead",
            "it names a state that has no box",
        ),
        (
            &page.replace("\"gate ", "\"gait "),
            "\"gate ",
            "this version writes no such line",
        ),
    ] {
        assert_eq!(
            refusal(text),
            format!("it is damaged at line {}: {problem}", line_of(piece))
        );
    }
}

#[test]
fn a_stale_page_says_what_changed_before_its_diff() {
    let (old, new) = (
        graph! { c; state A { after 1s => A; } },
        graph! { c; state A { after 2s => A; } },
    );
    let dir = tempfile::tempdir().unwrap();
    review::update(old, &dir).unwrap();
    let message = review::check(new, &dir).unwrap_err().to_string();
    let start =
        "Subject.md is stale.\n  * In `A`, `after 1s => A` is now `after 2s => A`.\nThe diff";
    assert!(message.contains(start), "{message}");

    let path = review::path(new, &dir);
    fs::write(&path, format!("```mermaid\n{NUMBERED}```\n")).unwrap();
    let message = review::check(new, &dir).unwrap_err().to_string();
    assert!(
        message.contains("since it is in the form that an earlier version wrote."),
        "{message}"
    );
    assert!(
        message.contains("\n-  A --> A : 1. on Signal:#58;Hit"),
        "{message}"
    );
    assert!(matches!(
        review::compare_file(new, &path),
        Err(Error::Unreadable { .. })
    ));

    fs::write(&path, format!("\u{feff}{}", page_of(new))).unwrap();
    review::check(new, &dir).unwrap();
}

#[test]
fn random_damage_causes_no_panic() {
    let pieces = [
        "(",
        ")",
        "\"",
        "'",
        "r#\"",
        " => ",
        " if ",
        "#",
        "#1114112;",
        "·",
        "›",
        "}",
        " ",
        ".",
        "é",
        "\n",
        "goto ",
        "in ",
        "",
    ];
    let texts: Vec<_> = (graphs().into_iter())
        .flat_map(|graph| {
            [
                (graph, page_of(graph)),
                (graph, graph.mermaid().to_string()),
            ]
        })
        .collect();
    let (mut rng, mut read) = (Rng::with_seed(1), 0);
    for _ in 0..1500 {
        let (graph, text) = rng.choice(&texts).unwrap();
        let mut lines: Vec<_> = text.lines().map(String::from).collect();
        for _ in 0..rng.usize(1..3) {
            let (a, b) = (rng.usize(..lines.len()), rng.usize(..lines.len()));
            match rng.u8(..4) {
                0 => lines.swap(a, b),
                1 => lines[a] = lines[b].clone(),
                2 => {
                    let name = |rng: &mut Rng| rng.choice(graph.states).unwrap().name;
                    let (from, to) = (name(&mut rng), name(&mut rng));
                    lines[a] = lines[a].replace(from, to);
                }
                _ => {
                    let mut chars: Vec<_> = lines[a].chars().collect();
                    let start = rng.usize(..=chars.len());
                    let end = chars.len().min(start + rng.usize(..4));
                    chars.splice(start..end, rng.choice(pieces).unwrap().chars());
                    lines[a] = chars.into_iter().collect();
                }
            }
        }
        read += usize::from(compare(graph, &lines.join("\n")).is_ok());
    }
    assert!((300..1200).contains(&read), "{read} texts were read");
}

#[test]
fn an_expanded_text_is_refused() {
    let graph = enemies::brains::Hound::GRAPH;
    let refusal = compare(graph, &graph.mermaid().expanded().to_string()).unwrap_err();
    assert!(matches!(refusal, Unreadable::Damaged { .. }), "{refusal}");
}
