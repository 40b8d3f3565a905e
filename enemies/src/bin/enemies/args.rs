//! The command line.

use std::ffi::OsStr;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use enemies::scenario::Scenario;
use lexopt::Arg::{Long, Short, Value};
use lexopt::{Error, Parser};

const CROWD: &str = "crowd";
const DEBUG: &str = "debug";
pub const DEFAULT_PORT: u16 = 7777;
pub const DEFAULT_SEED: u64 = 1;
pub const DEFAULT_AGENTS: u32 = 10_000;
pub const DEFAULT_FRAMES: u32 = 300;
/// Of agents, and of frames.
const COUNTS: RangeInclusive<u32> = 1..=1_000_000;

pub enum Request {
    Help,
    Play(Options),
    Crowd(CrowdOptions),
    #[cfg(feature = "devtools")]
    Debug(DebugOptions),
    #[cfg(feature = "devtools")]
    Open(PathBuf, Server),
}

pub struct Options {
    pub scenario: Scenario,
    pub seed: u64,
    pub hero: bool,
    pub live: bool,
    pub params: Option<PathBuf>,
    pub record: Option<PathBuf>,
}

pub struct CrowdOptions {
    pub agents: u32,
    pub frames: u32,
    pub seed: u64,
}

#[cfg(feature = "devtools")]
pub struct Server {
    pub port: u16,
    pub token: Option<String>,
}

#[cfg(feature = "devtools")]
pub struct DebugOptions {
    pub server: Server,
    pub params: Option<PathBuf>,
    pub record: Option<PathBuf>,
    pub paused: bool,
    pub horde: Option<u32>,
    pub seed: u64,
}

/// The arguments as they were given, in any order.
#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
struct Given {
    command: Option<String>,
    help: bool,
    seed: Option<u64>,
    hero: bool,
    live: bool,
    params: Option<PathBuf>,
    record: Option<PathBuf>,
    open: Option<PathBuf>,
    agents: Option<u32>,
    frames: Option<u32>,
    port: Option<u16>,
    token: Option<String>,
    paused: bool,
    horde: Option<u32>,
}

pub fn parse(mut parser: Parser) -> Result<Request, Error> {
    let mut given = Given::default();
    while let Some(arg) = parser.next()? {
        match arg {
            Short('h') | Long("help") => given.help = true,
            Long("seed") => given.seed = Some(number("--seed", &parser.value()?, 0..=u64::MAX)?),
            Long("hero") => given.hero = true,
            Long("live") => given.live = true,
            Long("params") => given.params = Some(parser.value()?.into()),
            Long("record") => given.record = Some(parser.value()?.into()),
            Long("open") => given.open = Some(parser.value()?.into()),
            Long("agents") => given.agents = Some(number("--agents", &parser.value()?, COUNTS)?),
            Long("frames") => given.frames = Some(number("--frames", &parser.value()?, COUNTS)?),
            Long("port") => given.port = Some(number("--port", &parser.value()?, 0..=u16::MAX)?),
            Long("token") => given.token = Some(parser.value()?.to_string_lossy().into_owned()),
            Long("paused") => given.paused = true,
            Long("horde") => given.horde = Some(number("--horde", &parser.value()?, COUNTS)?),
            Value(name) if given.command.is_none() => {
                given.command = Some(name.to_string_lossy().into_owned());
            }
            _ => return Err(arg.unexpected()),
        }
    }
    Ok(given.into_request()?)
}

impl Given {
    fn into_request(self) -> Result<Request, String> {
        let seed = self.seed.unwrap_or(DEFAULT_SEED);
        if self.help {
            return Ok(Request::Help);
        }
        let for_scenario = [("--hero", self.hero), ("--live", self.live)];
        let counts = [
            ("--agents", self.agents.is_some()),
            ("--frames", self.frames.is_some()),
        ];
        if self.command.as_deref() == Some(DEBUG) {
            refuse("a scenario", for_scenario)?;
            refuse("`crowd`", counts)?;
            #[cfg(not(feature = "devtools"))]
            return Err("`debug` needs a build with `--features devtools`".into());
            #[cfg(feature = "devtools")]
            return self.into_debug(seed);
        }
        let for_debug = [
            ("--port", self.port.is_some()),
            ("--token", self.token.is_some()),
            ("--paused", self.paused),
            ("--horde", self.horde.is_some()),
            ("--open", self.open.is_some()),
        ];
        refuse("`debug`", for_debug)?;
        if self.command.as_deref() == Some(CROWD) {
            refuse("a scenario", for_scenario)?;
            refuse(
                "a scenario or `debug`",
                [
                    ("--params", self.params.is_some()),
                    ("--record", self.record.is_some()),
                ],
            )?;
            return Ok(Request::Crowd(CrowdOptions {
                agents: self.agents.unwrap_or(DEFAULT_AGENTS),
                frames: self.frames.unwrap_or(DEFAULT_FRAMES),
                seed,
            }));
        }
        let scenario = self.command.as_deref().map(parse_scenario).transpose()?;
        refuse("`crowd`", counts)?;
        Ok(Request::Play(Options {
            scenario: scenario.unwrap_or_default(),
            seed,
            hero: self.hero,
            live: self.live,
            params: self.params,
            record: self.record,
        }))
    }

    #[cfg(feature = "devtools")]
    fn into_debug(self, seed: u64) -> Result<Request, String> {
        let server = Server {
            port: self.port.unwrap_or(DEFAULT_PORT),
            token: self.token,
        };
        if let Some(file) = self.open {
            let for_game = [
                ("--seed", self.seed.is_some()),
                ("--paused", self.paused),
                ("--horde", self.horde.is_some()),
                ("--params", self.params.is_some()),
                ("--record", self.record.is_some()),
            ];
            refuse("a game, and not with --open", for_game)?;
            return Ok(Request::Open(file, server));
        }
        Ok(Request::Debug(DebugOptions {
            server,
            params: self.params,
            record: self.record,
            paused: self.paused,
            horde: self.horde,
            seed,
        }))
    }
}

/// An error for the first of these options that was given.
fn refuse<const N: usize>(owner: &str, options: [(&str, bool); N]) -> Result<(), String> {
    match options.into_iter().find(|&(_, is_given)| is_given) {
        Some((option, _)) => Err(format!("{option} goes only with {owner}")),
        None => Ok(()),
    }
}

fn number<T>(option: &str, text: &OsStr, range: RangeInclusive<T>) -> Result<T, String>
where
    T: FromStr + PartialOrd + Display,
{
    let text = text.to_string_lossy();
    let number = text.parse().ok().filter(|number| range.contains(number));
    let (least, most) = range.into_inner();
    number.ok_or_else(|| {
        format!("{option} takes a whole number from {least} to {most}, not {text:?}")
    })
}

fn parse_scenario(name: &str) -> Result<Scenario, String> {
    let found = Scenario::ALL
        .into_iter()
        .find(|scenario| scenario.name() == name);
    found.ok_or_else(|| {
        let names = Scenario::ALL.map(Scenario::name).join(", ");
        format!("there is no scenario {name:?}; the scenarios are {names}, and there is `{CROWD}`")
    })
}
