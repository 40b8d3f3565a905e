//! `--record`, as a user runs it.

use std::fs;
use std::process::{Command, Output};

fn enemies(args: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_enemies"))
        .args(args)
        .output()
        .unwrap()
}

#[test]
fn a_recorded_fight_plays_as_any_other_and_gives_the_same_file_each_time() {
    let folder = tempfile::tempdir().unwrap();
    let plain = enemies(&["boss"]).stdout;
    let [first, second] = ["first", "second"].map(|name| {
        let path = folder.path().join(name);
        let output = enemies(&["boss", "--record", path.to_str().unwrap()]);
        assert!(output.status.success() && output.stdout == plain);
        fs::read(path).unwrap()
    });
    assert!(first.starts_with(b"BrainRec") && first.len() > 10_000 && first == second);
}

#[test]
fn a_file_that_cannot_be_made_is_named_before_anything_is_played() {
    let output = enemies(&["grunt", "--record", "no such folder/grunt.brainrec"]);
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(
        error.starts_with("error: no such folder/grunt.brainrec: "),
        "{error}"
    );
    assert!(output.status.code() == Some(2) && output.stdout.is_empty());
}

#[test]
#[cfg(target_os = "linux")]
fn on_a_full_disk_the_fight_is_played_to_its_end() {
    let output = enemies(&["grunt", "--record", "/dev/full"]);
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(
        error.starts_with("error: the recording stopped early: No space"),
        "{error}"
    );
    assert!(!output.status.success() && output.stdout == enemies(&["grunt"]).stdout);
}
