//! A sequence that was edited is cut off at the next call, with the `defer`s that it still has.

use braingraph::prelude::*;

use crate::game::{Game, Move, refusal, reload};

/// Declares `Knight`, whose state reaches `Inner` through `Outer`.
macro_rules! version {
    ($module:ident, $range:ident: $ty:ty, { $($inner:tt)* }, { $($rest:tt)* }) => {
        mod $module {
            use super::*;

            routine! {
                #[brain(serde)]
                Inner(c: &mut Game, $range: $ty);
                commands Move;
                sequence {
                    defer { c.say(format_args!("inner:{}", $range)); }
                    run Move::Throw { range: 1 };
                    $($inner)*
                }
            }
            routine! {
                #[brain(serde)]
                Outer(c: &mut Game, times: u8);
                sequence { defer { c.say(format_args!("outer:{times}")); } call Inner(Default::default()); }
            }
            brain! {
                #[brain(serde)]
                pub Knight(c: &mut Game);
                commands Move;
                routine Guard(side: char) { defer { c.say(side); } run Move::Swing; $($rest)* }
                state Fight {
                    sequence {
                        let mut count: u32 = c.time;
                        defer { c.say(format_args!("count:{count}")); }
                        defer { count += 10; }
                        join { call Outer(1); call Guard('g'); call Outer(2); } else {}
                    }
                }
            }
        }
    };
}

version!(first, range: u8, {}, {});
version!(inner_edited, range: u8, { wait 1s; }, {});
version!(guard_edited, range: u8, {}, { wait 1s; });
version!(retyped, range: bool, {}, {});

const CUT_OFF: &str = "cancel:Throw { range: 1 } inner:0 outer:2 cancel:Swing g \
    cancel:Throw { range: 1 } inner:0 outer:1 count:11";
const RESTART: &str = "start:Throw { range: 1 } start:Swing start:Throw { range: 1 }";

fn ticked<B: Think<Game>>() -> (B, Game) {
    let (mut brain, mut game) = (B::default(), Game::default());
    game.tick(&mut brain);
    (brain, game)
}

#[test]
fn an_edit_of_any_routine_cuts_off_as_leaving_would_and_restarts() {
    let (mut old, mut game) = ticked::<first::Knight>();
    let expected = format!("{CUT_OFF} {RESTART}");
    assert_eq!(
        game.clone().tick(&mut reload::<inner_edited::Knight>(&old)),
        expected
    );
    assert_eq!(
        game.clone().tick(&mut reload::<guard_edited::Knight>(&old)),
        expected
    );
    old.stop(&mut game);
    assert_eq!(game.take(), CUT_OFF);
}

#[test]
fn a_second_save_still_owes_it_all_and_a_later_one_nothing() {
    let (old, mut game) = ticked::<first::Knight>();
    let mut new: guard_edited::Knight = reload(&reload::<inner_edited::Knight>(&old));
    assert_eq!(game.tick(&mut new), format!("{CUT_OFF} {RESTART}"));
    new = reload(&new);
    assert_eq!(game.tick(&mut new), RESTART.replace("start", "poll"));
}

#[test]
fn stop_makes_the_repairs_and_reset_does_not() {
    let (old, mut game) = ticked::<first::Knight>();
    let mut new: inner_edited::Knight = reload(&old);
    new.clone().stop(&mut game);
    assert_eq!(game.take(), CUT_OFF);
    new.reset();
    assert_eq!(game.tick(&mut new), RESTART);
}

#[test]
fn a_defer_whose_variable_does_not_load_is_dropped() {
    let (old, mut game) = ticked::<first::Knight>();
    reload::<retyped::Knight>(&old).stop(&mut game);
    assert_eq!(game.take(), CUT_OFF.replace("inner:0 ", ""));
}

#[test]
fn defers_are_found_by_their_text_wherever_they_have_moved() {
    brain! {
        #[brain(serde)]
        Knight(c: &mut Game);
        commands Move;
        state Fight {
            sequence {
                wait 1s;
                if c.stunned { let times: u8 = 0; defer { c.say(format_args!("outer:{times}")); } }
                let count: u32 = 0;
                defer { c.say(format_args!("count:{count}")); }
            }
        }
    }
    let (old, mut game) = ticked::<first::Knight>();
    assert_eq!(
        game.tick(&mut reload::<Knight>(&old)),
        "cancel:Throw { range: 1 } outer:2 cancel:Swing cancel:Throw { range: 1 } outer:1 count:1"
    );
}

#[test]
fn a_command_that_nothing_can_cancel_is_an_error() {
    brain! { #[brain(serde)] Knight(c: &mut Game); state Fight { sequence { wait 1s; } } }
    let message = refusal::<Knight>(&ticked::<first::Knight>().0);
    assert!(
        message.contains("the command that `Fight` was running"),
        "{message}"
    );
}

#[test]
fn a_sequence_that_has_ended_stays_so() {
    let (mut old, mut game) = ticked::<first::Knight>();
    while !game.tick(&mut old).contains("count") {}
    assert_eq!(game.tick(&mut reload::<inner_edited::Knight>(&old)), "");
}

#[test]
fn renamed_variables_and_routines_are_no_edit() {
    mod old {
        use super::*;
        routine! {
            #[brain(serde)]
            Rest(c: &mut Game, tag: u8);
            sequence { wait 200ms; c.say(tag); }
        }
        brain! {
            #[brain(serde)]
            pub Monk(c: &mut Game);
            routine Pray(verse: u8) { call Rest(verse); }
            state Day { sequence { let dawn: u32 = c.time; defer { c.say(dawn); } call Pray(7) else {} } }
        }
    }
    routine! {
        #[brain(serde, was = "Rest")]
        Sleep(c: &mut Game, #[brain(was = "tag")] mark: u8);
        sequence { wait 200ms; c.say(mark); }
    }
    brain! {
        #[brain(serde)]
        Monk(c: &mut Game);
        #[brain(was = "Pray")]
        routine Chant(#[brain(was = "verse")] line: u8) { call Sleep(line); }
        state Day {
            sequence {
                #[brain(was = "dawn")]
                let morning: u32 = c.time;
                defer { c.say(morning); }
                call Chant(7) else {}
            }
        }
    }
    let (old, mut game) = ticked::<old::Monk>();
    let mut new: Monk = reload(&old);
    assert_eq!([game.tick(&mut new), game.tick(&mut new)], ["", "7 1"]);
}

#[test]
fn a_rename_is_no_edit_beside_an_earlier_one_that_is_used_all_over() {
    macro_rules! counter {
        ($module:ident, $(#[$($was:tt)*])? $name:ident) => {
            mod $module {
                use super::*;
                brain! {
                    #[brain(serde)]
                    pub Counter(c: &mut Game);
                    state Count {
                        sequence {
                            #[brain(was = "older")]
                            let n: u32 = c.time;
                            $(#[$($was)*])?
                            let $name: u32 = 1 + n + 2 + n + 3 + n + 4 + n + 5 + n + 6 + n + 7 + n + 8 + n + 9 + n + 10 + n + 11 + n;
                            wait 100ms;
                            c.say($name);
                        }
                    }
                }
            }
        };
    }
    counter!(old, sum);
    counter!(
        new,
        #[brain(was = "sum")]
        total
    );
    let (old, mut game) = ticked::<old::Counter>();
    assert_eq!(game.tick(&mut reload::<new::Counter>(&old)), "77");
}
