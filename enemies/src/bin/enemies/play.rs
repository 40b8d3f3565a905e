//! Playing a scenario: all at once, or in real time.

use std::io::{self, Write};

use enemies::arena::Arena;
use enemies::brains::Hero;
use enemies::params::ParamsDir;
use enemies::scenario::Stalemate;
use enemies::timeline::Timeline;

use crate::args::Options;
use crate::complain;
use crate::pace::Pace;

/// The timeline of a stalemate is printed too, since it shows what went wrong.
pub fn play(
    options: &Options,
    params: ParamsDir,
    out: &mut impl Write,
) -> io::Result<Result<(), Stalemate>> {
    let &Options {
        scenario,
        seed,
        hero,
        live,
        ..
    } = options;
    let mut timeline = if hero {
        Timeline::with_hero()
    } else {
        Timeline::default()
    };
    let mut arena = scenario.set_up(seed);
    params.apply(&mut arena.minds);

    writeln!(out, "{} (seed {seed})\n", scenario.summary())?;
    if live {
        return play_live(options, arena, timeline, params, out).map(Ok);
    }
    let ending = scenario.play_on(&mut arena, &mut timeline);
    write!(out, "{timeline}")?;
    for graph in std::iter::once(scenario.graph()).chain(hero.then_some(Hero::GRAPH)) {
        let diagram = graph.mermaid().expanded().to_string();
        writeln!(out, "\n{}, as a Mermaid diagram:\n", graph.name)?;
        writeln!(out, "{}", diagram.trim_end())?;
    }
    Ok(ending)
}

/// There is no time limit, since the next edit may end a stalemate.
fn play_live(
    options: &Options,
    mut arena: Arena,
    mut timeline: Timeline,
    mut params: ParamsDir,
    out: &mut impl Write,
) -> io::Result<()> {
    let (mut shown, mut pace) = (0, Pace::start());
    while !options.scenario.is_over(&arena) {
        params.refresh(&mut arena.minds, |change| match change {
            Ok(path) => drop(writeln!(io::stderr(), "reloaded {}", path.display())),
            Err(error) => complain(format_args!("{error}\nThe last good values stay.")),
        });
        arena.step(&mut timeline);
        for row in &timeline.rows()[shown..] {
            writeln!(out, "{row}")?;
        }
        shown = timeline.rows().len();
        out.flush()?;
        pace.wait();
    }
    Ok(())
}
