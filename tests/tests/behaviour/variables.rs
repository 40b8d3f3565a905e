//! `let`, `?` and `for`.

use braingraph::prelude::*;

use crate::rig::{Name, Rig};
use crate::sequence_rig::sequence;

#[test]
fn a_variable_is_evaluated_once_and_lasts_across_ticks() {
    sequence!(c, { let x: u8 = c.read("x", 3); wait 5ms; c.say(x); run "a"; c.say(x + 1); });
    let mut rig = Rig::<Test>::new();
    assert_eq!(rig.ticks(5), ["+A x?", "3 start:a"]);
    assert_eq!(rig.answer("a", Status::Done).tick(5), "poll:a 4 done");
}

#[test]
fn variables_hide_each_other_until_the_end_of_their_braces() {
    sequence!(c, {
        let x: u8 = 1;
        if true { let x: u64 = u64::from(x) + 1; wait 1ms; c.say(x); }
        c.say(x);
        let x: Name = "text";
        c.say(x);
    });
    assert_eq!(Rig::<Test>::running().tick(1), "2 1 text done");
}

#[test]
fn steps_change_a_mut_variable_and_conditions_read_it() {
    sequence!(c, {
        let mut n: u8 = 0;
        while n < 2 {
            n += 1;
            c.say(n);
        }
    });
    assert_eq!(Rig::<Test>::new().ticks(1), ["+A 1", "2 done"]);
}

#[test]
fn a_unit_literal_is_a_whole_value() {
    sequence!(c, { let pause: std::time::Duration = 10ms; wait pause; });
    assert_eq!(Rig::<Test>::running().ticks(5), ["", "done"]);
}

#[test]
fn a_final_question_mark_fails_the_step_at_none_or_err() {
    sequence!(c, {
        let x: u8 = c.is("some").then_some(1)?;
        c.say(x);
        let y: u8 = c.is("ok").then_some(2).ok_or("no")?;
        c.say(y);
    });
    assert_eq!(Rig::<Test>::new().tick(0), "+A failed done");
    assert_eq!(Rig::<Test>::new().set("some").tick(0), "+A 1 failed done");
    assert_eq!(
        Rig::<Test>::new().set("some").set("ok").tick(0),
        "+A 1 2 done"
    );
}

#[test]
fn the_else_of_a_let_sees_the_older_variable_and_leaves() {
    sequence!(c, {
        let x: u8 = 7;
        loop { let x: u8 = None::<u8>? else { c.say(x); break; }; c.say(x); }
        let y: u8 = None::<u8>? else { goto B; };
        c.say(y);
    });
    assert_eq!(Rig::<Test>::new().tick(0), "+A 7 exit -A +B");
}

#[test]
fn a_clone_has_its_own_variables() {
    sequence!(c, {
        let mut n: u8 = 0;
        loop {
            n += 1;
            c.say(n);
        }
    });
    let mut rig = Rig::<Test>::running();
    let earlier = rig.brain.clone();
    assert_eq!(rig.ticks(1), ["2", "3"]);
    rig.brain = earlier;
    assert_eq!(rig.tick(1), "2");
}

#[test]
fn for_takes_values_or_references_and_makes_many_passes_in_a_tick() {
    sequence!(c, {
        for n: u8 in c.read("range", 1..3) { c.say(n); }
        for n: u8 in &[7_u8, 8, 9] { if n == 9 { break; } c.say(n); }
    });
    assert_eq!(
        Rig::<Test>::new().tick(0),
        "+A range? 1 range? 2 range? 7 8 done"
    );
}

#[test]
fn for_reads_its_list_anew_before_each_pass() {
    sequence!(c, { for n: u32 in &c.draws { wait 1ms; c.say(n); } });
    let mut rig = Rig::<Test>::new();
    rig.game.draws = [1, 2].into();
    assert_eq!(rig.tick(1), "+A");
    rig.game.draws = [5, 6, 7, 8].into();
    assert_eq!(rig.ticks(1), ["1", "6"]);
    rig.game.draws.truncate(1);
    assert_eq!(rig.tick(1), "7 done");
}

#[test]
fn a_for_without_a_type_is_plain_rust() {
    sequence!(c, {
        for n in 1..3 {
            c.say(n);
        }
    });
    assert_eq!(Rig::<Test>::new().tick(0), "+A 1 2 done");
}
