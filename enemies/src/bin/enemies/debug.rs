//! The encounter in real time, again and again, under the debugger. Or a recording.

use std::convert::Infallible;
use std::io::{self, Write};
use std::mem::take;
use std::net::SocketAddr;
use std::path::Path;

use braingraph::Brain;
use braingraph::devtools::{Config, Devtools, Recording, Viewer};
use braingraph::recording::Recorder;
use enemies::arena::Minds;
use enemies::brains::{Ambusher, Boss, Elite, Grunt, Guard, Hero, Hound, Villager};
use enemies::game::Kind;
use enemies::horde::{Detail, Horde};
use enemies::params::ParamsDir;
use enemies::round;
use enemies::scenario::Scenario;

use crate::args::{DebugOptions, Server};
use crate::pace::Pace;
use crate::{complain, play};

pub fn run(
    options: DebugOptions,
    mut params: ParamsDir,
    out: &mut impl Write,
) -> io::Result<Infallible> {
    let DebugOptions {
        server,
        record,
        paused,
        horde,
        mut seed,
        ..
    } = options;
    let mut devtools = Devtools::start(config(&server))?;
    devtools.set_recorder(play::recorder(record.as_deref())?);
    devtools.set_paused(paused);
    let mut arena = match horde {
        Some(enemies) => Horde::new(enemies, seed, Detail::Tiered).into_arena(),
        None => round::set_up(seed),
    };
    params.apply(&mut arena.minds);
    let (Some(url), Some(address)) = (devtools.url(), devtools.address()) else {
        return Err(io::Error::other("the debugger has no server"));
    };
    greet(url, address, &server, out)?;

    let mut pace = Pace::start();
    loop {
        play::refresh(&mut params, &mut arena);
        enemies::debug::frame_with_files(&mut arena, &mut devtools, &params);
        if let Some(error) = devtools.recorder().and_then(Recorder::error) {
            complain(format_args!("the recording stopped early: {error}"));
            devtools.set_recorder(None);
        }
        if horde.is_none() {
            round::admit_squad(&mut arena);
        }
        if Scenario::Encounter.is_over(&arena) {
            seed = seed.wrapping_add(1);
            let mut next = round::set_up(seed);
            keep_params(&mut arena.minds, &mut next.minds);
            arena = next;
            devtools.forget();
        }
        pace.wait();
    }
}

/// Shows a recording until the process is ended.
pub fn open(file: &Path, server: &Server, out: &mut impl Write) -> io::Result<()> {
    let viewer = Viewer::start(Recording::open(file)?, config(server))?;
    greet(viewer.url(), viewer.address(), server, out)?;
    viewer.wait();
    Ok(())
}

fn config(server: &Server) -> Config {
    server
        .token
        .iter()
        .fold(Config::port(server.port), Config::token)
}

/// What was tuned in the debugger lasts into the next round.
fn keep_params(from: &mut Minds, to: &mut Minds) {
    fn keep<B: Brain>(kind: Kind, from: &mut Minds, to: &mut Minds) {
        *to.params_mut::<B>(kind) = take(from.params_mut::<B>(kind));
    }
    keep::<Hero>(Kind::Hero, from, to);
    keep::<Grunt>(Kind::Grunt, from, to);
    keep::<Ambusher>(Kind::Ambusher, from, to);
    keep::<Hound>(Kind::Hound, from, to);
    keep::<Boss>(Kind::Boss, from, to);
    keep::<Guard>(Kind::Guard, from, to);
    keep::<Elite>(Kind::Elite, from, to);
    keep::<Villager>(Kind::Villager, from, to);
    to.director_params = take(&mut from.director_params);
}

fn greet(page: &str, address: SocketAddr, server: &Server, out: &mut impl Write) -> io::Result<()> {
    let url = format!("http://{address}/mcp");
    let bearer = server.token.as_ref().map(|token| format!("Bearer {token}"));
    let flag = bearer
        .as_ref()
        .map(|it| format!(r#" --header "Authorization: {it}""#));
    let key = bearer.map(|it| format!(r#", "headers": {{ "Authorization": "{it}" }}"#));
    let (flag, key) = (flag.unwrap_or_default(), key.unwrap_or_default());
    writeln!(
        out,
        r#"Debugger: {page}
MCP:      {url}

For an MCP client's settings:
  {{ "mcpServers": {{ "braingraph": {{ "type": "http", "url": "{url}"{key} }} }} }}
Or, for Claude Code:
  claude mcp add --transport http braingraph {url}{flag}

Ctrl-C ends it."#
    )?;
    out.flush()
}
