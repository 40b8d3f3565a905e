//! The command line.

use std::ffi::OsStr;
use std::io::{self, Write};

use enemies::scenario::Scenario;
use lexopt::Arg::{Long, Short, Value};
use lexopt::{Error, Parser};

const DEFAULT_SEED: u64 = 1;

pub enum Request {
    Help,
    Play(Options),
}

pub struct Options {
    pub scenario: Scenario,
    pub seed: u64,
    pub hero: bool,
}

pub fn parse(mut parser: Parser) -> Result<Request, Error> {
    let (mut scenario, mut seed, mut hero, mut help) = (None, DEFAULT_SEED, false, false);
    while let Some(arg) = parser.next()? {
        match arg {
            Short('h') | Long("help") => help = true,
            Long("seed") => seed = parse_seed(&parser.value()?)?,
            Long("hero") => hero = true,
            Value(name) if scenario.is_none() => scenario = Some(parse_scenario(&name)?),
            _ => return Err(arg.unexpected()),
        }
    }
    let scenario = scenario.unwrap_or_default();
    Ok(if help {
        Request::Help
    } else {
        Request::Play(Options {
            scenario,
            seed,
            hero,
        })
    })
}

pub fn write_help(out: &mut impl Write) -> io::Result<()> {
    writeln!(
        out,
        "Plays a fight, then prints its timeline and a brain's diagram.\n"
    )?;
    writeln!(out, "Usage: enemies [SCENARIO] [--seed N] [--hero]\n")?;
    writeln!(out, "Scenarios (default: {}):", Scenario::default().name())?;
    for scenario in Scenario::ALL {
        writeln!(out, "  {:12}{}", scenario.name(), scenario.summary())?;
    }
    writeln!(
        out,
        "\nOptions:
  --seed N    The same seed plays the same fight (default: {DEFAULT_SEED}).
  --hero      Adds the hero's rows and diagram.
  -h, --help  Prints this help."
    )
}

fn parse_seed(text: &OsStr) -> Result<u64, String> {
    let text = text.to_string_lossy();
    text.parse().map_err(|_| {
        format!(
            "--seed takes a whole number from 0 to {}, not {text:?}",
            u64::MAX
        )
    })
}

fn parse_scenario(name: &OsStr) -> Result<Scenario, String> {
    let name = name.to_string_lossy();
    let found = Scenario::ALL
        .into_iter()
        .find(|scenario| scenario.name() == name);
    found.ok_or_else(|| {
        let names = Scenario::ALL.map(Scenario::name).join(", ");
        format!("there is no scenario {name:?}; the scenarios are {names}")
    })
}
