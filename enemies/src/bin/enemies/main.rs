//! Plays a scenario, and prints its timeline and its brain's diagram.

mod args;
mod crowd;

use std::io::{self, BufWriter, ErrorKind, Write};
use std::process::ExitCode;

use enemies::brains::Hero;
use enemies::scenario::Stalemate;
use enemies::timeline::Timeline;

use crate::args::{Options, Request};

const BAD_USAGE: u8 = 2;

fn main() -> ExitCode {
    let mut out = BufWriter::new(io::stdout().lock());
    let written = match args::parse(lexopt::Parser::from_env()) {
        Ok(Request::Help) => args::write_help(&mut out).map(Ok),
        Ok(Request::Play(options)) => play(&options, &mut out),
        Ok(Request::Crowd(options)) => crowd::measure(&options, &mut out).map(Ok),
        Err(error) => {
            complain(format_args!("{error}\nFor the usage, try --help."));
            return ExitCode::from(BAD_USAGE);
        }
    };
    match written.and_then(|ending| out.flush().map(|()| ending)) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        // The reader has seen enough, as with `| head`.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(error) => complain(format_args!("cannot write the output: {error}")),
        Ok(Err(stalemate)) => complain(format_args!("{stalemate}")),
    }
    ExitCode::FAILURE
}

/// The timeline of a stalemate is printed too, since it shows what went wrong.
fn play(options: &Options, out: &mut impl Write) -> io::Result<Result<(), Stalemate>> {
    let &Options {
        scenario,
        seed,
        hero,
    } = options;
    let mut timeline = if hero {
        Timeline::with_hero()
    } else {
        Timeline::default()
    };
    let ending = scenario.play(seed, &mut timeline);

    writeln!(out, "{} (seed {seed})\n", scenario.summary())?;
    write!(out, "{timeline}")?;
    for graph in std::iter::once(scenario.graph()).chain(hero.then_some(Hero::GRAPH)) {
        let diagram = graph.mermaid().to_string();
        writeln!(out, "\n{}, as a Mermaid diagram:\n", graph.name)?;
        writeln!(out, "{}", diagram.trim_end())?;
    }
    Ok(ending.map(drop))
}

/// Unlike `eprintln!`, this does not panic if standard error is closed.
fn complain(message: std::fmt::Arguments<'_>) {
    let _ = writeln!(io::stderr(), "error: {message}");
}
