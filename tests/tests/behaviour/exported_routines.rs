//! `routine!`.

use braingraph::prelude::*;

use crate::rig::{Game, Name, Rig};
use crate::sequence_rig::sequence;

mod library {
    use std::time::Duration;

    use braingraph::prelude::*;

    use crate::rig::{Game, Name};

    routine! {
        pub Fetch(c: &mut Game, what: Name, patience: Duration) -> usize;
        commands Name;
        sequence {
            defer { c.say("tidy"); }
            timeout patience { let n: usize = run what; return n; }
            fail;
        }
    }
}

#[test]
fn it_is_called_by_its_path_and_gives_a_result_or_fails() {
    sequence!(c, { let n: usize = call library::Fetch("key", 10ms); c.say(n); });
    let running = Rig::<Test>::running;
    assert_eq!(Rig::<Test>::new().tick(0), "+A start:key");
    assert_eq!(
        running().answer("key", Status::Done).tick(1),
        "poll:key answer:key tidy 3 done"
    );
    assert_eq!(running().tick(10), "poll:key cancel:key tidy failed done");
    assert_eq!(running().stop(), "cancel:key tidy exit -A");
}

#[test]
fn it_calls_others_and_its_caller_needs_no_commands() {
    routine! {
        Both(c: &mut Game);
        sequence { join { call library::Fetch("a", 1s); call library::Fetch("b", 1s); } }
    }
    brain! {
        Caller(c: &mut Game);
        state A { sequence { call Both(); } }
    }
    let mut rig = Rig::<Caller>::new();
    assert_eq!(rig.ticks(1), ["+A start:a start:b", "poll:a poll:b"]);
    assert_eq!(rig.stop(), "cancel:b tidy cancel:a tidy -A");
}

#[test]
fn it_hears_and_raises_its_callers_signals() {
    routine! {
        Reply(c: &mut Game);
        signals out: Name;
        sequence { wait on "ping" => { out.raise("pong"); } c.say("replied"); }
    }
    sequence!(c, { call Reply(); } signals Name; on "pong" => { c.say("heard"); });
    let mut rig = Rig::<Test>::running();
    assert_eq!(rig.signal("ping"), "heard");
    assert_eq!(rig.tick(1), "replied done");
}

#[test]
fn it_has_its_own_random_and_each_place_that_calls_keeps_its_picks() {
    routine! {
        Vary(c: &mut Game);
        random 0;
        sequence { choose no_repeat { 1 => c.say("x"); 1 => c.say("y"); } }
    }
    sequence!(c, { repeat 2 { call Vary(); call Vary(); } } random u32::MAX;);
    assert_eq!(Rig::<Test>::new().tick(0), "+A x x y y done");
}
