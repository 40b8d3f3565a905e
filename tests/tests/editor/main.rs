//! Completion and go-to-definition inside a `brain!` block, with a real rust-analyzer.

mod client;

use braingraph_tests::Scratch;
use client::Editor;

/// `HERE` stands for the line that is being typed.
const FILE: &str = "
pub trait Enemy {
    fn sees_player(&self) -> bool;
}

braingraph::brain! {
    pub Grunt<C: Enemy>(c: &mut C);
    signals Option<u8>;
    commands u8;
    params p { melee: f32 = 1.5 }
    blackboard bb { hits: u8 }
    random 4;
    initial Patrol;

    state Patrol {
        HERE
        after 1s => Chase;
    }
    state Chase { after 1s => Patrol; }
}
";

/// `@` stands for `c.`, `p.` or `bb.`, with the cursor after it.
const HALF_TYPED: [&str; 20] = [
    "when !(c.sees_player() || f(@)) => Chase;",
    "gate @\n enter {}",
    "when @\n on None => Chase;",
    "when @ => Chase;",
    "when @",
    "when c.sees_player() && !@ for 1s => Chase;",
    "when c.sees_player() for @ => Chase;",
    "gate @;",
    "after @ => Chase;",
    "on Some(n) if @ => Chase;",
    "on Some(n) => Chase { @ }",
    "when c.sees_player() => { @ }",
    "enter { @ }",
    "tick(dt) { if dt.is_zero() { let x = @ } }",
    "sequence { @ }",
    "sequence { @\n wait 1s; }",
    "sequence { run @; }",
    "sequence { wait until @ }",
    "sequence { if @ { wait 1s; } }",
    "sequence { choose { 1 if @ => wait 1s; } }",
];

const TARGETS: [&str; 3] = [
    "when c.sees_player() => Ch§ase;",
    "sequence { goto Ch§ase; }",
    "when c.sees_player() => Ch§ase; when c.sees_player() => Misspelt;",
];

#[test]
#[ignore = "needs rust-analyzer: `tests/e2e/editor` runs it"]
fn the_editor_completes_half_typed_code_and_finds_states() {
    let scratch = Scratch::new(env!("CARGO_TARGET_TMPDIR"), "editor", "braingraph");
    scratch.write("src/lib.rs", &FILE.replace("HERE", ""));
    let mut editor = Editor::open(scratch.root());
    let mut misses = Vec::new();

    for (receiver, member) in [("c", "sees_player"), ("p", "melee"), ("bb", "hits")] {
        for line in HALF_TYPED.map(|line| line.replace('@', &format!("{receiver}.§"))) {
            let answer = editor.ask("textDocument/completion", &FILE.replace("HERE", &line));
            let mut items = answer["items"].as_array().into_iter().flatten();
            if !items.any(|item| item["filterText"] == member) {
                misses.push(format!("no `{member}` in `{line}`"));
            }
        }
    }

    let declaration = FILE
        .lines()
        .position(|line| line.contains("state Chase"))
        .unwrap();
    for line in TARGETS {
        let answer = editor.ask("textDocument/definition", &FILE.replace("HERE", line));
        if answer[0]["range"]["start"]["line"] != declaration || !answer[1].is_null() {
            misses.push(format!("`{line}` leads to {answer}"));
        }
    }
    assert!(misses.is_empty(), "{misses:#?}");
}
