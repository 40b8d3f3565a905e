//! Whom the server answers. Every server here is the test's own, on a free port of 127.0.0.1.

use std::io::{ErrorKind, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::time::Duration;

use braingraph::devtools::{Config, Devtools};

use crate::http::{Served, exchange};

const STATUS: &str = "POST /api/status";
const ROUTES: [&str; 8] = [
    "GET /",
    "GET /main.js",
    "GET /nothing",
    STATUS,
    "OPTIONS /api/status",
    "POST /mcp",
    "GET /mcp",
    "DELETE /mcp",
];
const TOOLS: &str = r#"{"jsonrpc":"2.0","id":1,"method":"tools/list"}"#;
const MIB: usize = 1 << 20;

fn served() -> Served {
    Served::new(Config::port(0))
}

#[test]
fn it_binds_to_loopback_and_serves_the_page_the_api_and_mcp() {
    let mut game = served();
    assert_eq!(game.address.ip(), Ipv4Addr::LOCALHOST);
    for (route, body, expected) in [
        ("GET /", "", "content-type: text/html"),
        ("GET /main.js", "", "content-type: text/javascript"),
        (STATUS, "{}", r#""agents":1"#),
        ("POST /mcp", TOOLS, r#""name":"explain""#),
    ] {
        let reply = game.send(route, &[], body);
        assert!(
            reply.status == 200 && reply.text.contains(expected),
            "{}",
            reply.text
        );
    }
}

#[test]
fn a_port_in_use_is_an_error_and_a_drop_frees_the_port() {
    let first = Devtools::start(Config::port(0)).unwrap();
    let address = first.address().unwrap();
    let error = Devtools::start(Config::port(address.port())).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::AddrInUse);
    assert!(error.to_string().contains(&address.to_string()));
    drop(first);
    TcpListener::bind(address).unwrap();
}

#[test]
fn any_other_address_is_refused_without_a_good_token() {
    let anywhere = || Config::port(0).address(Ipv4Addr::UNSPECIFIED);
    for config in [
        anywhere(),
        Config::port(0).token(""),
        Config::port(0).token("a b"),
    ] {
        let error = Devtools::start(config).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidInput);
        assert!(error.to_string().contains("token"));
    }
}

#[test]
fn a_token_guards_all_but_the_pages_files() {
    let config = Config::port(0).token("sesame");
    assert!(!format!("{config:?}").contains("sesame"));
    let mut game = Served::new(config);
    assert!(game.rig.devtools.url().unwrap().ends_with("/#token=sesame"));
    assert_eq!(game.send("GET /", &[], "").status, 200);
    for (route, body) in [(STATUS, "{}"), ("POST /mcp", TOOLS)] {
        assert_eq!(game.send(route, &[], body).status, 401);
        for (given, status) in [
            ("Bearer sesame", 200),
            ("Bearer sesam", 401),
            ("Bearer sesamee", 401),
            ("Bearer sesamo", 401),
            ("Basic sesame", 401),
        ] {
            let header = format!("Authorization: {given}");
            assert_eq!(game.send(route, &[&header], body).status, status, "{given}");
        }
    }
}

#[test]
fn a_foreign_host_or_origin_gets_403_on_every_route() {
    let mut game = served();
    for header in [
        "Host: game.example",
        "Host: localhost.game.example",
        "Host: game.example@localhost",
        "Host: 192.0.2.1",
        "Host: ",
        "Origin: http://game.example",
        "Origin: http://127.0.0.1:1",
        "Origin: null",
    ] {
        for route in ROUTES {
            assert_eq!(
                game.send(route, &[header], "").status,
                403,
                "{route}, {header}"
            );
        }
    }
}

#[test]
fn its_own_names_and_its_own_page_are_let_in() {
    let mut game = Served::new(Config::port(0).allow_host("devkit"));
    for host in [
        "localhost:9",
        "LOCALHOST",
        "127.0.0.1:9",
        "[::1]:9",
        "devkit:9",
    ] {
        let (host, origin) = (format!("Host: {host}"), format!("Origin: http://{host}"));
        for (route, body) in [(STATUS, "{}"), ("POST /mcp", TOOLS)] {
            let reply = game.send(route, &[&host, &origin], body);
            assert_eq!(reply.status, 200, "{host}: {}", reply.text);
        }
    }
}

#[test]
fn a_body_over_one_mebibyte_is_refused_however_it_is_sent() {
    let mut game = served();
    let padded = |size: usize| "{}".to_owned() + &" ".repeat(size - 2);
    assert_eq!(game.send(STATUS, &[], &padded(MIB)).status, 200);
    let announced = format!("Content-Length: {}", MIB + 1);
    let chunk = format!("{:x}\r\n{}", MIB + 1, padded(MIB + 1));
    for route in [STATUS, "POST /mcp"] {
        assert_eq!(game.send(route, &[&announced], "").status, 413);
        assert_eq!(
            game.send(route, &["Transfer-Encoding: chunked"], &chunk)
                .status,
            413
        );
    }
}

#[test]
fn a_client_that_writes_all_of_a_huge_body_first_is_still_told_why() {
    let game = served();
    let mut stream = std::net::TcpStream::connect(game.address).unwrap();
    let request = game.request(STATUS, &[], &" ".repeat(8 * MIB));
    std::io::Write::write_all(&mut stream, request.as_bytes()).unwrap();
    assert!(
        std::io::read_to_string(stream)
            .unwrap()
            .starts_with("HTTP/1.1 413")
    );
}

#[test]
fn bad_requests_get_errors_that_say_what_was_meant() {
    let mut game = served();
    for (route, body, status, expected) in [
        ("POST /api/explian", "{}", 404, r#""nearest":"explain""#),
        (
            "POST /api/explain",
            r#"{"agnet":""}"#,
            400,
            r#""nearest":"agent""#,
        ),
        ("POST /api/explain", "{}", 400, "missing field `agent`"),
        (STATUS, &"[".repeat(100_000), 400, "not JSON"),
        ("GET /mod.rs", "", 404, "no such file"),
    ] {
        let reply = game.send(route, &[], body);
        assert!(
            reply.status == status && reply.text.contains(expected),
            "{}",
            reply.text
        );
    }
}

#[test]
fn markup_comes_back_as_data_that_a_browser_may_not_run() {
    let reply = served().send("POST /api/explain", &[], r#"{"agent":"<script>"}"#);
    for expected in [
        "`<script>`",
        "content-type: application/json",
        "x-content-type-options: nosniff",
        "content-security-policy: default-src 'self'",
    ] {
        assert!(reply.text.contains(expected), "{}", reply.text);
    }
}

#[test]
fn a_stalled_game_gives_a_clear_timeout_on_both_faces() {
    let game = Served::new(Config::port(0).timeout(Duration::from_millis(10)));
    let call = r#"{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"status"}}"#;
    for (route, body, status) in [(STATUS, "{}", 504), ("POST /mcp", call, 200)] {
        let reply = exchange(game.address, &game.request(route, &[], body));
        assert_eq!(reply.status, status);
        assert!(
            reply.text.contains("the game has not called"),
            "{}",
            reply.text
        );
    }
}

#[test]
fn clients_that_stall_or_hang_up_hold_up_neither_the_game_nor_others() {
    let mut game = served();
    let whole = game.request(STATUS, &[], "{}");
    let connect = |sent: &str| {
        let mut stream = TcpStream::connect(game.address).unwrap();
        stream.write_all(sent.as_bytes()).unwrap();
        stream
    };
    let _stalled = ["", &whole[..10], &whole[..whole.len() - 1], &whole].map(connect);
    drop(connect(&whole));
    assert_eq!(game.rig.run(100), 100);
    assert_eq!(game.send(STATUS, &[], "{}").status, 200);
    // Nor do they keep it from shutting down.
    drop(game);
}

#[test]
fn idle_connections_give_way_and_do_not_use_up_the_games_files() {
    let mut game = served();
    let idle = [game.address; 64].map(|address| TcpStream::connect(address).unwrap());
    assert_eq!(game.send(STATUS, &[], "{}").status, 200);
    let mut oldest = &idle[0];
    oldest
        .set_read_timeout(Some(Duration::from_secs(60)))
        .unwrap();
    assert_eq!(oldest.read(&mut [0]).unwrap(), 0);
}
