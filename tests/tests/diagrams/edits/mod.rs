//! A one-line edit of a sample enemy's source adds and removes at most four short lines.
//!
//! The edits are drawn from a seed, and compiled together in one crate.

mod kinds;

use std::fmt::Write;
use std::fs;
use std::path::Path;

use braingraph::graph::Graph;
use braingraph_tests::Scratch;
use enemies::brains::{FaceAndUse, GRAPHS};

use crate::{changed_lines, page_of};
use kinds::{Edit, KINDS};

const SEED: u64 = 16;
const EDITS_OF_EACH_KIND: usize = 5;

/// What the edited files import, and a function that writes down what a brain draws.
const PRELUDE: &str = r#"
#![allow(warnings)]
use enemies::{arena, brains::*, capabilities, game};
const FLAG: bool = false;
fn note() {}
fn write(dir: &str, graph: &braingraph::graph::Graph) {
    braingraph::review::update(graph, dir).unwrap();
    std::fs::write(format!("{dir}/snapshot"), graph.mermaid().to_string()).unwrap();
}
"#;

#[test]
fn random_edits_change_at_most_four_short_lines() {
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let mut random = fastrand::Rng::with_seed(SEED);
    let mut edits = Vec::new();
    for (kind, candidates) in KINDS {
        let mut all = Vec::new();
        for graph in GRAPHS.into_iter().chain([FaceAndUse::GRAPH]) {
            let source = fs::read_to_string(workspace.join(graph.file)).unwrap();
            all.extend(candidates(&kinds::Source::new(graph, &source), &mut random));
        }
        assert!(all.len() >= EDITS_OF_EACH_KIND, "too few of: {kind}");
        random.shuffle(&mut all);
        edits.extend(all.drain(..EDITS_OF_EACH_KIND));
    }

    let scratch = compile_and_run(&workspace, &edits);
    for (index, edit) in edits.iter().enumerate() {
        let dir = scratch.root().join(format!("out/{index}"));
        let snapshot = fs::read_to_string(dir.join("snapshot")).unwrap();
        assert_small(edit, &edit.graph.mermaid().to_string(), &snapshot);

        let page = fs::read_to_string(braingraph::review::path(edit.graph, &dir)).unwrap();
        if becomes_large(edit) {
            assert!(page.contains("(see below)"), "{page}");
        } else {
            assert_small(edit, &page_of(edit.graph), &page);
        }
    }
}

/// The manual's exception: a ninth state cuts the page into an overview and more diagrams.
fn becomes_large(edit: &Edit) -> bool {
    let states = |graph: &Graph| graph.states[1..].len();
    states(edit.graph) == 8 && edit.new.contains("state Added")
}

fn compile_and_run(workspace: &Path, edits: &[Edit]) -> Scratch {
    let [library, game] =
        ["braingraph", "enemies"].map(|it| workspace.join(it).display().to_string());
    let dependencies = format!(
        "braingraph = {{ path = {library:?}, features = [\"review\"] }}\n\
         enemies = {{ path = {game:?} }}"
    );
    let scratch = Scratch::depending_on(env!("CARGO_TARGET_TMPDIR"), "edits", &dependencies);
    let (mut modules, mut calls) = (String::new(), String::new());
    for (index, edit) in edits.iter().enumerate() {
        // Saving shows in no diagram, and takes the most time to compile.
        let source = edit
            .source
            .replace("#[brain(serde)]", "")
            .replace(", serde)]", ")]");
        let source = source + "\nuse crate::{FLAG, note};\n";
        scratch.write(&format!("src/edit{index}.rs"), &source);
        writeln!(modules, "mod edit{index};").unwrap();
        let name = edit.graph.name;
        writeln!(calls, "write(\"out/{index}\", edit{index}::{name}::GRAPH);").unwrap();
    }
    scratch.write(
        "src/main.rs",
        &format!("{PRELUDE}{modules}fn main() {{\n{calls}}}\n"),
    );
    let output = scratch.cargo(&["run"]);
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    scratch
}

#[track_caller]
fn assert_small(edit: &Edit, before: &str, after: &str) {
    let changed = changed_lines(before, after);
    let (name, old, new) = (edit.graph.name, edit.old.trim(), edit.new.trim());
    let story = format!("in {name}, `{old}` to `{new}` changed {changed:#?}");
    assert!((1..=4).contains(&changed.len()), "{story}");
    for line in changed.iter().filter(|line| !line.contains("-->")) {
        assert!(length(line) <= old.len().max(new.len()), "{story}");
    }
}

/// The length of a line without what Mermaid needs around the source's text.
fn length(line: &str) -> usize {
    let text = match line.strip_prefix("state \"") {
        Some(rest) => rest.rsplit_once("\" as ").unwrap().0,
        // A comment's first word, as in `%% tick:` or `%% param`.
        None => line.splitn(3, ' ').last().unwrap(),
    };
    text.trim_start_matches(['›', '·', ' ']).chars().count()
}
