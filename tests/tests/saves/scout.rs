//! A brain with variables, branches, clean-ups and both kinds of routine. Fixtures hold its saves, so
//! its text must not change.

use std::fmt::Write;

use braingraph::prelude::*;

use crate::game::{Game, Move};

#[derive(Debug, Clone)]
pub struct Ping(pub u32);

routine! {
    #[brain(serde)]
    Feint(c: &mut Game, range: u8);
    commands Move;
    random c.roll();
    sequence {
        defer { c.say(format_args!("feinted:{range}")); }
        choose no_repeat {
            1 => { run Move::Throw { range } else {} }
            1 => { wait 200ms; }
            1 => { wait until c.wave(2); }
        }
    }
}

routine! {
    #[brain(serde)]
    Volley(c: &mut Game, first: u8) -> u8;
    commands Move;
    sequence {
        let mut thrown: u8 = 0;
        for range: u8 in first..first + 2 {
            join { call Feint(range); repeat 2 { wait 100ms; } }
            thrown += 1;
        }
        return thrown;
    }
}

brain! {
    #[brain(serde)]
    pub Scout(c: &mut Game);
    signals Ping;
    commands Move;
    random c.roll();
    initial Hunt;

    routine Dodge(side: char) {
        defer { c.say(format_args!("dodged:{side}")); }
        choose no_repeat {
            1 => { wait 200ms; }
            1 => { run Move::Swing else {} }
            1 => { wait 300ms; }
        }
    }

    state Hunt {
        sequence {
            let began: (u32, Option<f32>) = (c.time, None);
            let mut heard: u32 = 0;
            defer { c.say(format_args!("over:{began:?}:{heard}")); }
            join {
                {
                    let thrown: u8 = call Volley(3);
                    call Dodge('l');
                    c.say(thrown);
                }
                { call Dodge('r'); wait on Ping(loud) => { heard += loud; } }
            }
            race {
                timeout 400ms { wait on Ping(loud) => { heard += loud; } } else { call Feint(9); }
                loop { let at: u32 = c.time; wait 200ms; c.say(at); }
            }
        }
        done => Hunt;
        after 1900ms => Hunt;
    }
}

/// Ticks, and then sometimes signals, so that a save can fall between a signal and the next turn.
fn play(brain: &mut Scout, game: &mut Game) -> String {
    let log = game.tick(brain);
    if game.time.is_multiple_of(11) {
        let ping = Ping(game.time);
        brain.signal(game, ping);
    }
    log
}

pub fn played(ticks: u32) -> (Scout, Game) {
    let (mut brain, mut game) = (Scout::new(), Game::default());
    for _ in 0..ticks {
        play(&mut brain, &mut game);
    }
    (brain, game)
}

/// All that it does in the next ticks, and when it is stopped.
pub fn future(mut brain: Scout, mut game: Game) -> String {
    let mut log = String::new();
    for _ in 0..45 {
        let done = play(&mut brain, &mut game);
        writeln!(log, "{done} {brain:?}").unwrap();
    }
    brain.stop(&mut game);
    log + &game.take()
}
