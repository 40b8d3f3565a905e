//! Params files, and edits to them while an arena runs.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use enemies::arena::Arena;
use enemies::brains::{Boss, BossState};
use enemies::game::Kind;
use enemies::params::ParamsDir;
use enemies::scenario::Scenario;
use tempfile::TempDir;

fn dir_with(name: &str, text: &str) -> TempDir {
    let dir = TempDir::new().unwrap();
    fs::write(dir.path().join(name), text).unwrap();
    dir
}

fn enemies(scenario: &str, params: Option<&Path>) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_enemies"));
    command.arg(scenario);
    if let Some(dir) = params {
        command.arg("--params").arg(dir);
    }
    command
}

/// Waits for the system to tell of an edit, and gives its mistake if it has one.
fn next_change(params: &mut ParamsDir, arena: &mut Arena) -> Option<String> {
    for _ in 0..6000 {
        let mut heard = None;
        params.refresh(&mut arena.minds, |change| heard = Some(change.err()));
        if let Some(error) = heard {
            return error.map(|error| error.to_string());
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("the edit was never noticed");
}

fn attacks_soon(arena: &mut Arena) -> bool {
    let boss = arena.world.ids().last().unwrap();
    (0..300).any(|_| {
        arena.step(&mut ());
        arena.minds.is_in::<Boss>(boss, BossState::Attack)
    })
}

#[test]
fn an_edit_changes_a_running_arena_and_a_bad_one_does_not() {
    let dir = dir_with("boss.toml", "pause = 3600");
    let file = dir.path().join("boss.toml");
    let (mut params, mut arena) = (
        ParamsDir::open(dir.path()).unwrap(),
        Scenario::Boss.set_up(1),
    );
    params.apply(&mut arena.minds);
    assert!(!attacks_soon(&mut arena));

    fs::write(&file, "pause = 0\npaws = 1").unwrap();
    let message = next_change(&mut params, &mut arena).unwrap();
    assert!(message.contains("boss.toml:2: key `paws`"), "{message}");
    assert_eq!(
        arena.minds.params_mut::<Boss>(Kind::Boss).pause.as_secs(),
        3600
    );
    assert!(!attacks_soon(&mut arena.clone()));

    fs::write(&file, "pause = \"100ms\"").unwrap();
    assert_eq!(next_change(&mut params, &mut arena), None);
    assert!(attacks_soon(&mut arena));
}

#[test]
fn the_sample_files_hold_the_defaults_and_each_file_reaches_its_brain() {
    let encounter: &[_] = &[
        ("ambusher.toml", "perception.ability = 'Pounce'"),
        ("boss.toml", "pause = 0.1"),
        ("director.toml", "lull = 1"),
        ("grunt.toml", "melee = 1"),
        ("hero.toml", "pause = 0.1"),
        ("hound.toml", "perception.patrols = true"),
    ];
    let squad: &[_] = &[
        ("elite.toml", "nerve = 0.9"),
        ("guard.toml", "nerve = 0.9"),
        ("villager.toml", "appetite = 0.5"),
    ];
    for (scenario, edits) in [(Scenario::Encounter, encounter), (Scenario::Squad, squad)] {
        let play =
            |params: Option<&Path>| enemies(scenario.name(), params).output().unwrap().stdout;
        let usual = play(None);
        assert!(usual.starts_with(scenario.summary().as_bytes()));
        assert!(play(Some(Path::new("params"))) == usual);
        for (name, text) in edits {
            let changed = play(Some(dir_with(name, text).path()));
            assert!(!changed.is_empty() && changed != usual, "{name}");
        }
    }
}

#[test]
fn a_bad_directory_is_refused_before_the_fight() {
    let cases = [
        (
            "boss.toml",
            "",
            "boss.toml:1: key `pause`: a duration cannot be negative",
        ),
        (
            "bos.toml",
            "",
            "bos.toml: no brain has this name; the files are ambusher.toml, ",
        ),
        (".boss.toml", "", "there is no params file here"),
        (
            "boss.toml",
            "missing",
            "missing: the directory cannot be read",
        ),
    ];
    for (name, below, message) in cases {
        let dir = dir_with(name, "pause = -1");
        let output = enemies("boss", Some(&dir.path().join(below)))
            .output()
            .unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(stderr.contains(message), "{stderr}");
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
    }
}

/// Ends the game even if the test fails.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

/// If an edit goes unheard the fight ends, and with it the output, so this cannot hang.
#[test]
fn a_live_fight_prints_as_it_goes_and_follows_edits() {
    let dir = dir_with("boss.toml", "pause = 3600");
    let file = dir.path().join("boss.toml");
    let mut command = enemies("boss", Some(dir.path()));
    command
        .arg("--live")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut game = Running(command.spawn().unwrap());
    let mut rows = BufReader::new(game.0.stdout.take().unwrap()).lines();
    let mut notices = BufReader::new(game.0.stderr.take().unwrap()).lines();
    assert!(rows.any(|row| row.unwrap().contains("-> Stalk")));

    fs::write(&file, "pause = true").unwrap();
    assert!(notices.any(|line| line.unwrap().contains("boss.toml:1: key `pause`")));
    fs::write(&file, "pause = 0").unwrap();
    assert!(notices.any(|line| line.unwrap().starts_with("reloaded ")));
    assert!(rows.any(|row| row.unwrap().contains("-> Attack")));
}
