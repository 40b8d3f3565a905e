//! Loading a save after the brain's block has been edited.

use braingraph::prelude::*;

use crate::game::{Game, Move, refusal, reload};

brain! {
    #[brain(serde)]
    Old(c: &mut Game);
    commands Move;
    blackboard bb { hits: u8 = 7, gold: u16 = 300 }
    initial Fight;
    state Fight {
        initial Strike;
        state Strike { sequence { run Move::Swing; wait 1s; } after 500ms => Rest; done => Rest; }
    }
    state Rest { after 1s => history Fight; }
}

/// `Old` in mid-command, 100 ms into `Strike`.
fn striking() -> (Old, Game) {
    let (mut old, mut game) = (Old::new(), Game::default());
    old.blackboard_mut().hits = 2;
    assert_eq!(
        [game.tick(&mut old), game.tick(&mut old)],
        ["start:Swing", "poll:Swing"]
    );
    (old, game)
}

/// `Old` in `Rest`, with a record of `Strike`.
fn resting() -> (Old, Game) {
    let (mut old, mut game) = striking();
    old.force(&mut game, OldState::Rest);
    game.take();
    (old, game)
}

#[test]
fn states_rules_and_fields_can_be_added_and_reordered() {
    brain! {
        #[brain(serde, was = "Old")]
        Patched(c: &mut Game);
        commands Move;
        blackboard bb { luck: i8 = -4, gold: u16, hits: u8 }
        initial Rest;
        state Rest { enter { c.say("+Rest"); } after 1s => Fight; }
        state Fight {
            initial Taunt;
            enter { c.say("+Fight"); }
            state Taunt { sequence { wait 1s; } done => Strike; }
            state Strike {
                when c.stunned for 1s => Taunt;
                done => Rest;
                after 500ms => Rest;
                sequence {
                    // Layout and comments are no edit.
                    run Move :: Swing;
                    wait 1s
                }
            }
        }
    }
    let (old, mut game) = striking();
    let mut new: Patched = reload(&old);
    let PatchedBlackboard { luck, gold, hits } = *new.blackboard();
    assert_eq!(
        (new.state(), luck, gold, hits),
        (Some(PatchedState::Strike), -4, 300, 2)
    );
    assert_eq!(
        [(); 4].map(|()| game.tick(&mut new)),
        ["poll:Swing", "poll:Swing", "", "+Rest"]
    );
}

brain! {
    #[brain(serde, was = "Old")]
    Edited(c: &mut Game);
    signals ();
    commands Move;
    blackboard bb { hits: u8, gold: u16 }
    gate !c.stunned;
    state Fight {
        state Strike { exit { c.say("-Strike"); } sequence { c.say("anew"); run Move::Swing else {} } }
    }
}

#[test]
fn an_edited_sequence_restarts_and_its_command_is_cancelled() {
    let (old, mut game) = striking();
    let mut new: Edited = reload(&old);
    assert_eq!(game.tick(&mut new), "cancel:Swing anew start:Swing");
    assert_eq!(game.tick(&mut new), "poll:Swing");
}

#[test]
fn the_next_call_cancels_it_whichever_that_is() {
    let (old, mut game) = striking();
    let load = || reload::<Edited>(&old);

    load().signal(&mut game, ());
    assert_eq!(game.take(), "cancel:Swing");
    load().start(&mut game);
    assert_eq!(game.take(), "cancel:Swing");
    load().stop(&mut game);
    assert_eq!(game.take(), "cancel:Swing -Strike");
    load().force(&mut game, EditedState::Fight);
    assert_eq!(game.take(), "cancel:Swing -Strike");
    game.stunned = true;
    assert_eq!(game.tick(&mut load()), "cancel:Swing");
}

#[test]
fn a_second_save_before_that_call_still_owes_the_cancel() {
    let (old, mut game) = striking();
    let mut new: Edited = reload(&reload::<Edited>(&old));
    assert_eq!(game.tick(&mut new), "cancel:Swing anew start:Swing");
}

