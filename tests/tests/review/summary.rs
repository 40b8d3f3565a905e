//! `assert_current` in a CI job, and the pages of what a brain embeds.

use std::path::Path;
use std::process::Command;
use std::{env, fs, thread};

use braingraph::graph::Graph;
use braingraph::review::{self, Error};
use tempfile::tempdir;

use crate::data::{one, two};
use crate::graph;

fn before() -> &'static Graph {
    graph! { c; state A { embed one::Walk; done => A; } }
}

fn now() -> &'static Graph {
    graph! { c; state A { embed two::Walk; done => A; } }
}

/// Runs `a_users_test` in a process of its own, since it reads the environment.
fn summary(dir: &Path, base: &str) -> Result<String, String> {
    let output = Command::new(env::current_exe().unwrap())
        .args(["--ignored", "--exact", "summary::a_users_test"])
        .current_dir(dir)
        .env_remove("BRAINGRAPH_UPDATE")
        .envs([
            ("BRAINGRAPH_BASE", base),
            ("BRAINGRAPH_SUMMARY", "summary.md"),
        ])
        .output()
        .unwrap();
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(text.contains("running 1 test"), "{text}");
    if output.status.success() {
        Ok(fs::read_to_string(dir.join("summary.md")).unwrap())
    } else {
        Err(text)
    }
}

#[test]
#[ignore = "`summary` runs it"]
fn a_users_test() {
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| review::assert_current(now(), "pages"));
        }
    });
}

#[test]
fn each_change_from_the_base_is_appended_once() {
    let dir = tempdir().unwrap();
    review::update(before(), dir.path().join("base")).unwrap();
    review::update(now(), dir.path().join("pages")).unwrap();
    fs::write(dir.path().join("summary.md"), "Earlier text").unwrap();

    let host = crate::change(before(), now()).markdown();
    let inner = crate::change(before().dependencies()[0], now().dependencies()[0]).markdown();
    assert!(
        host.starts_with("### `Subject` changed\n") && inner.starts_with("### `Walk` changed\n")
    );
    for _ in 0..2 {
        assert_eq!(
            summary(dir.path(), "base").unwrap(),
            format!("Earlier text\n\n{host}{inner}")
        );
    }
}

#[test]
fn a_new_brain_and_an_unreadable_page_are_said_to_be_so() {
    let dir = tempdir().unwrap();
    review::update(now(), dir.path().join("pages")).unwrap();
    fs::create_dir(dir.path().join("base")).unwrap();
    fs::write(dir.path().join("base/Walk.md"), "=======\n").unwrap();
    assert_eq!(
        summary(dir.path(), "base").unwrap(),
        "### `Subject` is new\n\nThe base has no page to compare it with.\n\n\
         ### `Walk` was not compared\n\n\
         Its page in the base cannot be read: it has a merge conflict at line 1.\n\n"
    );
}

#[test]
fn a_base_that_is_not_there_is_an_error() {
    let dir = tempdir().unwrap();
    review::update(now(), dir.path().join("pages")).unwrap();
    let message = summary(dir.path(), "mistyped").unwrap_err();
    assert!(message.contains("mistyped: "), "{message}");
}

#[test]
fn without_a_base_the_pages_themselves_are_the_earlier_ones() {
    let dir = tempdir().unwrap();
    review::update(before(), dir.path().join("pages")).unwrap();
    assert!(summary(dir.path(), "").unwrap_err().contains("is stale"));
    let written = fs::read_to_string(dir.path().join("summary.md")).unwrap();
    assert!(written.starts_with(&crate::change(before(), now()).markdown()));
}

#[test]
fn a_host_keeps_the_page_of_what_it_embeds() {
    let dir = tempdir().unwrap();
    review::update(now(), &dir).unwrap();
    review::update(before().dependencies()[0], &dir).unwrap();
    let Err(Error::Stale { path, .. }) = review::check(now(), &dir) else {
        panic!("the embedded brain's page should be stale");
    };
    assert_eq!(path, dir.path().join("Walk.md"));
}

#[test]
fn two_embedded_brains_cannot_share_a_page() {
    let host = graph! { c; initial A; state A { embed one::Walk; done => B; } state B { embed two::Walk; done => A; } };
    let error = review::update(host, tempdir().unwrap()).unwrap_err();
    assert!(matches!(error, Error::SameId { .. }), "{error}");
}
