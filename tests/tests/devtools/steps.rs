//! Steps that end early. The game plays only when the test lets it, so nothing here is timed.

use std::io::Write;
use std::net::TcpStream;
use std::thread;
use std::time::Duration;

use braingraph::devtools::Config;
use braingraph::devtools::ops::{SetPaused, Step};
use serde_json::{Value, json};

use crate::http::{Reply, Served, exchange};
use crate::rig::Rig;

const LONGEST: usize = 3600;

fn step(frames: usize) -> String {
    let params = json!({ "name": "step", "arguments": { "frames": frames } });
    json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params }).to_string()
}

fn paused(config: Config) -> Served {
    let mut served = Served::new(config.timeout(Duration::from_secs(600)));
    served.rig.devtools.set_paused(true);
    served
}

/// Goes round the game's loop until it plays a frame, or until it does not. Gives the frames played.
fn run_until(served: &mut Served, plays: bool) -> usize {
    let mut played = 0;
    loop {
        let frames = served.rig.run(1);
        played += frames;
        if (frames == 1) == plays {
            return played;
        }
        thread::sleep(Duration::from_millis(5));
    }
}

fn result(reply: &Reply) -> Value {
    let (_, body) = reply.text.split_once("\r\n\r\n").unwrap();
    serde_json::from_str::<Value>(body).unwrap()["result"].take()
}

#[test]
fn a_step_says_how_many_of_its_own_frames_were_played() {
    let mut rig = Rig::new(1);
    let client = rig.devtools.client();
    let asked = [3, 10].map(|frames| client.send(Step::new().frames(frames)).unwrap());
    rig.run(5);
    client.send(SetPaused::new(true)).unwrap();
    let next = client.send(Step::new().frames(2)).unwrap();
    rig.run(5);
    let played = asked
        .iter()
        .chain([&next])
        .map(|it| it.try_take().unwrap().unwrap().played);
    assert_eq!(played.collect::<Vec<_>>(), [Some(3), Some(2), Some(2)]);
}

#[test]
fn a_client_that_disconnects_stops_its_step() {
    for (route, body) in [
        ("POST /mcp", &*step(LONGEST)),
        ("POST /api/step", r#"{"frames":3600}"#),
    ] {
        let mut served = paused(Config::port(0));
        let mut stream = TcpStream::connect(served.address).unwrap();
        stream
            .write_all(served.request(route, &[], body).as_bytes())
            .unwrap();
        run_until(&mut served, true);
        drop(stream);
        assert!(run_until(&mut served, false) < LONGEST - 1, "{route}");
    }
}

#[test]
fn a_cancel_stops_that_clients_step_and_no_other() {
    let mut served = paused(Config::port(0));
    let (address, request) = (
        served.address,
        served.request("POST /mcp", &["Mcp-Session-Id: a"], &step(LONGEST)),
    );
    let client = thread::spawn(move || exchange(address, &request));
    run_until(&mut served, true);
    let cancel = |served: &Served, session| {
        let body =
            r#"{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}"#;
        assert_eq!(
            exchange(address, &served.request("POST /mcp", &[session], body)).status,
            202
        );
    };
    cancel(&served, "Mcp-Session-Id: b");
    assert_eq!(served.rig.run(2), 2);
    served
        .rig
        .devtools
        .client()
        .send(Step::new().frames(4))
        .unwrap();
    cancel(&served, "Mcp-Session-Id: a");
    assert_eq!(served.rig.run(10), 4);
    assert_eq!(
        result(&client.join().unwrap())["structuredContent"]["played"],
        3
    );
}

#[test]
fn a_step_that_takes_too_long_answers_with_what_it_played() {
    let mut served = paused(Config::port(0).step_limit(Duration::ZERO));
    let status = &result(&served.send("POST /mcp", &[], &step(LONGEST)))["structuredContent"];
    assert_eq!(status["played"], status["frame"]);
    assert!((1..3600).contains(&status["played"].as_u64().unwrap()));
    assert_eq!(served.rig.run(3), 0);
}
