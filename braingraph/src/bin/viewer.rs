//! Shows any game's recording in the debugger's page and over MCP.

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

use braingraph::devtools::{Config, Recording, Viewer};
use lexopt::prelude::*;

const USAGE: &str = "\
Usage: braingraph-viewer FILE [--port N] [--token T] [--limit MIB]

Shows a BrainGraph recording in the debugger's page and over MCP.

  --port N     Listens there. The default is 7777, and 0 takes a free port.
  --token T    Asks clients for a token.
  --limit MIB  The most memory that the recording may take. The default is 512.";

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    let (mut file, mut port, mut token, mut limit) = (None, 7777, None, Recording::LIMIT);
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Value(path) if file.is_none() => file = Some(PathBuf::from(path)),
            Long("port") => port = parser.value()?.parse()?,
            Long("token") => token = Some(parser.value()?.string()?),
            Long("limit") => limit = parser.value()?.parse::<usize>()?.saturating_mul(1 << 20),
            Short('h') | Long("help") => {
                println!("{USAGE}");
                return Ok(());
            }
            _ => return Err(format!("{}\n\n{USAGE}", argument.unexpected()).into()),
        }
    }
    let file = file.ok_or_else(|| format!("name a recording\n\n{USAGE}"))?;
    let recording = Recording::open_with_limit(file, limit)?;
    let is_cut_short = recording.is_cut_short();
    let viewer = Viewer::start(
        recording,
        token.into_iter().fold(Config::port(port), Config::token),
    )?;
    println!(
        "Debugger: {}\nMCP:      http://{}/mcp",
        viewer.url(),
        viewer.address()
    );
    if is_cut_short {
        println!("The recording was cut short. It is shown up to its last whole frame.");
    }
    viewer.wait();
    Ok(())
}
