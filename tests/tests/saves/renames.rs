//! A save names its brain, and `was` lets it outlast a rename.

use braingraph::prelude::*;
use serde::{Deserialize, Serialize};

use crate::formats::{Format, Way, Wrap};
use crate::game::{Game, Move, refusal, reload};

brain! {
    #[brain(serde)]
    Rat(c: &mut Game);
    commands Move;
    blackboard bb { time: u32 = 2 }
    initial Gnaw;
    state Gnaw {
        when bb.time < c.time + 9 for 200ms => { c.say(bb.time); }
        sequence { c.say("begin"); run Move::Swing else {} if bb.time < c.time { goto Flee; } }
    }
    state Flee { enter { c.say("+Flee"); } }
}

brain! {
    #[brain(serde, was = "Rat")]
    Mouse(c: &mut Game);
    commands Move;
    blackboard bb { #[brain(was = "time")] patience: u32 }
    initial Nibble;
    #[brain(was = "Gnaw")]
    state Nibble {
        when bb.patience < c.time + 9 for 200ms => { c.say(bb.patience); }
        sequence { c.say("begin"); run Move::Swing else {} if bb.patience < c.time { goto Run; } }
    }
    #[brain(was = "Flee")]
    state Run { enter { c.say("+Flee"); } }
}

#[test]
fn another_brain_refuses_a_save_with_both_names_and_the_mend() {
    assert_eq!(
        refusal::<Rat>(&Mouse::new()),
        "this is a save of `Mouse`, not of `Rat`: if the brain was renamed, put `#[brain(was = \"Mouse\")]` on its header"
    );
}

#[test]
fn a_brain_that_gains_an_id_loads_its_older_saves() {
    mod later {
        braingraph::brain! { #[brain(serde, id = "vermin")] pub Rat(c: &mut ()); blackboard bb { time: u32 } state Gnaw { tick {} } }
    }
    let rat: later::Rat = reload(&Rat::new());
    assert_eq!(
        serde_json::to_value(rat).unwrap()["saved_brain"]["brain"],
        "vermin"
    );
}

#[test]
fn renames_restart_no_sequence_and_no_timer() {
    let (mut rat, mut game) = (Rat::new(), Game::default());
    game.tick(&mut rat);
    game.tick(&mut rat);
    let (mut mouse, mut same_game) = (reload::<Mouse>(&rat), game.clone());
    let expected = [(); 4].map(|()| game.tick(&mut rat));
    assert_eq!([(); 4].map(|()| same_game.tick(&mut mouse)), expected);
    assert_eq!(mouse.state(), Some(MouseState::Run));
}

#[test]
fn serde_state_stores_a_state_by_name() {
    #[derive(Serialize)]
    struct Old {
        #[serde(with = "braingraph::serde_state")]
        state: RatState,
    }
    #[derive(Debug, Deserialize)]
    struct New {
        #[serde(with = "braingraph::serde_state")]
        state: MouseState,
    }

    for way in Way::all() {
        assert_eq!(
            way.pass::<New>(&Old {
                state: RatState::Flee
            })
            .state,
            MouseState::Run
        );
    }
    let message = Way(Format::Json, Wrap::Bare)
        .read::<New>(br#"{ "state": "Nible" }"#)
        .unwrap_err();
    assert!(
        message.contains("`Mouse` has no state `Nible` (the nearest is `Nibble`)"),
        "{message}"
    );
}
