//! The encounter in real time, again and again, under the debugger.

use std::convert::Infallible;
use std::io::{self, Write};
use std::mem::take;

use braingraph::Brain;
use braingraph::devtools::{Config, Devtools};
use enemies::arena::Minds;
use enemies::brains::{Ambusher, Boss, Elite, Grunt, Guard, Hero, Hound, Villager};
use enemies::game::Kind;
use enemies::horde::{Detail, Horde};
use enemies::round;
use enemies::scenario::Scenario;

use crate::args::DebugOptions;
use crate::pace::Pace;

pub fn run(options: DebugOptions, out: &mut impl Write) -> io::Result<Infallible> {
    let DebugOptions {
        port,
        token,
        paused,
        horde,
        mut seed,
    } = options;
    let config = token.iter().fold(Config::port(port), Config::token);
    let mut devtools = Devtools::start(config)?;
    devtools.set_paused(paused);
    let mut arena = match horde {
        Some(enemies) => Horde::new(enemies, seed, Detail::Tiered).into_arena(),
        None => round::set_up(seed),
    };
    greet(&devtools, token.as_deref(), out)?;

    let mut pace = Pace::start();
    loop {
        enemies::debug::frame(&mut arena, &mut devtools);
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

fn greet(devtools: &Devtools, token: Option<&str>, out: &mut impl Write) -> io::Result<()> {
    let (Some(page), Some(address)) = (devtools.url(), devtools.address()) else {
        return Err(io::Error::other("the debugger has no server"));
    };
    let url = format!("http://{address}/mcp");
    let bearer = token.map(|token| format!("Bearer {token}"));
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

Ctrl-C ends the game."#
    )?;
    out.flush()
}
