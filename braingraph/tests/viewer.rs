//! The program `braingraph-viewer`, as a user runs it.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};
use std::time::Duration;

use braingraph::prelude::*;
use braingraph::recording::{LoneView, Recorder};

brain! {
    Fuse(_c: &mut ());
    initial Lit;
    state Lit { after 2s => Spent; }
    final state Spent;
}

/// Records a fuse until it is spent, and gives the file's path.
fn record(name: &str) -> String {
    let path = format!("{}/{name}.brainrec", env!("CARGO_TARGET_TMPDIR"));
    let mut recorder = Recorder::stream(fs::File::create(&path).unwrap());
    let (mut fuse, dt) = (Fuse::new(), Duration::from_millis(500));
    while !fuse.is_finished() {
        recorder.frame(dt, |game| {
            game.lone(LoneView::new("fuse", &mut fuse, &mut (), &mut ()));
        });
        fuse.observe(&mut recorder.observer("fuse"))
            .tick(&mut (), dt);
    }
    path
}

fn viewer(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_braingraph-viewer"));
    command.args(arguments);
    command
}

fn explain(address: &str, token: &str) -> std::io::Result<String> {
    let (mut stream, mut answer) = (TcpStream::connect(address)?, String::new());
    let body = r#"{"agent":"fuse","time":1}"#;
    write!(
        stream,
        "POST /api/explain HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\
         Authorization: Bearer {token}\r\nContent-Type: application/json\r\n\
         Content-Length: {}\r\n\r\n{body}",
        body.len()
    )?;
    stream.read_to_string(&mut answer)?;
    Ok(answer)
}

#[test]
fn it_serves_a_file_that_was_cut_short_and_says_so() {
    let path = record("cut");
    let whole = fs::read(&path).unwrap();
    fs::write(&path, &whole[..whole.len() - 15]).unwrap();

    let mut command = viewer(&[&path, "--port", "0", "--token", "key"]);
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let lines: Vec<_> = lines.take(3).map_while(Result::ok).collect();
    let address = lines.first().and_then(|it| it.split('/').nth(2));
    let answers = ["key", "other"].map(|token| explain(address.unwrap_or_default(), token));
    child.kill().unwrap();
    child.wait().unwrap();

    assert!(lines[2].starts_with("The recording was cut short."));
    let [right, wrong] = answers.map(Result::unwrap);
    assert!(right.contains("`after 2s => Spent`"), "{right}");
    assert!(wrong.starts_with("HTTP/1.1 401"), "{wrong}");
}

#[test]
fn each_mistake_is_named() {
    let path = record("whole");
    for (arguments, message) in [
        (&[][..], "name a recording"),
        (&["no such.brainrec"], "no such.brainrec: "),
        (&["Cargo.toml"], "this is not a BrainGraph recording"),
        (&[&path, "--limit", "0"], "too large for the limit of 0 MiB"),
        (&[&path, "--port", "many"], "many"),
        (&[&path, "--paused"], "invalid option '--paused'"),
    ] {
        let output = viewer(arguments).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(
            !output.status.success() && error.contains(message),
            "{error}"
        );
    }
}
