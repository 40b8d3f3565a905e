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

/// The lines outside code blocks. A block ends at a fence as long as its first.
fn prose(page: &str) -> impl Iterator<Item = &str> {
    let mut open = None;
    page.lines().filter(move |line| {
        let ticks = line.chars().take_while(|&it| it == '`').count();
        match open {
            None if ticks < 3 => return true,
            None => open = Some(ticks),
            Some(fence) if ticks >= fence => open = None,
            Some(_) => {}
        }
        false
    })
}

/// The targets of the links that stay in the repository.
fn links(page: &str) -> Vec<String> {
    let text: String = prose(page).collect();
    let text: String = text.split('`').step_by(2).collect();
    let targets = text
        .split("](")
        .skip(1)
        .map(|rest| rest.split_once(')').unwrap().0);
    targets
        .filter(|link| !link.starts_with("https:"))
        .map(String::from)
        .collect()
}

/// The names that GitHub gives the headings.
fn anchors(page: &str) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase();
        let is_dropped = |it: char| !it.is_alphanumeric() && !"-_".contains(it);
        words.replace(' ', "-").replace(is_dropped, "")
    };
    prose(page)
        .filter(|line| line.starts_with('#'))
        .map(anchor)
        .collect()
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let Some((file, anchor)) = link.split_once('#') else {
        return page.with_file_name(link).exists();
    };
    let target = if file.is_empty() {
        page.to_owned()
    } else {
        page.with_file_name(file)
    };
    fs::read_to_string(target).is_ok_and(|text| anchors(&text).iter().any(|it| it == anchor))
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
fn every_link_leads_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    for (path, text) in pages() {
        let page = Path::new("..").join(&path);
        let dead = links(&text)
            .into_iter()
            .filter(|link| !leads_somewhere(&page, link));
        broken.extend(dead.map(|link| format!("{} links to {link}", path.display())));
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn code_holds_no_links_and_no_headings() {
    let page = "# A `brain!`'s life\n````diff\n```\n# No\n[a](no)\n````\n`[b](no)` [`c`](yes#it)";
    assert_eq!(links(page), ["yes#it"]);
    assert_eq!(anchors(page), ["a-brains-life"]);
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