#[test]
fn what_is_new_around_inside_or_beside_an_active_state_is_entered_at_the_next_call() {
    brain! {
        #[brain(serde, was = "Old")]
        Patched(c: &mut Game);
        commands Move;
        blackboard bb { hits: u8, gold: u16 }
        parallel state Alive {
            enter { c.say("+Alive"); }
            state Fight {
                enter { c.say("+Fight"); }
                state Strike {
                    enter { c.say("+Strike"); }
                    initial Low if bb.hits == 2;
                    initial High;
                    state High { enter { c.say("+High"); } }
                    state Low { enter { c.say("+Low"); } }
                }
            }
            state Talk { enter { c.say("+Talk"); } }
        }
    }
    let (old, mut game) = striking();
    let loaded: Patched = reload(&old);
    assert!(loaded.is_in(PatchedState::Strike));

    for mut new in [reload(&loaded), loaded] {
        assert!(new.start(&mut game).changed);
        assert_eq!(game.take(), "cancel:Swing +Alive +Talk +Low");
        assert_eq!(
            new.active()
                .map(|state| state.to_string())
                .collect::<Vec<_>>(),
            ["Alive", "Fight", "Strike", "Low", "Talk"]
        );
        assert!(!new.start(&mut game).changed);
    }
}

brain! { #[brain(serde)] OldHost(c: &mut Game); state Busy { embed Old; } }
brain! { #[brain(serde, id = "OldHost")] Bare(c: &mut Game); state Busy { tick {} } }

#[test]
fn an_embedded_brain_is_mended_by_its_hosts_next_call() {
    brain! { #[brain(serde, was = "OldHost")] NewHost(c: &mut Game); signals (); gate !c.stunned; state Busy { embed Edited; } }

    let (mut old, mut game) = (OldHost::new(), Game::default());
    assert_eq!(game.tick(&mut old), "start:Swing");
    let mut new: NewHost = reload(&reload::<NewHost>(&old));
    game.stunned = true;
    assert_eq!(game.tick(&mut new), "cancel:Swing");
}

#[test]
fn a_brain_that_is_newly_embedded_starts_and_one_that_is_gone_is_named() {
    let (mut bare, mut game) = (Bare::new(), Game::default());
    game.tick(&mut bare);
    let mut host: OldHost = reload(&reload::<OldHost>(&bare));
    assert_eq!(game.tick(&mut host), "start:Swing");
    assert!(
        refusal::<Bare>(&host)
            .contains("`Busy` was running an embedded brain, and embeds none now")
    );
}

#[test]
fn a_history_record_outlasts_an_edit_unless_its_state_is_gone() {
    macro_rules! with_child {
        ($brain:ident, $child:ident) => {
            brain! {
                #[brain(serde, was = "Old")]
                $brain(c: &mut Game);
                blackboard bb { hits: u8, gold: u16 }
                initial Rest;
                state Rest { when true => history Fight; }
                state Fight { initial Taunt; state Taunt { after 1s => $child; } state $child { tick {} } }
            }
        };
    }
    with_child!(Kept, Strike);
    with_child!(Renamed, Lunge);

    let (old, mut game) = resting();
    let (mut kept, mut renamed): (Kept, Renamed) = (reload(&old), reload(&old));
    game.tick(&mut kept);
    game.tick(&mut renamed);
    assert_eq!(
        (kept.state(), renamed.state()),
        (Some(KeptState::Strike), Some(RenamedState::Taunt))
    );
}

#[test]
fn a_state_that_is_gone_or_has_moved_out_is_named() {
    brain! {
        #[brain(serde, was = "Old")]
        Renamed(c: &mut Game);
        commands Move;
        state Fight { state Strikes { tick {} } }
    }
    brain! {
        #[brain(serde, was = "Old")]
        Moved(c: &mut Game);
        commands Move;
        initial Fight;
        state Fight { after 1s => Strike; }
        state Strike { tick {} }
    }
    brain! { #[brain(serde, was = "Old")] Unarmed(c: &mut Game); state Fight { state Strike { tick {} } } }

    let (old, _) = striking();
    assert_eq!(
        refusal::<Renamed>(&old),
        "this save of `Renamed` cannot be loaded: its state `Strike` no longer exists (the nearest is `Strikes`)"
    );
    assert!(refusal::<Moved>(&old).ends_with("`Fight` and `Strike` cannot be active together"));
    assert!(refusal::<Unarmed>(&old).contains("declares no `commands`"));
}
