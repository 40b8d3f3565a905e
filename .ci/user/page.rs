//! Opens the debugger, and compares what it serves with the page's files in the given folder.

use std::error::Error;
use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::Path;
use std::time::Duration;
use std::{env, fs};

use braingraph::devtools::{Config, Devtools};

/// Only the compiler and the page's type checker read these.
const NOT_SERVED: [&str; 2] = ["mod.rs", "protocol.js"];

fn main() -> Result<(), Box<dyn Error>> {
    let folder = env::args().nth(1).ok_or("name the page's folder")?;
    let devtools = Devtools::start(Config::port(0))?;
    let address = devtools.address().ok_or("there is no server")?;

    assert_serves(address, "", &Path::new(&folder).join("index.html"))?;
    for file in fs::read_dir(&folder)? {
        let file = file?;
        let name = file.file_name().to_string_lossy().into_owned();
        if !NOT_SERVED.contains(&name.as_str()) {
            assert_serves(address, &name, &file.path())?;
        }
    }
    println!("The packaged debugger serves its whole page.");
    Ok(())
}

fn assert_serves(address: SocketAddr, name: &str, file: &Path) -> io::Result<()> {
    let mut stream = TcpStream::connect(address)?;
    stream.set_read_timeout(Some(Duration::from_secs(60)))?;
    write!(stream, "GET /{name} HTTP/1.0\r\nHost: {address}\r\n\r\n")?;
    let mut response = String::new();
    stream.read_to_string(&mut response)?;

    let (head, body) = response.split_once("\r\n\r\n").unwrap_or_default();
    assert_eq!(head.split(' ').nth(1), Some("200"), "/{name}: {head}");
    assert!(body == fs::read_to_string(file)?, "/{name} differs");
    Ok(())
}
