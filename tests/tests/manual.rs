//! The manual stays true: its code is compiled, its links lead somewhere, and its diagram is real.

use std::fs;
use std::path::{Path, PathBuf};

use braingraph_tests::{PAGES, Scratch};

/// Each page's path from the top of the repository, and its text.
fn pages() -> Vec<(PathBuf, String)> {
    let names = fs::read_dir("../docs")
        .unwrap()
        .map(|entry| entry.unwrap().file_name());
    let paths = names
        .map(|name| Path::new("docs").join(name))
        .chain(["README.md".into()]);
    let read = |path: PathBuf| {
        let text = fs::read_to_string(Path::new("..").join(&path)).unwrap();
        (path, text.replace("\r\n", "\n"))
    };
    paths
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .map(read)
        .collect()
}

fn first_block<'a>(page: &'a str, language: &str) -> &'a str {
    let (_, rest) = page.split_once(&format!("```{language}\n")).unwrap();
    rest.split_once("```").unwrap().0
}

#[test]
fn every_page_with_rust_in_it_is_a_doctest() {
    for (path, text) in pages() {
        let is_listed = PAGES.iter().any(|page| Path::new(page) == path);
        assert_eq!(
            text.contains("```rust"),
            is_listed,
            "{}: see tests/src/lib.rs",
            path.display()
        );
    }
}

#[test]
fn every_link_leads_to_a_file() {
    for (path, text) in pages() {
        let prose = text.split('`').step_by(2).collect::<String>();
        for link in prose
            .split("](")
            .skip(1)
            .filter(|link| !link.starts_with("https:"))
        {
            let file = link.split([')', '#']).next().unwrap();
            let target = Path::new("..").join(&path).with_file_name(file);
            assert!(
                file.is_empty() || target.exists(),
                "{} links to {file}",
                path.display()
            );
        }
    }
}

#[test]
fn the_first_bevy_example_fits_in_30_lines() {
    let page = fs::read_to_string("../docs/bevy.md").unwrap();
    let lines = first_block(&page.replace("\r\n", "\n"), "rust")
        .lines()
        .count();
    assert!(lines <= 30, "{lines} lines");
}

#[test]
fn the_readme_shows_the_diagram_that_its_program_prints() {
    let (_, readme) = pages().pop().unwrap();
    let scratch = Scratch::new(env!("CARGO_TARGET_TMPDIR"), "readme", "braingraph");
    scratch.write("src/main.rs", first_block(&readme, "rust"));

    let output = scratch.cargo(&["run"]);
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert_eq!(
        first_block(&readme, "mermaid").trim_end(),
        String::from_utf8_lossy(&output.stdout).trim_end()
    );
}
