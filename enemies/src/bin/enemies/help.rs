//! What `--help` prints.

use std::io::{self, Write};

use enemies::scenario::Scenario;

use crate::args::{DEFAULT_AGENTS, DEFAULT_FRAMES, DEFAULT_PORT, DEFAULT_SEED};

pub fn write(out: &mut impl Write) -> io::Result<()> {
    writeln!(
        out,
        "Plays a fight, then prints its timeline and a brain's diagram.
With `crowd`, times the frames of a horde, with and without tiers.
With `debug`, plays the encounter under the debugger (feature `devtools`).

Usage: enemies [SCENARIO] [--seed N] [--hero] [--params DIR] [--live] [--record FILE]
       enemies crowd [--seed N] [--agents N] [--frames N]
       enemies debug [--seed N] [--port N] [--token T] [--paused] [--horde N]
                     [--params DIR] [--record FILE]
       enemies debug --open FILE [--port N] [--token T]
"
    )?;
    writeln!(out, "Scenarios (default: {}):", Scenario::default().name())?;
    for scenario in Scenario::ALL {
        writeln!(out, "  {:14}{}", scenario.name(), scenario.summary())?;
    }
    writeln!(
        out,
        "\nOptions:
  --seed N      The same seed plays the same fight (default: {DEFAULT_SEED}).
  --hero        Adds the hero's rows and diagram.
  --params DIR  Takes the brains' params from the TOML files in DIR.
                `debug` follows edits to them, and saves to them.
  --live        Plays in real time, and follows edits to those files.
  --record FILE Records what every brain does, for `debug --open`.
  --open FILE   Shows a recording, and plays nothing.
  --agents N    The size of the horde (default: {DEFAULT_AGENTS}).
  --frames N    How many of its frames to time (default: {DEFAULT_FRAMES}).
  --port N      The debugger's port, or 0 for a free one (default: {DEFAULT_PORT}).
  --token T     Has the debugger ask for this token.
  --paused      Waits in the debugger before the first frame.
  --horde N     Debugs a horde of this size, and not the encounter.
  -h, --help    Prints this help."
    )
}
