//! Loading a save after a patch to states' variables and cooldowns.

use std::time::Duration;

use braingraph::inspect::View;
use braingraph::prelude::*;

use crate::game::{Game, refusal, reload};

brain! {
    #[brain(serde)]
    Old(c: &mut Game);
    initial Fight(300);
    state Fight(foe: u16) {
        let mut blows: u8 = 0;
        cooldown 2s;
        initial Close;
        tick { blows += 1; c.say(foe); }
        state Close { after 100ms => Strike(5); }
        state Strike(power: u8) { enter { c.say(power); } after 5s => Rest; }
    }
    state Rest { after 100ms => history Fight(1); }
}

/// `Old` in `Strike(5)`, after two blows.
fn striking() -> (Old, Game) {
    let (mut old, mut game) = (Old::new(), Game::default());
    assert_eq!([game.tick(&mut old), game.tick(&mut old)], ["300", "5 300"]);
    (old, game)
}

/// `Old` in `Rest`, with a record of that, and `Fight` cooling.
fn resting() -> (Old, Game) {
    let (mut old, mut game) = striking();
    old.force(&mut game, OldState::Rest);
    (old, game)
}

#[test]
fn new_lets_and_defaults_are_evaluated_at_the_next_call_outermost_first() {
    brain! {
        #[brain(serde, was = "Old")]
        Patched(c: &mut Game);
        initial War;
        state War(side: u32 = c.time) {
            let flag: u32 = { c.say("flag"); side + 1 };
            enter { c.say(format_args!("+War:{flag}")); }
            initial Fight(1);
            state Fight(#[brain(was = "foe")] enemy: u32, zeal: u32 = enemy + flag) {
                let first: u32 = { c.say("first"); zeal + 1 };
                let blows: u8 = 99;
                state Strike { tick { c.say(format_args!("{enemy}:{zeal}:{first}:{blows}")); } }
            }
        }
    }
    let (old, mut game) = striking();
    let loaded: Patched = reload(&old);
    assert!(format!("{loaded:?}").contains("{Fight: [enemy: 300, blows: 2]}"));
    // A save before that call still owes them.
    let mut new: Patched = reload(&loaded);
    assert_eq!(game.tick(&mut new), "flag +War:4 first 300:304:305:2");
    assert_eq!(game.tick(&mut new), "300:304:305:2");
}

#[test]
fn an_argument_with_no_value_or_one_that_it_cannot_hold_is_named() {
    brain! {
        #[brain(serde, was = "Old")]
        Added(c: &mut Game);
        initial Fight(1, 2);
        state Fight(foe: u16, ally: u16) { state Strike { tick { c.say(foe + ally); } } }
    }
    brain! {
        #[brain(serde, was = "Old")]
        Wrapped(c: &mut Game);
        initial War(1);
        state War(side: u8) { state Fight { state Strike { tick { c.say(side); } } } }
    }
    brain! {
        #[brain(serde, was = "Old")]
        Narrowed(c: &mut Game);
        initial Fight(1);
        state Fight(foe: u8) { state Strike { tick { c.say(foe); } } }
    }
    let (old, _) = striking();
    assert!(refusal::<Added>(&old).contains("no value for the argument `ally` of `Fight`"));
    assert!(refusal::<Wrapped>(&old).contains("no value for the argument `side` of `War`"));
    assert!(refusal::<Narrowed>(&old).contains("the variable `foe` of `Fight`: "));
}

macro_rules! with_strike {
    ($name:ident, $c:ident, $power:ident: $ty:ty) => {
        brain! {
            #[brain(serde, was = "Old")]
            $name($c: &mut Game);
            initial Fight(300);
            state Fight(foe: u16) {
                initial Close;
                enter { $c.say(foe); }
                state Close { after 1s => Strike(Default::default()); }
                state Strike($power: $ty) { enter { $c.say($power); } after 5s => Rest; }
            }
            state Rest { when true => history Fight(1); }
        }
    };
}

#[test]
fn a_record_is_kept_only_with_all_its_arguments() {
    with_strike!(Widened, c, power: u64);
    with_strike!(Renamed, c, strength: u8);
    with_strike!(Retyped, c, power: bool);
    let (old, mut game) = resting();
    assert_eq!(game.tick(&mut reload::<Widened>(&old)), "300 5");
    assert_eq!(game.tick(&mut reload::<Renamed>(&old)), "1");
    assert_eq!(game.tick(&mut reload::<Retyped>(&old)), "1");
}

#[test]
fn a_cooldown_follows_its_state_through_a_rename_and_keeps_its_time() {
    brain! {
        #[brain(serde, was = "Old")]
        Patched(c: &mut Game);
        initial Rest;
        state Rest { when true => Brawl; }
        #[brain(was = "Fight")]
        state Brawl { cooldown 1ms; after 1s => Rest; }
    }
    brain! { #[brain(serde, was = "Old")] Gone(c: &mut Game); state Rest { tick {} } }
    let (old, mut game) = resting();
    let mut new: Patched = reload(&old);
    game.tick(&mut new);
    let left = View::of(&new).cooldown(Patched::GRAPH.state_named("Brawl").unwrap());
    assert_eq!(left, Some(Duration::from_secs(2)));
    assert!(
        !serde_json::to_string(&reload::<Gone>(&old))
            .unwrap()
            .contains("cooldowns")
    );
}

#[test]
fn an_edited_sequence_has_ready_arms_and_no_defer_reads_a_new_variable() {
    brain! {
        #[brain(serde)]
        Before(c: &mut Game);
        state A { sequence { let n: u8 = 1; defer { c.say(n); } best { 1.0 cooldown 9s => { c.say("hit"); } } else {} wait 9s; } }
    }
    brain! {
        #[brain(serde, was = "Before")]
        After(c: &mut Game);
        state A { let n: u8 = 2; sequence { defer { c.say(n); } best { 1.0 cooldown 9s => { c.say("hit"); } } else {} wait 9s; } }
    }
    let (mut before, mut game) = (Before::new(), Game::default());
    assert_eq!(game.tick(&mut before), "hit");
    assert_eq!(game.tick(&mut reload::<After>(&before)), "hit");
}

#[test]
fn a_variant_takes_the_saves_of_its_base_only_with_was() {
    brain! {
        #[brain(serde)]
        Base(c: &mut Game);
        state A { let n: u32 = c.time; tick { c.say(n); } }
        variant Elite { replace state A { let n: u32 = 7; tick { c.say(n); } } }
        #[brain(was = "Base")]
        variant Heir { replace state A { let n: u32 = 7; tick { c.say(n + 10); } } }
    }
    let (mut base, mut game) = (Base::new(), Game::default());
    game.tick(&mut base);
    assert!(refusal::<Elite>(&base).starts_with("this is a save of `Base`, not of `Elite`"));
    assert_eq!(game.tick(&mut reload::<Heir>(&base)), "11");
}
