//! Playing a scenario: all at once, or in real time.

use std::error::Error;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use braingraph::recording::Recorder;
use enemies::arena::Arena;
use enemies::brains::Hero;
use enemies::params::ParamsDir;
use enemies::record::Recorded;
use enemies::timeline::Timeline;

use crate::args::Options;
use crate::complain;
use crate::pace::Pace;

/// The timeline of a stalemate is printed too, since it shows what went wrong. So is that of a
/// fight whose recording failed.
pub fn play(
    options: &Options,
    params: ParamsDir,
    recorder: Option<Recorder>,
    out: &mut impl Write,
) -> io::Result<Result<(), Box<dyn Error>>> {
    let &Options {
        scenario,
        seed,
        hero,
        live,
        ..
    } = options;
    let spectator = if hero {
        Timeline::with_hero()
    } else {
        Timeline::default()
    };
    let mut game = Recorded {
        spectator,
        recorder,
    };
    let mut arena = scenario.set_up(seed);
    params.apply(&mut arena.minds);

    writeln!(out, "{} (seed {seed})\n", scenario.summary())?;
    let mut ending = Ok(());
    if live {
        play_live(options, &mut arena, &mut game, params, out)?;
    } else {
        ending = scenario.play_with(&mut arena, |arena| step(arena, &mut game));
        write!(out, "{}", game.spectator)?;
        for graph in std::iter::once(scenario.graph()).chain(hero.then_some(Hero::GRAPH)) {
            let diagram = graph.mermaid().expanded().to_string();
            writeln!(out, "\n{}, as a Mermaid diagram:\n", graph.name)?;
            writeln!(out, "{}", diagram.trim_end())?;
        }
    }
    Ok(match game.finish(&mut arena) {
        Ok(()) => ending.map_err(Into::into),
        Err(error) => Err(format!("the recording stopped early: {error}").into()),
    })
}

fn step(arena: &mut Arena, game: &mut Recorded<Timeline>) {
    game.step(arena);
    arena.clear_dead();
}

/// There is no time limit, since the next edit may end a stalemate.
fn play_live(
    options: &Options,
    arena: &mut Arena,
    game: &mut Recorded<Timeline>,
    mut params: ParamsDir,
    out: &mut impl Write,
) -> io::Result<()> {
    let (mut shown, mut pace) = (0, Pace::start());
    while !options.scenario.is_over(arena) {
        refresh(&mut params, arena);
        step(arena, game);
        for row in &game.spectator.rows()[shown..] {
            writeln!(out, "{row}")?;
        }
        shown = game.spectator.rows().len();
        out.flush()?;
        pace.wait();
    }
    Ok(())
}

/// Applies the files that have changed, and says so.
pub fn refresh(params: &mut ParamsDir, arena: &mut Arena) {
    params.refresh(&mut arena.minds, |change| match change {
        Ok(path) => drop(writeln!(io::stderr(), "reloaded {}", path.display())),
        Err(error) => complain(format_args!("{error}\nThe last good values stay.")),
    });
}

/// A recorder that writes to this file, if one was named.
pub fn recorder(path: Option<&Path>) -> io::Result<Option<Recorder>> {
    let create = |path: &Path| {
        let named = |error: io::Error| io::Error::other(format!("{}: {error}", path.display()));
        File::create(path).map(Recorder::stream).map_err(named)
    };
    path.map(create).transpose()
}
