//! A brain with everything that a save can hold. The fixtures are saves of it: do not edit it.

use std::time::Duration;

use braingraph::prelude::*;

use crate::game::{Game, Move};

brain! {
    #[brain(serde)]
    pub Eyes(c: &mut Game);
    commands Move;
    blackboard bb { blinks: u8 }
    initial Scan;
    state Scan {
        enter { c.say("+Scan"); }
        sequence { loop { run Move::Throw { range: bb.blinks } else {} bb.blinks += 1; wait 250ms; } }
        when bb.blinks == 6 => Shut;
    }
    final state Shut;
}

brain! {
    #[brain(serde)]
    pub Veteran(c: &mut Game);
    commands Move;
    blackboard bb { swings: u32, rest: Duration = 350ms, marks: Vec<i8> }
    random c.roll();

    gate !c.stunned;
    initial Fight;
    after 1s => { c.say("warm"); }
    when c.wave(7) for 300ms => { c.say("beat"); }

    parallel state Fight {
        enter { c.say("+Fight"); }
        after 6s => Rest { bb.marks.push(-1); }

        state Arms {
            initial Guard;
            state Guard { enter { c.say("+Guard"); } after 200ms => Combo; }
            state Combo {
                enter { c.say("+Combo"); }
                sequence {
                    repeat 2 {
                        choose no_repeat {
                            3 => repeat 2 { run Move::Swing; bb.swings += 1; }
                            1 => wait 150ms..450ms;
                            1 => wait until c.wave(3);
                        }
                    }
                }
                failed => { c.say("fumbled"); }
                done if c.wave(5) => Guard;
            }
        }
        state Head { embed Eyes; done => { c.say("blind"); } }
    }
    state Rest {
        enter { c.say("+Rest"); }
        after bb.rest => deep history Fight;
    }
}

/// A veteran and its game after so many ticks.
pub fn played(ticks: u32) -> (Veteran, Game) {
    let (mut brain, mut game) = (Veteran::new(), Game::default());
    for _ in 0..ticks {
        game.tick(&mut brain);
    }
    (brain, game)
}

/// What the next 80 ticks do.
pub fn future(mut brain: Veteran, mut game: Game) -> Vec<String> {
    (0..80)
        .map(|_| format!("{} {brain:?}", game.tick(&mut brain)))
        .collect()
}
