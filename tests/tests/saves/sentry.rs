//! A brain with arguments, `let`s, cooldowns and remembered arguments, also in what it embeds and calls.

use braingraph::prelude::*;

use crate::game::Game;

#[derive(Debug, Clone)]
pub struct Noise(pub u32);

routine! {
    #[brain(serde)]
    pub Feint(c: &mut Game);
    sequence {
        let mut side: Option<i8> = Some(-1);
        best {
            2.0 cooldown 2500ms => { c.say("left"); wait 100ms; }
            1.0 => { c.say("right"); wait 100ms; }
        }
        c.say(format_args!("{:?}", side.take()));
    }
}

brain! {
    #[brain(serde)]
    pub Lamp(c: &mut Game);
    initial Dark;
    state Dark { let mut ticks: u8 = 0; tick { ticks += 1; c.say(ticks); } after 100ms => Lit(c.time); }
    state Lit(since: u32) { cooldown 400ms; tick { c.say(since); } after 100ms => Dark; }
}

brain! {
    #[brain(serde)]
    pub Sentry(c: &mut Game);
    signals Noise;
    initial Watch;

    routine Jab() {
        best {
            1.0 => { c.say("jab"); }
            2.0 cooldown 900ms => { c.say("hook"); }
            3.0 cooldown 1700ms => { c.say("kick"); wait 100ms; }
        }
    }

    state Watch {
        cooldown 300ms;
        embed Lamp;
        on Noise(at) => Fight(at);
        after 900ms => history Fight(0);
    }
    state Fight(foe: u32, zeal: f32 = 0.1) {
        let mut blows: u32 = foe + 1;
        cooldown 500ms;
        initial Close;
        exit { c.say(format_args!("-Fight:{foe}:{zeal}:{blows}")); }
        on Noise(_) => Watch;
        after 1200ms => Watch;

        state Close { after 200ms => Strike(c.time); }
        state Strike(began: u32) {
            enter { c.say(format_args!("+Strike:{foe}:{began}")); }
            sequence { loop { call Jab(); blows += 1; call Feint() else {} call Jab(); } }
        }
    }
}

/// Plays on, and gives all that happened. It stops just after a signal, when a cooldown has yet to skip a tick.
fn play(brain: &mut Sentry, game: &mut Game, ticks: u32) -> Vec<String> {
    let tick = |_| {
        let said = game.tick(brain);
        if game.time.is_multiple_of(17) {
            brain.signal(game, Noise(game.time));
        }
        format!("{said} {} {brain:?}", game.take())
    };
    (0..ticks).map(tick).collect()
}

pub fn played(ticks: u32) -> (Sentry, Game) {
    let (mut brain, mut game) = (Sentry::new(), Game::default());
    play(&mut brain, &mut game, ticks);
    (brain, game)
}

pub fn future(mut brain: Sentry, mut game: Game) -> Vec<String> {
    play(&mut brain, &mut game, 60)
}
