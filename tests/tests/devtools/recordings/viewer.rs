//! A recording's server.

use braingraph::devtools::{Config, Recording, Viewer};

use super::fixture::SQUAD;
use crate::http::exchange;

#[test]
fn it_serves_the_page_and_the_tools_that_read_until_it_is_dropped() {
    let recording = Recording::read(SQUAD, Recording::LIMIT).unwrap();
    let viewer = Viewer::start(recording, Config::port(0).token("key")).unwrap();
    let address = viewer.address();
    assert_eq!(viewer.url(), format!("http://{address}/#token=key"));
    let send = |route: &str, token: &str, body: &str| {
        let head = format!(
            "{route} HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\nAuthorization: Bearer {token}\r\n\
             Content-Type: application/json\r\nAccept: application/json, text/event-stream\r\n\
             Content-Length: {}",
            body.len()
        );
        exchange(address, &format!("{head}\r\n\r\n{body}"))
    };

    assert!(send("GET /", "", "").text.contains("<html"));
    let why = send(
        "POST /api/explain",
        "key",
        r#"{"agent": "guard 1", "time": 3}"#,
    );
    assert!(
        why.status == 200 && why.text.contains(r#""time":3.0"#),
        "{}",
        why.text
    );
    assert_eq!(send("POST /api/status", "other", "{}").status, 401);
    assert_eq!(send("POST /api/step", "key", "{}").status, 422);
    let tools = send(
        "POST /mcp",
        "key",
        r#"{"jsonrpc":"2.0","id":1,"method":"tools/list"}"#,
    )
    .text;
    assert!(tools.contains(r#""name":"explain""#) && !tools.contains(r#""readOnlyHint":false"#));

    drop(viewer);
    std::net::TcpListener::bind(address).unwrap();
}
