//! Errors that the compiler itself finds.
//!
//! Its wording changes from release to release, so these have no snapshot. Instead a comment
//! `//~ token: text` says that exactly one error begins at that token, and what it must contain.
//! A case whose name begins with `serde_` is built with that feature.

use std::fmt::Write;
use std::fs;

use braingraph_tests::Scratch;

/// Each error's line and column, and its whole text.
fn errors(name: &str, source: &str) -> Vec<(String, String)> {
    let scratch = Scratch::new(env!("CARGO_TARGET_TMPDIR"), name, "braingraph");
    scratch.write("src/main.rs", source);
    let features = if name.starts_with("serde_") {
        "braingraph/serde"
    } else {
        ""
    };
    let text = String::from_utf8(scratch.cargo(&["check", "--features", features]).stderr).unwrap();
    assert!(!text.contains("warning:"), "{text}");

    let located = |message: &str| {
        let (_, place) = message.split_once("--> src/main.rs:")?;
        Some((place.lines().next()?.to_owned(), message.to_owned()))
    };
    let mut errors: Vec<_> = text.split("\nerror").filter_map(located).collect();
    errors.sort();
    errors
}

fn marks(source: &str) -> Vec<(String, &str)> {
    let mark = |(index, line): (usize, _)| {
        let (code, mark) = str::split_once(line, "//~ ")?;
        let (token, text) = mark.split_once(": ").unwrap();
        Some((
            format!("{}:{}", index + 1, code.find(token).unwrap() + 1),
            text,
        ))
    };
    let mut marks: Vec<_> = source.lines().enumerate().filter_map(mark).collect();
    marks.sort();
    marks
}

fn check(name: &str, source: &str) {
    // The compiler quotes the lines that it marks, and a mark must not be found in its own quote.
    let unmarked: Vec<_> = source
        .lines()
        .filter_map(|line| line.split("//~").next())
        .collect();
    let (errors, marks) = (errors(name, &unmarked.join("\n")), marks(source));
    assert!(!marks.is_empty(), "{name} has no marks");
    assert!(
        errors
            .iter()
            .map(|error| &error.0)
            .eq(marks.iter().map(|mark| &mark.0)),
        "{name}: {marks:#?} {errors:#?}"
    );
    for ((_, error), (_, text)) in errors.iter().zip(marks) {
        assert!(error.contains(text), "{name}: no `{text}` in {error}");
        assert!(
            !error.contains("&mut mut"),
            "{name}: a mend that breaks the header in {error}"
        );
    }
}

#[test]
fn each_mistake_is_one_error_on_the_users_token() {
    let mut cases = 0;
    for entry in fs::read_dir("tests/diagnostics/rustc").unwrap() {
        let path = entry.unwrap().path();
        check(
            path.file_stem().unwrap().to_str().unwrap(),
            &fs::read_to_string(&path).unwrap(),
        );
        cases += 1;
    }
    assert!(cases > 0);
}

#[test]
fn too_many_states_is_one_error() {
    let mut source = "braingraph::brain! {\nHuge(c: &mut bool);\ninitial S1;\n".to_owned();
    for number in 1..=5000 {
        let mark = if number == 4097 {
            "//~ S4097: at most 4096 states"
        } else {
            ""
        };
        writeln!(
            source,
            "state S{number} {{ when *c => S{}; }} {mark}",
            number % 5000 + 1
        )
        .unwrap();
    }
    check(
        "too_many_states",
        &(source + "}\nfn main() { Huge::new(); }"),
    );
}
