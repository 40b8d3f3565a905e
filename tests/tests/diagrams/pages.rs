//! `review`: the page that holds a brain's diagram.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use braingraph::graph::Graph;
use braingraph::review::{self, Error};
use tempfile::tempdir;

use crate::brains::{Keeper, Labels, World};
use crate::{graph, page_of};

fn slow() -> &'static Graph {
    graph! { Subject(c: &mut World); state Idle { after 2s => Idle; } }
}

fn quick() -> &'static Graph {
    graph! { Subject(c: &mut World); state Idle { after 1s => Idle; } }
}

fn fences(page: &str) -> Vec<&str> {
    page.lines()
        .filter(|line| line.trim_start().starts_with("```"))
        .collect()
}

#[test]
fn a_page_is_named_by_the_id_and_fences_the_diagram() {
    let dir = tempdir().unwrap();
    let nested = dir.path().join("docs/enemies");
    review::update(Keeper::GRAPH, &nested).unwrap();

    let page = fs::read_to_string(nested.join("K01.md")).unwrap();
    assert!(page.starts_with("# `Keeper`\n"));
    assert!(page_of(slow()).ends_with(&format!("\n```mermaid\n{}```\n", slow().mermaid())));
    review::check(Keeper::GRAPH, &nested).unwrap();
}

#[test]
fn a_stale_page_gives_a_diff_until_it_is_updated() {
    let dir = tempdir().unwrap();
    review::update(slow(), &dir).unwrap();

    let Err(Error::Stale { diff, .. }) = review::check(quick(), &dir) else {
        panic!("the page should be stale");
    };
    let changed: Vec<_> = diff
        .lines()
        .filter(|line| line.starts_with(['-', '+']))
        .collect();
    assert_eq!(
        changed,
        [
            r#"-    state "after 2s => Idle" as Idle"#,
            r#"+    state "after 1s => Idle" as Idle"#
        ]
    );

    review::update(quick(), &dir).unwrap();
    review::check(quick(), &dir).unwrap();
}

#[test]
fn line_ends_do_not_count_but_other_bytes_do() {
    let dir = tempdir().unwrap();
    let path = review::path(slow(), &dir);
    fs::write(&path, page_of(slow()).replace('\n', "\r\n")).unwrap();
    review::check(slow(), &dir).unwrap();

    fs::write(&path, b"\xff\xfe").unwrap();
    assert!(matches!(
        review::check(slow(), &dir),
        Err(Error::Stale { .. })
    ));
}

#[test]
fn a_page_that_cannot_be_written_is_named_in_the_error() {
    let dir = tempdir().unwrap();
    fs::create_dir(review::path(slow(), &dir)).unwrap();
    let error = review::update(slow(), &dir).unwrap_err();
    assert!(matches!(error, Error::Io { .. }));
    assert!(error.to_string().contains("Subject.md"));
}

#[test]
fn an_id_stays_a_file_name_and_stays_in_the_fence() {
    let graph = graph! {
        #[brain(id = "../up\n```\n<b>")]
        Subject(c: &mut World);
        state Idle { after 1s => Idle; }
    };
    let outer = tempdir().unwrap();
    let dir = outer.path().join("pages");
    review::update(graph, &dir).unwrap();

    assert_eq!(fs::read_dir(&outer).unwrap().count(), 1);
    let page = fs::read_to_string(dir.join("%2E.%2Fup%0A%60%60%60%0A%3Cb%3E.md")).unwrap();
    assert_eq!(fences(&page), ["```mermaid", "```"]);
    assert!(page.contains("  %% id ../up#10;```#10;<b>\n"));
}

#[test]
fn labels_stay_in_the_fence() {
    let page = page_of(Labels::GRAPH);
    assert_eq!(fences(&page), ["```mermaid", "```"]);
    assert!(page.ends_with("\n```\n"));
}

#[test]
fn text_too_long_for_mermaid_gets_a_fence_of_its_own() {
    let graph = Graph {
        header: "long ".repeat(10_000).leak(),
        ..*slow()
    };
    let (page, diagram) = (page_of(&graph), graph.mermaid());
    assert!(page.contains(&format!("```mermaid\n{}```\n", diagram.without_comments())));
    assert!(page.ends_with(&format!("```text\n{diagram}```\n")));
}

#[test]
fn the_assertion_fails_on_a_missing_page_and_writes_none() {
    let dir = tempdir().unwrap();
    for variables in [&[][..], &[("BRAINGRAPH_UPDATE", "0")]] {
        let message = run_assertion(dir.path(), variables).unwrap_err();
        assert!(message.contains("Subject.md is missing."), "{message}");
        assert!(
            message.contains("run this test with BRAINGRAPH_UPDATE=1."),
            "{message}"
        );
    }
    assert!(matches!(
        review::check(quick(), &dir),
        Err(Error::Missing { .. })
    ));
}

#[test]
fn the_assertion_updates_a_stale_page_on_request_but_never_in_ci() {
    let dir = tempdir().unwrap();
    review::update(slow(), &dir).unwrap();
    let update = ("BRAINGRAPH_UPDATE", "1");

    for variables in [&[][..], &[update, ("CI", "true")]] {
        let message = run_assertion(dir.path(), variables).unwrap_err();
        assert!(
            message.contains(r#"+    state "after 1s => Idle" as Idle"#),
            "{message}"
        );
        review::check(slow(), &dir).unwrap();
    }
    run_assertion(dir.path(), &[update]).unwrap();
    review::check(quick(), &dir).unwrap();
    run_assertion(dir.path(), &[]).unwrap();
}

/// Runs `a_users_test` in a process of its own, since it reads the environment.
fn run_assertion(dir: &Path, variables: &[(&str, &str)]) -> Result<(), String> {
    let output = Command::new(env::current_exe().unwrap())
        .args(["--ignored", "--exact", "pages::a_users_test"])
        .env_remove("CI")
        .env_remove("BRAINGRAPH_UPDATE")
        .envs(variables.iter().copied())
        .env("PAGES", dir)
        .output()
        .unwrap();
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(text.contains("running 1 test"), "{text}");
    if output.status.success() {
        Ok(())
    } else {
        Err(text)
    }
}

#[test]
#[ignore = "`run_assertion` runs it"]
fn a_users_test() {
    review::assert_current(
        quick(),
        env::var_os("PAGES").expect("PAGES names a directory"),
    );
}
