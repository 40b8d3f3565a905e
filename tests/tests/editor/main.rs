//! Completion and go-to-definition inside a `brain!` block, with a real rust-analyzer.

mod client;

use braingraph_tests::Scratch;
use client::Editor;

/// The line that is being typed goes at `ROOT` if it is a routine or a variant, and otherwise at `HERE`.
const FILE: &str = "
#[derive(Debug, Clone, Copy)]
pub struct Spot {
    pub height: u8,
}
const HOME: Spot = Spot { height: 0 };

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

    routine Walk(steps: u8) -> u8 { repeat steps { run 1; } return steps; }
    ROOT

    state Patrol {
        HERE
        after 1s => Chase;
    }
    state Chase { after 1s => Patrol; }
    state Guard(post: Spot) { cooldown 1s; after 1s => Patrol; }
}
";

/// `@` stands for `c.`, `p.` or `bb.`, with the cursor after it.
const HALF_TYPED: &[&str] = &[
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
    "sequence { let x: u8 = @ }",
    "sequence { let x: u8 = @; wait 1s; }",
    "sequence { let x: u8 = @? else { fail; } }",
    "sequence { let x: u8 = run @; }",
    "sequence { for x: u8 in @ { wait 1s; } }",
    "sequence { for x: u8 in @ }",
    "sequence { for x: u8 in [1] { @ } }",
    "sequence { race { wait 1s; run @ } }",
    "sequence { race { wait 1s; { @ } } }",
    "sequence { join { wait until @; wait 1s; } }",
    "sequence { timeout @ { wait 1s; } }",
    "sequence { timeout @ }",
    "sequence { timeout 1s { run @ } }",
    "sequence { timeout 1s { run 1; } else { @ } }",
    "sequence { defer { @ } wait 1s; }",
    "sequence { wait on Some(n) if @; }",
    "sequence { wait on Some(n) if @ }",
    "sequence { wait on Some(n) => { @ } }",
    "sequence { call Walk(@); }",
    "sequence { let x: u8 = call Walk(@) }",
    "routine Rest() { @ }",
    "routine Rest() { wait until @ }",
    "routine Rest() -> u8 { wait 1s; return @; }",
    "when in Chase && @ => Chase;",
    "when let Some(n) = @ => Chase;",
    "when c.sees_player() => Guard(@);",
    "let x: u8 = @;",
    "cooldown @;",
    "best { @ => Eat; } state Eat;",
    "best { 1 if @ => Eat; } state Eat;",
    "best margin @ { 1 => Eat; } state Eat;",
    "variant Elite { extend state Chase { when @ => Patrol; } }",
    "variant Elite { replace state Chase { enter { @ } } }",
];

/// `@` stands for `spot.`, with the cursor after it.
const AFTER_A_VARIABLE: &[&str] = &[
    "sequence { let spot: Spot = HOME; wait 1s; @ }",
    "sequence { let spot: Spot = HOME; run @; }",
    "sequence { let mut spot: Spot = HOME; wait until @ }",
    "sequence { let spot: Spot = HOME; defer { @ } wait 1s; }",
    "sequence { let spot: Spot = HOME; race { wait 1s; run @ } }",
    "sequence { let spot: Spot = HOME; wait on Some(n) if @; }",
    "sequence { for spot: Spot in [HOME] { call Walk(@); } }",
    "routine Climb(spot: Spot) { run @ }",
    "state Climb(spot: Spot = HOME) { when @ => Chase; }",
    "let spot: Spot = HOME; when c.sees_player() => Guard(@);",
    "when let (spot, 1) = (HOME, 1) && @ => Chase;",
];

/// A line with the cursor on a name, and the text that the name's declaration begins.
const DEFINITIONS: &[(&str, &str)] = &[
    ("when c.sees_player() => Ch§ase;", "Chase { after"),
    ("sequence { goto Ch§ase; }", "Chase { after"),
    (
        "when c.sees_player() => Ch§ase; when c.sees_player() => Misspelt;",
        "Chase { after",
    ),
    ("sequence { call Wa§lk(1); }", "Walk(steps"),
    (
        "routine Rest() { let n: u8 = call Wa§lk(1); run n; }",
        "Walk(steps",
    ),
    (
        "sequence { let pace: u8 = 1; wait 1s; run pa§ce; }",
        "pace: u8",
    ),
    (
        "sequence { for pace: u8 in [1] { run pa§ce; } }",
        "pace: u8",
    ),
    ("routine Rest(pace: u8) { wait 1s; run pa§ce; }", "pace: u8"),
    (
        "state Rest(pace: u8 = 1) { when pa§ce > 1 => Chase; }",
        "pace: u8",
    ),
    (
        "let home: Spot = HOME; after 2s => Guard(ho§me);",
        "home: Spot",
    ),
    ("after 2s => Gu§ard(HOME);", "Guard(post"),
    ("when !in Ch§ase => Chase;", "Chase { after"),
    ("when ready Gu§ard => Chase;", "Guard(post"),
    ("best { 1 => E§at; } state Eat {}", "Eat {}"),
    (
        "variant Elite { extend state Chase { after 2s => Sn§ipe; } state Snipe {} }",
        "Snipe {}",
    ),
];

fn file_with(line: &str) -> String {
    let (root, here) = if line.starts_with("routine") || line.starts_with("variant") {
        (line, "")
    } else {
        ("", line)
    };
    FILE.replace("ROOT", root).replace("HERE", here)
}

#[test]
#[ignore = "needs rust-analyzer: `tests/e2e/editor` runs it"]
fn the_editor_completes_half_typed_code_and_finds_definitions() {
    let scratch = Scratch::new(env!("CARGO_TARGET_TMPDIR"), "editor", "braingraph");
    scratch.write("src/lib.rs", &file_with(""));
    let mut editor = Editor::open(scratch.root());
    let mut misses = Vec::new();

    for (lines, receiver, member) in [
        (HALF_TYPED, "c", "sees_player"),
        (HALF_TYPED, "p", "melee"),
        (HALF_TYPED, "bb", "hits"),
        (AFTER_A_VARIABLE, "spot", "height"),
    ] {
        for line in lines {
            let line = line.replace('@', &format!("{receiver}.§"));
            let answer = editor.ask("textDocument/completion", &file_with(&line));
            let mut items = answer["items"].as_array().into_iter().flatten();
            if !items.any(|item| item["filterText"] == member) {
                misses.push(format!("no `{member}` in `{line}`"));
            }
        }
    }

    for (line, declaration) in DEFINITIONS {
        let file = file_with(line);
        let (row, column) = (file.lines().enumerate())
            .find_map(|(row, text)| Some((row, text.replace('§', "").find(declaration)?)))
            .unwrap();
        let answer = editor.ask("textDocument/definition", &file);
        let start = &answer[0]["range"]["start"];
        if start["line"] != row || start["character"] != column || !answer[1].is_null() {
            misses.push(format!("`{line}` leads to {answer}"));
        }
    }
    assert!(misses.is_empty(), "{misses:#?}");
}
