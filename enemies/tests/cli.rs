//! The binary, run as a user runs it.

use std::process::{Command, Output};

use enemies::brains::Hero;
use enemies::scenario::Scenario;

fn enemies(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_enemies"));
    command.args(args);
    command
}

fn stdout_of(args: &[&str]) -> String {
    let Output {
        status,
        stdout,
        stderr,
    } = enemies(args).output().unwrap();
    assert!(
        status.success() && stderr.is_empty(),
        "{}",
        String::from_utf8_lossy(&stderr)
    );
    String::from_utf8(stdout).unwrap()
}

#[test]
fn with_no_arguments_it_plays_the_grunts_round() {
    let output = stdout_of(&[]);
    assert_eq!(output, stdout_of(&["grunt", "--seed", "1"]));
    assert!(output.contains("Chase   -> Search  when !c.sees_target() for p.forget"));
}

#[test]
fn each_scenario_prints_a_timeline_and_then_its_diagram() {
    for scenario in Scenario::ALL {
        let output = stdout_of(&[scenario.name()]);
        let diagram = scenario.graph().mermaid().expanded().to_string();
        let timeline = output.trim_end().strip_suffix(diagram.trim_end()).unwrap();
        assert!(timeline.starts_with(scenario.summary()));
        assert!(timeline.matches(" -> ").count() >= 4, "{timeline}");
    }
}

#[test]
fn squad_shows_the_guards_the_elite_and_the_villager() {
    let output = stdout_of(&["squad"]);
    for part in [
        "-> Search  on Signal::Noise",
        "(calls for help)",
        "(takes a token)",
        "(roars)",
        "-> Flee",
        "best margin p.margin",
        "Guard, as a Mermaid diagram:",
    ] {
        assert!(output.contains(part), "{part}");
    }
}

#[test]
fn the_seed_decides_the_timeline() {
    let timeline = |args| stdout_of(args).split_once('\n').unwrap().1.to_owned();
    assert_eq!(
        timeline(&["boss", "--seed", "7"]),
        timeline(&["--seed=7", "boss"])
    );
    assert_ne!(
        timeline(&["boss", "--seed", "7"]),
        timeline(&["boss", "--seed", "8"])
    );
}

#[test]
fn the_hero_is_shown_on_request() {
    let (without, with) = (stdout_of(&[]), stdout_of(&["--hero"]));
    for part in [
        "Explore + Ready",
        Hero::GRAPH.mermaid().expanded().to_string().trim_end(),
    ] {
        assert!(with.contains(part) && !without.contains(part));
    }
}

#[test]
fn crowd_shows_progress_and_then_percentiles_with_and_without_tiers() {
    for (agents, frames) in [("2000", "8"), ("1", "1")] {
        let output = enemies(&["crowd", "--agents", agents, "--frames", frames])
            .output()
            .unwrap();
        assert!(output.status.success());
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        assert!(stderr.starts_with("with tiers: frame 0 of"), "{stderr}");
        assert!(stderr.ends_with(&format!("without tiers: frame {frames} of {frames}\n")));

        let [tiered, full] = ["with tiers", "without tiers"].map(|name| {
            let row = stdout.lines().find_map(|line| line.strip_prefix(name));
            let cells: Vec<_> = row.unwrap().split_whitespace().collect();
            let times = cells[..4].iter().map(|time| time.parse::<f64>().unwrap());
            assert!(times.is_sorted(), "{stdout}");
            cells[4]
        });
        assert_eq!((full, tiered == full), (agents, agents == "1"));
    }
}

#[test]
fn help_lists_every_scenario_and_option() {
    let help = stdout_of(&["--help"]);
    assert_eq!(help, stdout_of(&["-h"]));
    for word in Scenario::ALL.map(Scenario::name).iter().chain(&[
        "crowd", "--seed", "--hero", "--agents", "--frames", "--params", "--live",
    ]) {
        assert!(help.contains(word), "{word}");
    }
}

#[test]
fn bad_arguments_get_a_clear_error() {
    let cases: [(&[&str], &str); 22] = [
        (&["boss", "--paused"], "--paused goes only with `debug`"),
        (&["debug", "--live"], "--live goes only with a scenario"),
        (
            &["crowd", "--params", "x"],
            "--params goes only with a scenario or `debug`",
        ),
        (&["debug", "--port", "65536"], "from 0 to 65535"),
        (&["crowd", "--live"], "--live goes only with a scenario"),
        (&["--params"], "missing argument for option '--params'"),
        (
            &["crowd", "--agents", "0"],
            "--agents takes a whole number from 1 to 1000000, not \"0\"",
        ),
        (&["crowd", "--agents", "1000001"], "not \"1000001\""),
        (&["crowd", "--agents", "many"], "not \"many\""),
        (
            &["crowd", "--agents"],
            "missing argument for option '--agents'",
        ),
        (
            &["crowd", "--frames", "0"],
            "--frames takes a whole number from 1",
        ),
        (&["crowd", "--hero"], "--hero goes only with a scenario"),
        (
            &["boss", "--agents", "5"],
            "--agents goes only with `crowd`",
        ),
        (
            &["dragon"],
            "no scenario \"dragon\"; the scenarios are grunt, ambusher, boss, encounter, squad",
        ),
        (&["\x1b[2J"], "no scenario \"\\u{1b}[2J\""),
        (&["boss", "grunt"], "unexpected argument \"grunt\""),
        (&["--sed", "1"], "invalid option '--sed'"),
        (&["--hero=yes"], "unexpected argument for option '--hero'"),
        (&["--seed"], "missing argument for option '--seed'"),
        (&["--seed", "x"], "--seed takes a whole number"),
        (&["--seed", "-1"], "not \"-1\""),
        (
            &["--seed", "18446744073709551616"],
            "from 0 to 18446744073709551615",
        ),
    ];
    for (args, message) in cases {
        let output = enemies(args).output().unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(2), "{args:?}");
        assert!(
            stderr.contains(message) && stderr.contains("--help"),
            "{stderr}"
        );
        assert!(output.stdout.is_empty());
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    for args in [["encounter"], ["--help"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = enemies(&args).stdout(writer).output().unwrap();
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{output:?}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let full = std::fs::OpenOptions::new()
        .write(true)
        .open("/dev/full")
        .unwrap();
    let output = enemies(&[]).stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(output.stderr.starts_with(b"error: cannot write the output"));
}

#[test]
fn debug_fails_cleanly_on_a_port_in_use_or_without_its_feature() {
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let output = enemies(&["debug", "--port", &port]).output().unwrap();
    let (code, message) = if cfg!(feature = "devtools") {
        (1, "the debugger cannot listen on 127.0.0.1")
    } else {
        (2, "needs a build with `--features devtools`")
    };
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert!(stderr.contains(message), "{stderr}");
    assert_eq!(output.status.code(), Some(code));
}

#[test]
#[cfg(feature = "devtools")]
fn debug_refuses_params_that_it_cannot_use() {
    for (more, message) in [
        (&[][..], "no-such-dir: the directory cannot be read"),
        (&["--open", "x"], "--params goes only with a game"),
    ] {
        let arguments = [&["debug", "--params", "no-such-dir"], more].concat();
        let output = enemies(&arguments).output().unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(stderr.contains(message), "{stderr}");
        assert_eq!(output.status.code(), Some(2));
    }
}
