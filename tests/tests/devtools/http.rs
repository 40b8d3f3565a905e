//! A served game, and a client that writes its requests byte by byte.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::thread;
use std::time::Duration;

use braingraph::devtools::{Config, Devtools};

use crate::rig::Rig;

pub struct Served {
    pub rig: Rig,
    pub address: SocketAddr,
}

pub struct Reply {
    pub status: u16,
    /// The headers and the body.
    pub text: String,
}

impl Served {
    pub fn new(config: Config) -> Self {
        let devtools = Devtools::start(config).unwrap();
        let address = devtools.address().unwrap();
        Self {
            rig: Rig::with(devtools, 1),
            address,
        }
    }

    /// Sends a request while the game runs. `route` is a method and a path.
    pub fn send(&mut self, route: &str, headers: &[&str], body: &str) -> Reply {
        let request = self.request(route, headers, body);
        let address = self.address;
        let client = thread::spawn(move || exchange(address, &request));
        while !client.is_finished() {
            self.rig.run(1);
            thread::sleep(Duration::from_millis(1));
        }
        client.join().unwrap()
    }

    /// Adds the usual `Host` and `Content-Length`, unless `headers` say otherwise.
    pub fn request(&self, route: &str, headers: &[&str], body: &str) -> String {
        let has = |name| headers.iter().any(|header| header.starts_with(name));
        let mut lines = vec![
            format!("{route} HTTP/1.1"),
            "Connection: close".into(),
            "Content-Type: application/json".into(),
            "Accept: application/json, text/event-stream".into(),
        ];
        lines.extend((!has("Host")).then(|| format!("Host: {}", self.address)));
        let is_sized = has("Content-Length") || has("Transfer-Encoding");
        lines.extend((!is_sized).then(|| format!("Content-Length: {}", body.len())));
        lines.extend(headers.iter().map(ToString::to_string));
        format!("{}\r\n\r\n{body}", lines.join("\r\n"))
    }
}

pub fn exchange(address: SocketAddr, request: &str) -> Reply {
    let mut stream = TcpStream::connect(address).unwrap();
    stream
        .set_read_timeout(Some(Duration::from_secs(60)))
        .unwrap();
    // A server that refuses early may hang up on the rest. What it said is checked below.
    let mut bytes = Vec::new();
    let _ = stream.write_all(request.as_bytes());
    let _ = stream.read_to_end(&mut bytes);
    let text = String::from_utf8(bytes).unwrap();
    let status = text.split(' ').nth(1).expect("a reply").parse().unwrap();
    Reply { status, text }
}
